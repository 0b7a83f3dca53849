#include "croft/algorithms/points/box_distance.hpp"

#include <algorithm>

#include "croft/algorithms/mesh/triangle_queries.hpp"

namespace croft {
namespace {

using Corners = std::array<Vec3, 3>;

Vec3 shorter(Vec3 a, Vec3 b) { return dot(b, b) < dot(a, a) ? b : a; }

// From its corners' weights, so that the place is on the triangle even where that is a sliver.
Vec3 origin_onto_triangle(const Corners& corners) {
  const auto& [a, b, c] = corners;
  const Vec3 on_edge = shorter(shorter(nearest_to_origin(a, b), nearest_to_origin(b, c)), nearest_to_origin(c, a));
  const Vec3 normal = cross(b - a, c - a);
  const Vec3 weights{dot(normal, cross(b, c)), dot(normal, cross(c, a)), dot(normal, cross(a, b))};
  if (std::min({weights.x, weights.y, weights.z}) <= 0) {
    return on_edge;
  }
  return shorter(on_edge, (a * weights.x + b * weights.y + c * weights.z) * (1 / (weights.x + weights.y + weights.z)));
}

bool surrounds_origin(const Corners& base, Vec3 tip) {
  const auto& [a, b, c] = base;
  const auto [least, most] =
      std::minmax({dot(a, cross(b, tip)), dot(b, cross(c, tip)), dot(c, cross(a, tip)), dot(a, cross(c, b))});
  // Four corners in one plane with the origin have volumes of rounding error alone.
  const double size = dot(a, a) + dot(b, b) + dot(c, c) + dot(tip, tip);
  const double rounding = 1e-14 * size * std::sqrt(size);
  return least > rounding || most < -rounding;
}

}  // namespace

// Gilbert, Johnson and Keerthi's method: the differences between places in the two form a convex solid, and a triangle
// of its corners walks towards the origin.
Metres distance_between(const TurnedBox& box, const Corners& triangle, Measure measure, Metres limit) {
  const auto corner_against = [&](Vec3 direction) {
    const Vec3 lowest =
        std::ranges::min(triangle, {}, [&](Vec3 corner) { return dot(corner - box.center, direction); });
    return measured(lowest - box.center - box.corner_towards(direction), measure);
  };
  Corners seen;
  std::ranges::transform(triangle, seen.begin(), [&](Vec3 corner) { return measured(corner - box.center, measure); });
  const Vec3 way = normalized(origin_onto_triangle(seen), {1, 0, 0});
  Vec3 nearest = corner_against(way);
  if (dot(nearest, way) >= limit) {
    return limit;
  }
  Corners held{nearest, nearest, nearest};
  constexpr int kMostSteps = 64;
  for (int step = 0; step < kMostSteps && length(nearest) > kOnFace; ++step) {
    const Vec3 tip = corner_against(nearest);
    if (surrounds_origin(held, tip)) {
      return 0;
    }
    const Vec3 before = nearest;
    const Corners base = held;
    for (std::size_t replaced = 0; replaced < base.size(); ++replaced) {
      Corners face = base;
      face[replaced] = tip;
      if (const Vec3 found = origin_onto_triangle(face); dot(found, found) < dot(nearest, nearest)) {
        nearest = found;
        held = face;
      }
    }
    if (nearest == before) {
      break;
    }
  }
  return length(nearest) > kOnFace ? std::min(length(nearest), limit) : 0;
}

}  // namespace croft
