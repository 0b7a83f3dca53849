#pragma once

#include <algorithm>
#include <optional>

#include "croft/core/vectors.hpp"

namespace croft {

constexpr Vec3 on_ground(Vec2 place) { return {place.x, place.y, 0}; }

/// A quarter turn counter-clockwise.
constexpr Vec2 left_of(Vec2 direction) { return {-direction.y, direction.x}; }

/// Of length 1, or 0 where there is no direction.
inline Vec2 unit_or_zero(Vec2 direction) {
  const double size = length(direction);
  return size > 0 ? Vec2{direction.x / size, direction.y / size} : Vec2{};
}

/// Exactly `a` at 0 and `b` at 1.
template <class T>
constexpr T part_way(const T& a, const T& b, double fraction) {
  return fraction == 1 ? b : a + (b - a) * fraction;
}

/// Where a segment comes nearest to the origin.
struct Approach {
  double fraction = 0;
  double squared_distance = 0;
};

/// Even after rounding, it is never less than `squared_distance_to` a box that holds both ends. So a search that skips
/// boxes finds what a search of every segment finds.
inline Approach approach(Vec3 a, Vec3 b) {
  const Vec3 along = b - a;
  const double ahead = -dot(a, along);
  const double whole = dot(along, along);
  if (ahead <= 0) {
    return {0, dot(a, a)};
  }
  if (ahead >= whole) {
    return {1, dot(b, b)};
  }
  const double fraction = ahead / whole;
  const auto between = [&](double from, double to) {
    return std::min(std::max(from + (to - from) * fraction, std::min(from, to)), std::max(from, to));
  };
  const Vec3 nearest{between(a.x, b.x), between(a.y, b.y), between(a.z, b.z)};
  return {fraction, dot(nearest, nearest)};
}

inline Approach approach(Vec2 a, Vec2 b) { return approach(on_ground(a), on_ground(b)); }

inline double gap_to_range(double low, double high, double value) { return std::max({low - value, value - high, 0.0}); }

inline double squared_distance_to(const Box& box, Vec2 place) {
  const Vec2 gap{gap_to_range(box.min.x, box.max.x, place.x), gap_to_range(box.min.y, box.max.y, place.y)};
  return dot(gap, gap);
}

inline double squared_distance_to(const Box& box, Vec3 place) {
  const double above = gap_to_range(box.min.z, box.max.z, place.z);
  return squared_distance_to(box, place.plan()) + above * above;
}

inline Box box_around(Vec3 a, Vec3 b) {
  Box box{a, a};
  box.include(b);
  return box;
}

/// How far from `a` to `b` that segment crosses the one from `c` to `d`. Parallel ones do not cross.
inline std::optional<double> crossing_fraction(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const double side_of_c = cross(b - a, c - a);
  const double side_of_d = cross(b - a, d - a);
  const double side_of_a = cross(d - c, a - c);
  const double side_of_b = cross(d - c, b - c);
  const auto apart = [](double one, double other) {
    return one != other && std::min(one, other) <= 0 && std::max(one, other) >= 0;
  };
  if (!apart(side_of_c, side_of_d) || !apart(side_of_a, side_of_b)) {
    return std::nullopt;
  }
  return side_of_a / (side_of_a - side_of_b) + 0.0;
}

}  // namespace croft
