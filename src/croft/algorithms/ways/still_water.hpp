#pragma once

#include <span>

#include "croft/algorithms/curves/clipping.hpp"
#include "croft/data/mesh.hpp"
#include "croft/data/raster.hpp"

namespace croft {

/// Water goes on under its shore until it is this far below the ground, so that no gap shows.
constexpr Metres kShoreTuck = 0.05;

struct WaterSheet {
  double level = 0;
  Material material;
  Metres texture_size = 1;
};

Loop loop_around(const Region& region);

/// Level faces over what of an area lies in `piece`, and above the ground if there is any. That must cover the piece.
Mesh still_water(std::span<const Loop> area, const Region& piece, const Raster* ground, const WaterSheet& sheet);

}  // namespace croft
