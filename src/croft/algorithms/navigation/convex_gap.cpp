#include "croft/algorithms/navigation/convex_gap.hpp"

#include <algorithm>

namespace croft {
namespace {

// Beyond this many pairs of edges, the faces alone show nearly every direction.
constexpr std::size_t kMostPairsOfEdges = 5000;

Range extent_along(std::span<const Triangle> solid, Vec3 origin, Vec3 axis) {
  Range extent{kInfinity, -kInfinity};
  for (const Triangle& triangle : solid) {
    for (const Vec3 corner : triangle) {
      const double along = dot(corner - origin, axis);
      extent = {std::min(extent.low, along), std::max(extent.high, along)};
    }
  }
  return extent;
}

// Each once: the face across an edge has it the other way round.
std::vector<Vec3> edges_of(std::span<const Triangle> solid) {
  std::vector<Vec3> edges;
  for (const Triangle& triangle : solid) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Vec3 edge = triangle.at((corner + 1) % 3) - triangle.at(corner);
      if (std::tuple(edge.x, edge.y, edge.z) > std::tuple(0, 0, 0)) {
        edges.push_back(edge);
      }
    }
  }
  return edges;
}

}  // namespace

bool are_apart(std::span<const Triangle> a, std::span<const Triangle> b, Metres gap) {
  const auto parts = [&](Vec3 direction) {
    const double size = length(direction);
    if (size < 1e-9) {
      return false;
    }
    const Range first = extent_along(a, a[0][0], direction * (1 / size));
    const Range second = extent_along(b, a[0][0], direction * (1 / size));
    return std::max(first.low - second.high, second.low - first.high) > gap;
  };
  const auto face_parts = [&](const Triangle& face) { return parts(normal_of(face)); };
  if (a.empty() || b.empty() || parts({0, 0, 1}) || std::ranges::any_of(a, face_parts) ||
      std::ranges::any_of(b, face_parts)) {
    return true;
  }
  const std::vector<Vec3> edges = edges_of(a);
  const std::vector<Vec3> others = edges_of(b);
  return edges.size() * others.size() <= kMostPairsOfEdges && std::ranges::any_of(edges, [&](Vec3 edge) {
           return std::ranges::any_of(others, [&](Vec3 other) { return parts(cross(edge, other)); });
         });
}

}  // namespace croft
