#pragma once

#include <string>

#include "croft/engine/evaluator.hpp"

namespace croft {

struct RasterPng {
  std::string bytes;
  Window samples;
  /// The least and the greatest value, before any was clipped.
  Range found{kInfinity, -kInfinity};
};

/// A raster as a 16-bit grey PNG with north first, where 0 stands for `range.low` and 65535 for `range.high`. Like the
/// terrain, it runs out to the samples on or beyond every edge of the region, so neighbouring regions share a column or
/// a row. Throws an Error if it would be too large.
RasterPng raster_png(Evaluator& evaluator, Slot raster, const Region& region, Range range);

}  // namespace croft
