#pragma once

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "croft/formats/gltf_source.hpp"

namespace croft {

/// An open glTF file, with checked access to what it holds. Failures throw an Error located at the file.
class GltfDocument {
 public:
  /// Reads its buffers at once, and an image only when asked.
  GltfDocument(FileView files, std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  /// Without buffers or images.
  const tinygltf::Model& model() const { return model_; }

  template <class T>
  const T& at(const std::vector<T>& list, int index, std::string_view what) const {
    if (index < 0 || static_cast<std::size_t>(index) >= list.size()) {
      refuse(fmt::format("there is no {} {}", what, index));
    }
    return list[index];
  }

  std::string_view view(int index) const;
  std::size_t buffer_bytes() const;
  /// A whole PNG or JPEG file.
  std::string image(int index) const;

  [[noreturn]] void refuse(std::string_view cause) const { refuse_damaged_gltf(path_, cause); }

 private:
  std::string fetch(const std::string& uri, std::string_view what) const;

  FileView files_;
  std::filesystem::path path_;
  tinygltf::Model model_;
  std::vector<std::string> buffers_;
  std::vector<GltfResource> images_;
};

/// A member of an extension of some object. It is of no type if either is absent.
const tinygltf::Value& extension_member(const tinygltf::ExtensionMap& extensions, const std::string& extension,
                                        const std::string& member);

}  // namespace croft
