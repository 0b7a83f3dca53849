#pragma once

#include <functional>

#include "croft/algorithms/terrain/drainage.hpp"
#include "croft/algorithms/terrain/talus.hpp"

namespace croft {

struct ErosionOptions {
  /// How much streams cut, how much steep rock crumbles, and how much streams lay down. 1 is usual, and 0 is none.
  double hydraulic = 1, thermal = 1, sediment = 1;
  /// About the width of the largest valleys.
  Metres valley_size = 400;
  /// In degrees.
  double talus_angle = 33;
  DrainageOptions drainage;
  /// Called now and then, and may throw.
  std::function<void()> check_cancelled = [] {};
};

/// How much of the finer shapes of the rock is hidden by debris that deep, from 0 to 1.
float burial(float depth);

/// Wears a terrain down, first on a coarse lattice, which makes valleys, and then on finer ones, which make gullies.
/// If streams cut at all, the result has no hollow but those too deep to overflow.
Land eroded(const Raster& heights, const Raster& softness, const ErosionOptions& options);

}  // namespace croft
