#pragma once

#include <filesystem>

#include "croft/core/file_view.hpp"
#include "croft/data/height_image.hpp"

namespace croft {

/// Completes the georeference of a raster from the world file (such as .tfw or .pgw) and the .prj beside it. A `given`
/// system overrides all others. Throws an Error located at a file.
HeightImage with_side_georeference(HeightImage header, const FileView& files, const std::filesystem::path& path,
                                   const MapSystem& given);

}  // namespace croft
