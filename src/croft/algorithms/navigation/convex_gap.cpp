#include "croft/algorithms/navigation/convex_gap.hpp"

#include <algorithm>
#include <cmath>

namespace croft {
namespace {

// Beyond this many pairs of edges, the faces alone show nearly every direction.
constexpr std::size_t kMostPairsOfEdges = 500;
constexpr double kTiny = 1e-9;

void add_direction(std::vector<Vec3>& known, Vec3 direction) {
  if (const double size = length(direction); size > kTiny) {
    const Vec3 unit = direction * (1 / size);
    if (std::ranges::none_of(known, [&](Vec3 one) { return std::abs(dot(one, unit)) > 1 - kTiny; })) {
      known.push_back(unit);
    }
  }
}

Range extent_along(std::span<const Vec3> corners, Vec3 axis) {
  Range extent{kInfinity, -kInfinity};
  for (const Vec3 corner : corners) {
    extent = {std::min(extent.low, dot(corner, axis)), std::max(extent.high, dot(corner, axis))};
  }
  return extent;
}

}  // namespace

ConvexShape::ConvexShape(std::span<const Triangle> faces) {
  for (const Triangle& face : faces) {
    add_direction(normals_, normal_of(face));
    for (std::size_t corner = 0; corner < 3; ++corner) {
      add_direction(edges_, face.at((corner + 1) % 3) - face.at(corner));
      if (std::ranges::count(corners_, face.at(corner)) == 0) {
        corners_.push_back(face.at(corner));
      }
    }
  }
}

ConvexShape::ConvexShape(const Box& box, const Affine& map) {
  std::ranges::copy(corners_of(box, map), std::back_inserter(corners_));
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    add_direction(normals_, map.point(axis) - map.point({}));
  }
  edges_ = normals_;
}

Metres ConvexShape::gap_to(const ConvexShape& other, Metres enough) const {
  Metres widest = -kInfinity;
  const auto parts = [&](Vec3 axis) {
    if (const double size = length(axis); size > kTiny) {
      const Range own = extent_along(corners_, axis);
      const Range theirs = extent_along(other.corners_, axis);
      widest = std::max({widest, (own.low - theirs.high) / size, (theirs.low - own.high) / size});
    }
    return widest > enough;
  };
  if (std::ranges::any_of(normals_, parts) || std::ranges::any_of(other.normals_, parts) ||
      edges_.size() * other.edges_.size() > kMostPairsOfEdges) {
    return widest;
  }
  for (const Vec3 edge : edges_) {
    if (std::ranges::any_of(other.edges_, [&](Vec3 theirs) { return parts(cross(edge, theirs)); })) {
      break;
    }
  }
  return widest;
}

}  // namespace croft
