#pragma once

#include <cstdint>
#include <vector>

#include "croft/algorithms/raster/noise.hpp"

namespace croft {

/// One of a lattice's two coordinates, as a function of the place in the world.
struct LatticeAxis {
  double per_x = 0, per_y = 0, at_origin = 0;
  std::uint32_t seed = 0;
};

/// Each octave has a lattice of its own, turned and shifted, so that no two share a direction or a point.
struct NoiseOctave {
  LatticeAxis u, v;
  float share = 0;  ///< Of the whole.
};

/// Coarsest first. The shares of ridged noise add up to 1. For the others their squares do, so the sum's deviation is
/// that of one octave, however many there are.
std::vector<NoiseOctave> noise_octaves(const NoiseOptions& options);

}  // namespace croft
