#pragma once

#include <cstdint>

#include "croft/core/hash.hpp"
#include "croft/data/points.hpp"

namespace croft {

/// What makes one use of a pattern differ from another. Ids come from the salt alone, positions from both.
struct PatternKeys {
  std::uint64_t salt = 0;
  Random random;
};

/// The points of an endless uniform pattern that lie in the region. A higher density adds points and moves none.
Points random_points(const Region& region, double density, const PatternKeys& keys);

struct GridPattern {
  Metres spacing = 1;
  /// How much of its square a point may stray over, from 0 (its middle) to 1 (anywhere in it).
  double jitter = 0;
};

/// The points of an endless grid, one to a square, that lie in the region.
Points grid_points(const Region& region, const GridPattern& grid, const PatternKeys& keys);

}  // namespace croft
