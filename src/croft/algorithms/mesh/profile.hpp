#pragma once

#include <cstddef>
#include <vector>

#include "croft/core/vectors.hpp"

namespace croft {

/// A line across a path: x is to the path's left, and y is up. Its outside is on the right of each edge.
struct Profile {
  std::vector<Vec2> points;
  bool closed = false;

  std::size_t edge_count() const { return points.size() - (closed ? 0 : 1); }
  Vec2 end_of(std::size_t edge) const { return points[(edge + 1) % points.size()]; }
};

/// Without repeated points, and in the order that makes a closed one face outwards and an open one up. One that ends
/// where it starts is closed. Throws an Error if too few points are left, or if a closed one crosses or touches itself.
Profile make_profile(std::vector<Vec2> points, bool closed);

/// With each edge cut into equal ones that span at most `widest` along x.
Profile subdivided(const Profile& profile, double widest);

}  // namespace croft
