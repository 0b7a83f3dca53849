#pragma once

#include "croft/core/hash.hpp"
#include "croft/data/points.hpp"

namespace croft {

struct Relaxation {
  /// Points that are closer than this in plan push each other away.
  Metres spacing = 1;
  int rounds = 1;
  /// Parts points that lie on one spot.
  Random random;

  /// The furthest that a point moves in a round.
  constexpr Metres step() const { return spacing / 4; }
  /// Where a point ends depends on nothing that starts further from its path.
  constexpr Metres reach() const { return rounds * (spacing + step()); }
};

/// Moves the points in plan. In each round all move at once, so their order does not matter.
void relax_points(Points& points, const Relaxation& relaxation);

}  // namespace croft
