#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "croft/data/curve.hpp"
#include "support/test_world.hpp"

namespace croft::test {

/// A node's curves, each checked for defects.
inline Curves curves_of(TestWorld& world, std::string_view node) {
  auto curves = std::get<Curves>(world.data(node));
  for (std::size_t index = 0; index < curves.size(); ++index) {
    EXPECT_EQ(find_defect(curves[index]), std::nullopt) << node;
  }
  return curves;
}

/// All of a node's points, in order along their curve.
inline Points points_along(TestWorld& world, std::string_view node) {
  const Points points = world.points(node, {-2000, -2000, 2000, 2000});
  const std::vector<double> distances = numbers_of(points, "distance_along");
  Rows rows = rows_where(points.size, [](std::size_t /*row*/) { return true; });
  std::ranges::stable_sort(rows, {}, [&](std::uint32_t row) { return distances[row]; });
  return points.subset(rows);
}

inline Vec3 axis_of(const Points& points, std::size_t row, Vec3 axis) { return rotate(points.rotation(row), axis); }

inline testing::AssertionResult is_near(Vec3 a, Vec3 b, double tolerance = 1e-9) {
  return length(a - b) <= tolerance ? testing::AssertionSuccess()
                                    : testing::AssertionFailure() << a.x << ", " << a.y << ", " << a.z << " is not "
                                                                  << b.x << ", " << b.y << ", " << b.z;
}

/// The plan distance from a place to a path, by trying every segment.
inline double plan_distance(const Path& path, Vec3 place) {
  double least = kInfinity;
  for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
    const Vec2 start = path.vertices[segment].position.plan();
    const Vec2 step = path.vertices[path.after(segment)].position.plan() - start;
    const double along = std::clamp(dot(place.plan() - start, step) / dot(step, step), 0.0, 1.0);
    least = std::min(least, length(place.plan() - start - step * along));
  }
  return least;
}

}  // namespace croft::test
