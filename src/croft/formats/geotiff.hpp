#pragma once

#include <optional>

#include "croft/data/map_system.hpp"
#include "croft/formats/tiff_file.hpp"

namespace croft {

/// Where the samples lie, in the order in which they are stored. Nothing if there is no georeference.
std::optional<MapGrid> geotiff_grid(const TiffFile& tiff);

/// The value that marks a missing sample, from GDAL's tag.
std::optional<double> geotiff_nodata(const TiffFile& tiff);

/// Metres are `offset + factor * sample`, by GDAL's scale and offset and by the unit of heights.
struct HeightScale {
  double offset = 0, factor = 1;

  bool operator==(const HeightScale&) const = default;
};
HeightScale geotiff_height_scale(const TiffFile& tiff);

}  // namespace croft
