#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "croft/core/file_view.hpp"
#include "croft/core/vectors.hpp"

// A picture to draw a plan over. Its placing is in reference.toml beside the world's file, which no build reads.

namespace croft::plans {

struct ReferenceImage {
  /// From the world's folder.
  std::string file;
  Vec2 center;
  Metres width = 20;
  /// Counter-clockwise, in degrees.
  double yaw = 0;
  double opacity = 0.6;
};

/// Nothing if the world has none. Throws an Error if it is badly written.
std::optional<ReferenceImage> read_reference_image(const FileView& files, const std::filesystem::path& folder);
/// Throws an Error unless they are a PNG's or a JPEG's.
std::string reference_image_bytes(const FileView& files, const std::filesystem::path& folder, const std::string& file);

/// With none, the placing is removed, and the picture's own file stays.
FileView set_reference_image(const FileView& files, const std::filesystem::path& folder,
                             const std::optional<ReferenceImage>& image);
/// Stores the picture in the folder `reference`, under a free name like its `file`.
FileView add_reference_image(const FileView& files, const std::filesystem::path& folder, ReferenceImage image,
                             std::string bytes);

}  // namespace croft::plans
