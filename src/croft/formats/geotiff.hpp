#pragma once

#include <optional>

#include "croft/core/vectors.hpp"
#include "croft/formats/tiff_file.hpp"

namespace croft {

/// Metres on the ground from one column to the next, eastwards, and from one row to the next, southwards: negative
/// where they run the other way. Degrees and Web Mercator are measured at the middle of the image, on WGS 84. Any turn
/// of the grid is ignored. Nothing if there is no georeference.
std::optional<Vec2> geotiff_steps(const TiffFile& tiff);

/// The value that marks a missing sample, from GDAL's tag.
std::optional<double> geotiff_nodata(const TiffFile& tiff);

}  // namespace croft
