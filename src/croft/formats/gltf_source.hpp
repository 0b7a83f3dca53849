#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/file_view.hpp"

namespace croft {

/// Where a buffer's or an image's bytes are.
struct GltfResource {
  std::string uri;       ///< Empty if they are inside the file.
  int view = -1;         ///< Of an image.
  std::size_t size = 0;  ///< Of a buffer.
};

/// A .gltf or a .glb taken apart. tinygltf is given `json` alone, because it would look for missing files in the
/// working folder, read "+" in a name as a space, trust a GLB's sizes, and take a value of the wrong type as absent.
struct GltfSource {
  /// Type-checked, and without buffers, images, animations, cameras or lights.
  std::string json;
  std::string binary;
  std::vector<GltfResource> buffers, images;
};

/// Throws an Error located at the file, also if it needs an extension that Croft lacks.
GltfSource read_gltf_source(const FileView& files, const std::filesystem::path& path);

[[noreturn]] void refuse_damaged_gltf(const std::filesystem::path& path, std::string_view cause, int line = 0);
[[noreturn]] void refuse_gltf_extension(const std::filesystem::path& path, std::string_view name);

}  // namespace croft
