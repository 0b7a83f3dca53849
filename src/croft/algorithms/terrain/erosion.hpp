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
  double talus_angle = 35;
  DrainageOptions drainage;
  /// Called now and then, and may throw.
  std::function<void()> check_cancelled = [] {};
};

/// How much of the finer shapes of the rock is hidden by debris that deep, from 0 to 1.
float burial(float depth);

/// Wears a terrain down, first on a coarse lattice, which makes valleys, and then on finer ones, which make gullies.
/// Streams cut by the stream power law, solved implicitly after Braun and Willett (2013). If they cut at all, and may
/// overflow, every sample of the result drains to the edge or the sea.
Land eroded(const Raster& heights, const Raster& softness, const ErosionOptions& options);

}  // namespace croft
