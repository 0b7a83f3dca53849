#pragma once

#include <array>

#include "croft/algorithms/points/point_tree.hpp"

namespace croft {

/// What comes within this of a face lies on it, so that rounding decides nothing.
constexpr Metres kOnFace = 1e-6;

/// A point's bounds, in the world.
struct TurnedBox {
  Vec3 center;
  /// Of length 1.
  std::array<Vec3, 3> axes;
  std::array<Metres, 3> half_sizes{};

  /// With each face moved out by `margin`.
  static TurnedBox of(const Points& points, std::size_t row, Metres margin = 0);

  /// How far it reaches from its centre in a direction, times that direction's length.
  double reach_along(Vec3 direction) const;
  /// The corner that lies furthest in a direction, from the centre.
  Vec3 corner_towards(Vec3 direction) const;
  /// Holds it, and what lies on its faces.
  Box hull(Measure measure) const;
};

/// How deep a place lies in the box, or in its shadow: 1 at the centre, 0 on a face, and negative outside.
double depth_in(const TurnedBox& box, Vec3 place, Measure measure);

/// The same for the deepest part of another box. Solid boxes that only touch are outside each other.
double depth_in(const TurnedBox& box, const TurnedBox& other, Measure measure);

/// The share of a point's density that holds at a depth in its bounds. It is 1 in a core of `steepness` times their
/// size, and falls evenly from there to 0 at the faces.
constexpr double density_share(double depth, double steepness) {
  if (depth < 0) {
    return 0;
  }
  return depth >= 1 - steepness ? 1 : depth / (1 - steepness);
}

}  // namespace croft
