#include "croft/algorithms/points/turning.hpp"

#include <algorithm>

#include "croft/core/maths.hpp"

namespace croft {
namespace {

struct SinesAndCosines {
  Buffer<double> sines, cosines;

  SinesAndCosines(std::span<const double> degrees, double factor) : sines(degrees.size()), cosines(degrees.size()) {
    Buffer<double> scaled(degrees.size());
    std::ranges::transform(degrees, scaled.begin(), [factor](double angle) { return angle * factor; });
    maths::sin_cos_degrees(scaled, sines, cosines);
  }
};

template <class RotationOf>
void set_rotations(Points& points, const RotationOf& rotation_of) {
  std::array<Buffer<double>, 4> parts;
  std::ranges::generate(parts, [&] { return Buffer<double>(points.size); });
  for (std::size_t row = 0; row < points.size; ++row) {
    const Quat turned = rotation_of(row);
    parts[0][row] = turned.x + 0.0;
    parts[1][row] = turned.y + 0.0;
    parts[2][row] = turned.z + 0.0;
    parts[3][row] = turned.w + 0.0;
  }
  std::ranges::move(parts, &points[Field::qx]);
}

Quat leaned(Quat rotation, Vec3 normal, double share) {
  const Vec3 up = rotate(rotation, {0, 0, 1});
  const Vec3 axis = cross(up, normal);
  const double degrees = maths::atan2(length(axis), dot(up, normal)) * kDegreesPerRadian;
  return turn_about(normalized(axis, rotate(rotation, {1, 0, 0})), degrees * share) * rotation;
}

}  // namespace

void yaw_points(Points& points, std::span<const double> degrees) {
  const SinesAndCosines half(degrees, 0.5);
  if (points[Field::qx].is(0) && points[Field::qy].is(0) && points[Field::qz].is(0) && points[Field::qw].is(1)) {
    // The product below would give just these bits.
    points[Field::qz] = half.sines;
    points[Field::qw] = half.cosines;
    return;
  }
  set_rotations(points,
                [&](std::size_t row) { return points.rotation(row) * Quat{0, 0, half.sines[row], half.cosines[row]}; });
}

void tilt_points(Points& points, std::span<const double> bearings, std::span<const double> degrees) {
  const SinesAndCosines axis(bearings, 1);
  const SinesAndCosines half(degrees, 0.5);
  set_rotations(points, [&](std::size_t row) {
    const double sine = half.sines[row];
    return points.rotation(row) * Quat{axis.cosines[row] * sine, axis.sines[row] * sine, 0, half.cosines[row]};
  });
}

void lean_to_ground(Points& points, std::span<const double> east, std::span<const double> north, double share) {
  set_rotations(points,
                [&](std::size_t row) { return leaned(points.rotation(row), {-east[row], -north[row], 1}, share); });
}

void lean_to_normals(Points& points, std::span<const Vec3> normals, double share) {
  set_rotations(points, [&](std::size_t row) { return leaned(points.rotation(row), normals[row], share); });
}

}  // namespace croft
