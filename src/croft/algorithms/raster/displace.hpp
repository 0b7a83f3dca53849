#pragma once

#include "croft/data/raster.hpp"

namespace croft {

/// How each sample of a window is pushed.
struct Pushes {
  /// Shares of `distance`, which count from -1 to 1. They have that window.
  Raster east, north;
  Metres distance = 0;
  /// Whether to take the nearest sample, as ids need, in place of a value between samples.
  bool nearest = false;
};

/// Each sample takes the value that its push brings to it. `raster` must cover `distance` and two samples more.
Raster displaced(const Raster& raster, const Pushes& pushes);

}  // namespace croft
