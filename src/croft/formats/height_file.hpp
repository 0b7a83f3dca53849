#pragma once

#include <filesystem>
#include <string_view>

#include "croft/data/height_image.hpp"

namespace croft {

/// Reads a PNG, a TIFF or a GeoTIFF, whatever its name, and fills its voids. Throws an Error located at the file.
HeightImage read_height_file(const std::filesystem::path& path);
/// The same for its bytes.
HeightImage decode_height_file(std::string_view bytes, const std::filesystem::path& path);

}  // namespace croft
