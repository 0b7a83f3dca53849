#pragma once

#include "croft/algorithms/raster/footprint.hpp"

namespace croft {

struct SoftStamp {
  enum class Shape { disc, ellipse, rectangle };

  Shape shape = Shape::disc;
  Vec2 middle;
  /// Its half-sizes along `axis`, which has length 1, and across it. An ellipse is longer along it.
  Vec2 half;
  Vec2 axis{1, 0};
};

/// A stamp reads and writes back up to this many samples beyond the east edge of its window.
constexpr std::int64_t kStampOverrun = 16;

/// Raises the samples of `window` to the fade of their distance from the shape, in single precision.
void stamp_softly(const SoftStamp& stamp, Fade fade, const Window& window, Raster& mask);

}  // namespace croft
