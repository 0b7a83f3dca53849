#pragma once

#include <string>

#include "croft/engine/evaluator.hpp"

namespace croft {

enum class RasterFormat { png, r16, exr };

struct RasterImage {
  std::string bytes;
  Window samples;
  /// The least and the greatest value, before any was clipped.
  Range found{kInfinity, -kInfinity};
};

/// A raster as a file with north first: of floats in an EXR, and otherwise of 16 bits, where 0 stands for `range.low`
/// and 65535 for `range.high`. Like the terrain, it runs out to the samples on or beyond every edge of the region, so
/// neighbouring regions share a column or a row. Throws an Error if it would be too large.
RasterImage raster_image(Evaluator& evaluator, Slot raster, const Region& region, RasterFormat format, Range range);

}  // namespace croft
