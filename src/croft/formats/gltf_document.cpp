#include "croft/formats/gltf_document.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "croft/core/error.hpp"
#include "croft/core/paths.hpp"
#include "croft/formats/file_kind.hpp"

namespace croft {
namespace {

std::string percent_decoded(std::string_view uri) {
  std::string name;
  while (!uri.empty()) {
    unsigned char code = 0;
    const bool escaped = uri.size() >= 3 && uri[0] == '%' &&
                         std::from_chars(uri.data() + 1, uri.data() + 3, code, 16).ptr == uri.data() + 3;
    name += escaped ? static_cast<char>(code) : uri[0];
    uri.remove_prefix(escaped ? 3 : 1);
  }
  return name;
}

/// "texture "bark.png"", or "texture 3" for one inside the file.
std::string resource_label(std::string_view kind, const GltfResource& resource, std::size_t index) {
  return resource.uri.empty() || resource.uri.starts_with("data:")
             ? fmt::format("{} {}", kind, index)
             : fmt::format("{} \"{}\"", kind, percent_decoded(resource.uri));
}

}  // namespace

GltfDocument::GltfDocument(FileView files, std::filesystem::path path)
    : files_(std::move(files)), path_(std::move(path)) {
  GltfSource source = read_gltf_source(files_, path_);
  std::string errors, warnings;
  // It skips some faulty parts and still reports success.
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model_, &errors, &warnings, source.json.data(),
                                                static_cast<unsigned>(source.json.size()), "") ||
      !errors.empty()) {
    refuse(errors.empty() ? "a part is incomplete" : errors.substr(0, errors.find('\n')));
  }
  images_ = std::move(source.images);
  for (const GltfResource& buffer : source.buffers) {
    const std::string label = resource_label("buffer", buffer, buffers_.size());
    std::string bytes = buffer.uri.empty() ? std::exchange(source.binary, {}) : fetch(buffer.uri, label);
    if (bytes.size() < buffer.size) {
      refuse(fmt::format("{} has {} of its {} bytes", label, bytes.size(), buffer.size));
    }
    buffers_.push_back(std::move(bytes));
  }
}

std::string GltfDocument::fetch(const std::string& uri, std::string_view what) const {
  if (uri.starts_with("data:")) {
    const std::size_t start = uri.find(";base64,");
    std::vector<unsigned char> bytes;
    std::string media_type;
    // tinygltf knows only a few media types, and the type does not matter.
    if (start == std::string::npos ||
        !tinygltf::DecodeDataURI(&bytes, media_type, "data:application/octet-stream" + uri.substr(start), 0, false)) {
      refuse(fmt::format("{} is not in base64", what));
    }
    return {bytes.begin(), bytes.end()};
  }
  // Some exporters encode nothing, or write Windows paths.
  for (std::string name : {percent_decoded(uri), uri}) {
    std::ranges::replace(name, '\\', '/');
    const std::filesystem::path file = path_.parent_path() / utf8_path(name);
    if (std::error_code unknown; !std::filesystem::is_directory(file, unknown) && files_.version(file)) {
      return files_.read(file);
    }
  }
  throw Error(
      {utf8(path_)},
      fmt::format("its {} is missing; put it there, relative to this file, or export a .glb that holds it", what));
}

std::string_view GltfDocument::view(int index) const {
  const tinygltf::BufferView& range = at(model_.bufferViews, index, "buffer view");
  const std::string_view buffer = at(buffers_, range.buffer, "buffer");
  if (range.byteOffset > buffer.size() || range.byteLength > buffer.size() - range.byteOffset) {
    refuse(fmt::format("buffer view {} runs past its buffer", index));
  }
  return buffer.substr(range.byteOffset, range.byteLength);
}

std::size_t GltfDocument::buffer_bytes() const {
  std::size_t bytes = 0;
  for (const std::string& buffer : buffers_) {
    bytes += buffer.size();
  }
  return bytes;
}

std::string GltfDocument::image(int index) const {
  const GltfResource& resource = at(images_, index, "image");
  const std::string label = resource_label("texture", resource, index);
  std::string bytes = resource.uri.empty() ? std::string(view(resource.view)) : fetch(resource.uri, label);
  const FileKind kind = kind_of_file(bytes);
  if (kind != FileKind::png && kind != FileKind::jpeg) {
    throw Error({utf8(path_)},
                fmt::format("its {} {}", label, wrong_kind_message(kind, "a PNG or a JPEG", "convert it to one")));
  }
  if (bytes.rfind(kind == FileKind::png ? "IEND" : "\xff\xd9") == std::string::npos) {
    throw Error({utf8(path_)}, fmt::format("its {} is cut off; copy or export it again", label));
  }
  return bytes;
}

const tinygltf::Value& extension_member(const tinygltf::ExtensionMap& extensions, const std::string& extension,
                                        const std::string& member) {
  static const tinygltf::Value absent;
  const auto found = extensions.find(extension);
  return found != extensions.end() && found->second.Has(member) ? found->second.Get(member) : absent;
}

}  // namespace croft
