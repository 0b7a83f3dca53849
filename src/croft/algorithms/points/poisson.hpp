#pragma once

#include <cstdint>

#include "croft/core/hash.hpp"
#include "croft/core/region.hpp"
#include "croft/data/points.hpp"

namespace croft {

struct PoissonOptions {
  Metres min_distance = 1;  ///< At least a millimetre.
  std::uint64_t salt = 0;   ///< A point's id is `hash_square(salt, i, j)` of its cell in the grid.
  Random random;            ///< For positions.
};

/// Points per `min_distance` squared, as measured. Throwing darts for ever would reach 0.70.
constexpr double kPoissonPacking = 0.647;

/// How far beyond a region `poisson_points` works to decide what lies in it.
Metres poisson_halo(Metres min_distance);

/// Those points of an endless, irregular pattern that lie in the region. No two are closer than `min_distance`.
///
/// The plane is cut into cells of about that width, with at most one point each. In each of a few rounds every empty
/// cell throws darts, and proposes one that is clear of the points so far; a proposal is placed unless one of lower
/// rank is too near. No cell goes before another, so the grid does not show as it does when cells take turns in phases.
Points poisson_points(const Region& region, const PoissonOptions& options);

}  // namespace croft
