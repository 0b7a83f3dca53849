#pragma once

#include <cstdint>

#include "croft/data/curve.hpp"
#include "croft/data/raster.hpp"

namespace croft {

struct MaskTracing {
  double threshold = 0.5;
  /// Lines are averaged over this distance either way, and then fitted to within `tolerance`. Both grow in
  /// proportion for a stroke over 12 samples wide.
  Metres smoothing = 0, tolerance = 0;
  Metres min_length = 0;
  std::uint64_t salt = 0;
};

// Both give smooth curves at height 0, with ids that come from where they lie.

/// Closed curves round where the mask is at or above the threshold, counter-clockwise, and with their holes.
Curves mask_outlines(const Raster& mask, const MaskTracing& tracing);
/// Curves along the middle of the same, as wide as it is.
Curves mask_center_lines(const Raster& mask, const MaskTracing& tracing);

}  // namespace croft
