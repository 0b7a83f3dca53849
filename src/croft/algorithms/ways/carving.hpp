#pragma once

#include <vector>

#include "croft/algorithms/curves/curve_index.hpp"
#include "croft/algorithms/ways/earthworks.hpp"

namespace croft {

struct CarveStyle {
  /// Heights above the curve, in order of x, which is -1 on the right edge and 1 on the left. It may be empty.
  std::vector<Vec2> profile;
  /// Of a rounded channel, below the profile.
  Metres depth = 0;
  Metres margin = 0, bank = 0;
  EarthMoves moves = EarthMoves::both;

  /// How far beyond a bed's edge the ground may change.
  Metres reach(Metres spacing) const { return margin + kShoulderSamples * spacing + std::max(bank, spacing); }
};

/// Brings the ground to the curves' heights across their widths, and blends it back over the banks.
Earthworks carved(const Raster& ground, const CurveIndex& curves, const CarveStyle& style);

}  // namespace croft
