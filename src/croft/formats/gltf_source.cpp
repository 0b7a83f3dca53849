#include "croft/formats/gltf_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <nlohmann/json.hpp>

#include "croft/core/error.hpp"
#include "croft/core/paths.hpp"
#include "croft/formats/file_kind.hpp"
#include "croft/formats/json_numbers.hpp"

namespace croft {
namespace {

using Json = nlohmann::json;

constexpr int kDeepestGltfJson = 100;

// Lists of words, each between spaces.
constexpr std::string_view kReadExtensions =
    " EXT_mesh_gpu_instancing KHR_lights_punctual KHR_materials_emissive_strength KHR_materials_unlit"
    " KHR_mesh_quantization KHR_texture_transform ";
constexpr std::string_view kWholeNumberKeys =
    " attributes buffer bufferView byteLength byteOffset byteStride children componentType count index indices"
    " inverseBindMatrices joints magFilter material mesh minFilter mode nodes sampler scene skin source texCoord wrapS"
    " targets wrapT ";
constexpr std::string_view kNumberKeys =
    " alphaCutoff baseColorFactor emissiveFactor emissiveStrength matrix metallicFactor offset rotation roughnessFactor"
    " scale strength translation weights ";

bool is_listed(std::string_view words, std::string_view word) {
  return words.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

/// Returns the JSON chunk.
std::string_view split_glb(std::string_view bytes, const std::filesystem::path& path, GltfSource& source) {
  const auto take = [&](std::size_t size) {
    if (size > bytes.size()) {
      refuse_damaged_gltf(path, "it ends too soon");
    }
    return std::exchange(bytes, bytes.substr(size)).substr(0, size);
  };
  const auto number = [&] {
    std::uint32_t value = 0;
    std::memcpy(&value, take(4).data(), 4);
    return value;
  };
  take(4);
  if (const std::uint32_t version = number(); version != 2) {
    throw Error({utf8(path)}, fmt::format("is glTF version {}; export it as glTF 2.0", version));
  }
  bytes = take(std::max(number(), 12U) - 12);
  std::string_view json;
  while (!bytes.empty()) {
    const std::uint32_t size = number();
    const std::string_view type = take(4), content = take(size);
    if (type == "JSON") {
      json = content;
    } else if (type.starts_with("BIN")) {
      source.binary = content;
    }
  }
  return json;
}

Json parse_gltf_json(std::string_view text, const std::filesystem::path& path, bool has_lines) {
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    const std::string_view before = text.substr(0, std::max<std::size_t>(error.byte, 1) - 1);
    const bool encoding = std::string_view(error.what()).find("UTF-8") != std::string_view::npos;
    const char* cause = before.size() == text.size() ? "it ends too soon" : "its JSON has a syntax error";
    refuse_damaged_gltf(path, encoding ? "its text is not UTF-8" : cause,
                        has_lines ? 1 + static_cast<int>(std::ranges::count(before, '\n')) : 0);
  } catch (const Json::out_of_range&) {
    refuse_damaged_gltf(path, "a number is too large");
  }
}

/// `key` is the name that `value` stands under, or null inside data whose meaning is not ours to know.
void check_gltf_value(Json& value, const std::string* key, int depth, const std::filesystem::path& path) {
  if (depth > kDeepestGltfJson) {
    refuse_damaged_gltf(path, fmt::format("its JSON is nested more than {} deep", kDeepestGltfJson));
  }
  if (value.is_structured()) {
    for (auto child = value.begin(); child != value.end(); ++child) {
      const std::string* name =
          key != nullptr && value.is_object() && *key != "attributes" && *key != "targets" ? &child.key() : key;
      const bool foreign =
          name == nullptr || *name == "extras" || (*key == "extensions" && !is_listed(kReadExtensions, *name));
      check_gltf_value(*child, foreign ? nullptr : name, depth + 1, path);
    }
    return;
  }
  if (key == nullptr && value.is_number() && std::abs(value.get<double>()) > std::numeric_limits<int>::max()) {
    value = value.get<double>();  // tinygltf would cut a whole number to 32 bits.
  }
  if (key == nullptr || value.is_null()) {
    return;
  }
  const bool whole = is_listed(kWholeNumberKeys, *key);
  if (!whole && !is_listed(kNumberKeys, *key)) {
    return;
  }
  const double number = value.is_number() ? value.get<double>() : NAN;
  if (whole && number == std::floor(number) && -1 <= number && number <= std::numeric_limits<int>::max()) {
    value = static_cast<int>(number);  // glTF allows 1.0 for 1, and some exporters write -1 for none.
  } else if (whole || std::isnan(number)) {
    refuse_damaged_gltf(path, fmt::format("\"{}\" cannot be {:.40}", *key, value.dump()));
  }
}

void check_gltf_is_readable(const Json& root, const std::filesystem::path& path) {
  const std::string version = root.value("/asset/version"_json_pointer, "");
  if (!version.starts_with('2')) {
    throw Error({utf8(path)}, "is JSON, but not a glTF 2 model; export it as glTF 2.0");
  }
  for (const std::string& name : root.value("extensionsRequired", std::vector<std::string>{})) {
    if (!is_listed(kReadExtensions, name)) {
      refuse_gltf_extension(path, name);
    }
  }
}

std::vector<GltfResource> gltf_resources(const Json& root, const char* key) {
  std::vector<GltfResource> resources;
  for (const Json& item : root.value(key, Json::array())) {
    resources.push_back(
        {item.value("uri", ""), whole_from(item, "bufferView", -1), whole_from(item, "byteLength", std::size_t{0})});
  }
  return resources;
}

void check_is_gltf_text(std::string_view bytes, const std::filesystem::path& path) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    throw Error({utf8(path)}, "is UTF-16 text; save it as UTF-8");
  }
  const std::size_t first = bytes.find_first_not_of("\xef\xbb\xbf \t\r\n");
  if (first == std::string_view::npos || bytes[first] != '{') {
    throw Error({utf8(path)},
                wrong_kind_message(kind_of_file(bytes), "a glTF model", "export it as .glb, .gltf, .fbx or .obj"));
  }
}

}  // namespace

GltfSource read_gltf_source(const FileView& files, const std::filesystem::path& path) {
  const std::string bytes = files.read(path);
  const bool is_glb = kind_of_file(bytes) == FileKind::glb;
  if (!is_glb) {
    check_is_gltf_text(bytes, path);
  }
  GltfSource source;
  Json root = parse_gltf_json(is_glb ? split_glb(bytes, path, source) : bytes, path, !is_glb);
  try {
    check_gltf_is_readable(root, path);
    for (const char* unused : {"animations", "cameras", "extensions"}) {
      root.erase(unused);
    }
    const std::string no_key;
    check_gltf_value(root, &no_key, 0, path);
    source.buffers = gltf_resources(root, "buffers");
    source.images = gltf_resources(root, "images");
    root.erase("buffers");
    root.erase("images");
    // Optional in glTF, but not in tinygltf.
    for (Json& skin : root["skins"]) {
      skin.emplace("inverseBindMatrices", -1);
    }
  } catch (const Json::exception&) {
    refuse_damaged_gltf(path, "a value is of the wrong type");
  }
  source.json = root.dump();
  return source;
}

void refuse_damaged_gltf(const std::filesystem::path& path, std::string_view cause, int line) {
  throw Error({utf8(path), line}, fmt::format("is a cut-off or damaged glTF ({}); copy or export it again", cause));
}

void refuse_gltf_extension(const std::filesystem::path& path, std::string_view name) {
  const char* remedy = "export it without that extension";
  if (name.ends_with("_compression")) {
    remedy = "export it without compression, or unpack it with `gltf-transform copy`";
  } else if (name.find("_texture_") != std::string_view::npos) {
    remedy = "export it with PNG or JPEG textures";
  } else if (name.ends_with("SpecularGlossiness")) {
    remedy = "convert its materials with `gltf-transform metalrough`";
  }
  throw Error({utf8(path)}, fmt::format("needs {}, which Croft does not read; {}", name, remedy));
}

}  // namespace croft
