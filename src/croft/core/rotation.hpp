#pragma once

#include <array>

#include "croft/core/vectors.hpp"

namespace croft {

/// A rotation, as a unit quaternion.
struct Quat {
  double x = 0, y = 0, z = 0, w = 1;

  bool operator==(const Quat&) const = default;
};

/// Turns by `b`, then by `a`.
constexpr Quat operator*(Quat a, Quat b) {
  return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
          a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

constexpr Quat inverse(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }

constexpr Vec3 rotate(Quat q, Vec3 v) {
  const Vec3 axis{q.x, q.y, q.z};
  const Vec3 swing = cross(axis, v) * 2;
  return v + swing * q.w + cross(axis, swing);
}

inline Quat normalized(Quat q) {
  const double size = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  return size > 0 ? Quat{q.x / size, q.y / size, q.z / size, q.w / size} : Quat{};
}

/// A linear map, given by where it takes the three axes, and then a shift.
struct Affine {
  Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
  Vec3 shift;

  /// Scales, then turns, then moves.
  static constexpr Affine from(Vec3 position, Quat rotation, Vec3 scale) {
    return {rotate(rotation, {scale.x, 0, 0}), rotate(rotation, {0, scale.y, 0}), rotate(rotation, {0, 0, scale.z}),
            position};
  }

  constexpr Vec3 direction(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
  constexpr Vec3 point(Vec3 p) const { return direction(p) + shift; }
  /// Negative for a map that mirrors.
  constexpr double determinant() const { return dot(x, cross(y, z)); }
};

/// Applies `b`, then `a`.
constexpr Affine operator*(const Affine& a, const Affine& b) {
  return {a.direction(b.x), a.direction(b.y), a.direction(b.z), a.point(b.shift)};
}

/// Where a map takes the corners of a box.
constexpr std::array<Vec3, 8> corners_of(const Box& box, const Affine& map) {
  std::array<Vec3, 8> corners;
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    corners[corner] = map.point({(corner & 1) != 0 ? box.max.x : box.min.x, (corner & 2) != 0 ? box.max.y : box.min.y,
                                 (corner & 4) != 0 ? box.max.z : box.min.z});
  }
  return corners;
}

/// Around those corners.
constexpr Box bounds_of(const Box& box, const Affine& map) {
  Box all;
  for (const Vec3 corner : corners_of(box, map)) {
    all.include(corner);
  }
  return all;
}

}  // namespace croft
