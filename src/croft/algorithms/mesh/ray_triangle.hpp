#pragma once

#include <optional>

#include "croft/core/ray.hpp"

namespace croft {

struct TriangleHit {
  double distance = 0;
  double b = 0, c = 0;  ///< The weights of the second and third corners.
};

/// Where a ray meets either side of a triangle, ahead of its origin and short of `reach` (Möller and Trumbore 1997).
inline std::optional<TriangleHit> hit_triangle(const Ray& ray, double reach, Vec3 a, Vec3 b, Vec3 c) {
  // Neighbours overlap by this much, so that no ray slips between them.
  constexpr double kOverlap = 1e-9;
  const Vec3 normal = cross(b - a, c - a);
  const Vec3 offset = ray.origin - a;
  const Vec3 sweep = cross(ray.direction, offset);
  const double scale = -1 / dot(ray.direction, normal);
  const TriangleHit hit{dot(offset, normal) * scale, -dot(c - a, sweep) * scale, dot(b - a, sweep) * scale};
  // A ray along the triangle's plane gives infinities or NaN, which fail.
  const bool inside = std::min({hit.b, hit.c, 1 - hit.b - hit.c}) >= -kOverlap;
  return inside && hit.distance > 0 && hit.distance < reach ? std::optional(hit) : std::nullopt;
}

}  // namespace croft
