#pragma once

#include "croft/algorithms/points/turned_box.hpp"

namespace croft {

/// From the box to a triangle, which may be only a line; or between their shadows. 0 if they meet. It is right to about
/// a part in a million of their size, and is at most `limit`.
Metres distance_between(const TurnedBox& box, const std::array<Vec3, 3>& triangle, Measure measure,
                        Metres limit = kInfinity);

}  // namespace croft
