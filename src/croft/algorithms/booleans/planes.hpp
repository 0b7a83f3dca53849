#pragma once

#include <array>
#include <cstdint>

#include "croft/core/vectors.hpp"

// Exact geometry. Only planes are stored, as integers; a point is where three meet, and a line where two do. No result
// is ever made into a new plane, so the numbers do not grow along a chain.

namespace croft::booleans {

/// The largest part of every normal. A power of ten, so that a level or square plane at 0.3 m is exactly there.
inline constexpr double kNormalScale = 1e9;

/// The places x, in metres, where normal . x = offset. Its front is the side that the normal points to.
struct Plane {
  std::array<std::int32_t, 3> normal{};
  std::int64_t offset = 0;

  constexpr Plane operator-() const { return {{-normal[0], -normal[1], -normal[2]}, -offset}; }
  constexpr Vec3 direction() const { return {1.0 * normal[0], 1.0 * normal[1], 1.0 * normal[2]}; }
  auto operator<=>(const Plane&) const = default;
};

inline constexpr std::array kAxes{&Vec3::x, &Vec3::y, &Vec3::z};

/// To a nanometre at `place`, and a nanoradian. The normal may have any length but 0.
Plane snapped_plane(Vec3 normal, Vec3 place);
/// Facing along the axis.
Plane axis_plane(int axis, Metres position);
/// The axis that its normal is nearest to.
int main_axis(const Plane& plane);
inline bool coincide(const Plane& a, const Plane& b) { return a == b || a == -b; }

/// Measures how far places are in front of a plane. It rounds, so it decides nothing that must be consistent.
struct Ruler {
  Vec3 normal;
  Metres offset = 0;

  explicit Ruler(const Plane& plane);
  Metres operator()(Vec3 place) const { return dot(normal, place) - offset; }
};

/// A place in whole nanometres.
using GridPoint = std::array<std::int64_t, 3>;

inline Vec3 position_of(const GridPoint& point) {
  return {static_cast<double>(point[0]) / kNormalScale, static_cast<double>(point[1]) / kNormalScale,
          static_cast<double>(point[2]) / kNormalScale};
}

/// Three planes that meet in one point, within 2 x 10^8 m of the origin along each axis.
struct Meeting {
  const Plane &first, &second, &third;

  /// Each coordinate is right to a few units in its last place.
  Vec3 estimate() const;

  /// Exactly: 1 in front of the plane, -1 behind it, 0 on it. `near` is the estimate.
  int side_of(const Plane& plane, Vec3 near) const {
    const auto offset = static_cast<double>(plane.offset);
    const double height = dot(plane.direction(), near) - offset;
    const double size = kNormalScale * (std::abs(near.x) + std::abs(near.y) + std::abs(near.z)) + std::abs(offset);
    if (std::abs(height) > kEstimateError * size) {
      return height > 0 ? 1 : -1;
    }
    return side_when_near(plane);
  }

  /// The same for a point, whichever planes meet there.
  GridPoint rounded(Vec3 near) const;

  /// Bounds the relative error of an estimate, and of a few operations on it.
  static constexpr double kEstimateError = 0x1p-48;

  int side_when_near(const Plane& plane) const;
};

/// Stands for the line where two planes meet, whichever two they are. Lines less than 10^-10 m apart may share a key.
std::uint64_t line_key(const Plane& first, const Plane& second);

/// Whether `a` comes before `b` along the line with that key.
inline bool precedes_on(std::uint64_t line, const GridPoint& a, const GridPoint& b) {
  const std::size_t axis = line & 3;
  return a[axis] != b[axis] ? a[axis] < b[axis] : a < b;
}

/// More than any estimate is out by, anywhere in the world.
inline constexpr Metres kEstimateMargin = 1e-6;

}  // namespace croft::booleans
