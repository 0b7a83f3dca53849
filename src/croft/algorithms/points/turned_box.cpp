#include "croft/algorithms/points/turned_box.hpp"

#include <algorithm>
#include <cmath>

namespace croft {
namespace {

// Two boxes meet unless some direction parts them, and only a few directions need trying (Gottschalk, Lin and Manocha,
// "OBBTree"). Shrinking a box changes none of those, so they also tell how far it may shrink and still meet the other.
template <class OtherReach>
double depth_along(Vec3 direction, const TurnedBox& box, Vec3 apart, const OtherReach& other_reach) {
  const double size = length(direction);
  if (size < 1e-6) {
    return 1;
  }
  const double slack = kOnFace * size;
  const double own = box.reach_along(direction);
  const double other = other_reach(direction);
  const double gap = std::abs(dot(apart, direction)) - other;
  const bool solid = std::min(own, other) > 2 * slack;
  if (gap > own + (solid ? -slack : slack)) {
    return -1;
  }
  return gap <= slack ? 1 : std::max(1 - gap / own, 0.0);
}

// A direction in which the box may be parted from anything: across a face, or across an edge of its shadow.
Vec3 across(const TurnedBox& box, std::size_t axis, Measure measure) {
  return measure == Measure::in_plan ? Vec3{-box.axes[axis].y, box.axes[axis].x, 0} : box.axes[axis];
}

}  // namespace

TurnedBox TurnedBox::of(const Points& points, std::size_t row, Metres margin) {
  const Quat rotation = normalized(points.rotation(row));
  const Box local = points.bounds(row);
  const Vec3 size = local.size() * points.scale(row);
  const auto half = [margin](Metres whole) { return std::max(std::abs(whole) / 2 + margin, 0.0); };
  return {points.position(row) + rotate(rotation, local.center() * points.scale(row)),
          {rotate(rotation, {1, 0, 0}), rotate(rotation, {0, 1, 0}), rotate(rotation, {0, 0, 1})},
          {half(size.x), half(size.y), half(size.z)}};
}

double TurnedBox::reach_along(Vec3 direction) const {
  return half_sizes[0] * std::abs(dot(axes[0], direction)) + half_sizes[1] * std::abs(dot(axes[1], direction)) +
         half_sizes[2] * std::abs(dot(axes[2], direction));
}

Vec3 TurnedBox::corner_towards(Vec3 direction) const {
  Vec3 corner;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    corner = corner + axes[axis] * (dot(axes[axis], direction) < 0 ? -half_sizes[axis] : half_sizes[axis]);
  }
  return corner;
}

Box TurnedBox::hull(Measure measure) const {
  const Vec3 reach{reach_along({1, 0, 0}), reach_along({0, 1, 0}), reach_along({0, 0, 1})};
  return grown({measured(center - reach, measure), measured(center + reach, measure)}, 2 * kOnFace);
}

double depth_in(const TurnedBox& box, Vec3 place, Measure measure) {
  const auto nothing = [](Vec3 /*direction*/) { return 0.0; };
  double depth = 1;
  for (std::size_t axis = 0; axis < 3 && depth >= 0; ++axis) {
    depth = std::min(depth, depth_along(across(box, axis, measure), box, place - box.center, nothing));
  }
  return depth;
}

double depth_in(const TurnedBox& box, const TurnedBox& other, Measure measure) {
  double depth = 1;
  const auto try_along = [&](Vec3 direction) {
    const auto reach = [&other](Vec3 along) { return other.reach_along(along); };
    depth = depth < 0 ? depth : std::min(depth, depth_along(direction, box, other.center - box.center, reach));
  };
  for (std::size_t axis = 0; axis < 3; ++axis) {
    try_along(across(box, axis, measure));
    try_along(across(other, axis, measure));
  }
  for (std::size_t pair = 0; pair < 9 && measure == Measure::in_space && depth >= 0; ++pair) {
    try_along(cross(box.axes[pair / 3], other.axes[pair % 3]));
  }
  return depth;
}

}  // namespace croft
