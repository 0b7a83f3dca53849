#include <gmock/gmock.h>

#include "croft/core/maths.hpp"
#include "support/curve_worlds.hpp"
#include "support/plan_shapes.hpp"

namespace croft::test {
namespace {

Curves traced(const std::string& mask, const std::string& settings = "") {
  TestWorld world(R"toml([nodes]
r = { type = "formula", value = "sqrt(pow(x - 50, 2) + pow(y - 50, 2))" }
lines = { type = "trace", mask = ")toml" +
                  mask + '"' + settings + " }");
  return curves_of(world, "lines");
}

TEST(Trace, OutlinesAMaskWithItsHolesAndLeavesOutSpecks) {
  const Curves ring = traced("(@r < 40 and @r > 20) or (x == 3 and y == 3)");
  ASSERT_EQ(ring.size(), 1);
  ASSERT_EQ(ring[0].paths.size(), 2);
  for (const auto& [path, radius] : {std::pair(0, 40.0), {1, 20.0}}) {
    const auto& vertices = ring[0].paths[path].vertices;
    for (const PathVertex& vertex : vertices) {
      ASSERT_NEAR(length(vertex.position.plan() - Vec2{50, 50}), radius, 0.5);
      ASSERT_FALSE(vertex.corner);
    }
    EXPECT_LT(std::ranges::count_if(vertices, [](const PathVertex& at) { return at.control != 0; }), 35);
  }
  EXPECT_NEAR(signed_area(ring), kPi * 1200, 40);
}

TEST(Trace, KeepsToItsAreaAndThreshold) {
  const Curves part = traced("1 * x", ", threshold = 30.25, area = [0, 10, 60, 50], smoothing = 0, tolerance = 0.02");
  EXPECT_NEAR(signed_area(part), (61 - 30.25) * 41, 2);
  EXPECT_EQ(traced("x > 1000").size(), 0);
  EXPECT_EQ(traced("x > 1000", R"(, line = "center")").size(), 0);
}

TEST(Trace, FindsTheMiddleAndWidthOfARing) {
  const Curves ring = traced("abs(@r - 30) < 4", R"(, line = "center")");
  ASSERT_EQ(ring.size(), 1);
  EXPECT_TRUE(ring[0].closed());
  for (const PathVertex& vertex : ring[0].paths[0].vertices) {
    ASSERT_NEAR(length(vertex.position.plan() - Vec2{50, 50}), 30, 0.4);
    ASSERT_NEAR(vertex.left_width + vertex.right_width, 8, 0.6);
  }
}

TEST(Trace, TurnsPaintedStrokesBackIntoTheirCurves) {
  TestWorld world(R"([nodes]
a = { type = "curve", through = [[8, 40], [50, 55], [92, 45]], smooth = true, width = 8 }
b = { type = "curve", through = [[25, 10], [32, 90]], width = 5 }
c = { type = "curve", through = [[75, 90], [70, 52]], width = 5 }
drawn = { type = "merge", inputs = ["@a", "@b", "@c"] }
paint = { type = "carve", terrain = 0, curves = "@drawn" }
lines = { type = "trace", mask = "@paint.bed", line = "center" })");
  const Curves drawn = curves_of(world, "drawn");
  const Curves lines = curves_of(world, "lines");
  ASSERT_EQ(lines.size(), 3);
  for (std::size_t curve = 0; curve < 3; ++curve) {
    for (const PathVertex& vertex : lines[curve].paths[0].vertices) {
      ASSERT_LT(distance_to_lines(drawn, vertex.position), 1);
    }
    const Path& path = drawn[curve].paths[0];
    for (const PathVertex& vertex : path.vertices) {
      // An end may fall short, but stays within the brush.
      ASSERT_LT(distance_to_lines(lines, vertex.position), vertex.left_width);
    }
  }
}

TEST(Trace, GivesSoundCurvesForAnyNoise) {
  for (const std::string settings : {R"(line = "center")", R"(line = "center", min_length = 0, smoothing = 0)",
                                     "min_length = 0", "smoothing = 500"}) {
    TestWorld world(R"([nodes]
fine = { type = "noise", wavelength = 3 }
coarse = { type = "noise", wavelength = 25 }
lines = { type = "trace", mask = "@fine + @coarse > 1", )" +
                    settings + " }");
    const Curves lines = curves_of(world, "lines");
    EXPECT_GT(lines.size(), 3) << settings;
    EXPECT_EQ(find_defect(lines.rows), std::nullopt);
  }
}

}  // namespace
}  // namespace croft::test
