#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <set>

#include "support/test_world.hpp"

// The nodes that change points and keep them all.
namespace croft::test {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::Each;
using testing::HasSubstr;
using testing::StartsWith;

constexpr double kDegree = std::numbers::pi / 180;

// 625 points on whole metres, on ground that rises eastwards at 45°. The node's own settings start on line 14.
std::string after_grid(const std::string& type, const std::string& settings) {
  return R"([nodes]
ramp = { type = "formula", value = "x" }
grid = { type = "scatter", pattern = "grid", spacing = 4, surface = "@ramp" }
[nodes.it]
points = "@grid"
type = ")" +
         type + "\"\n" + settings;
}

template <class Measure>
std::vector<double> measured(const Points& points, const Measure& measure) {
  std::vector<double> values(points.size);
  for (std::size_t row = 0; row < points.size; ++row) {
    values[row] = measure(row);
  }
  return values;
}

void expect_spread_over(const std::vector<double>& values, double low, double high) {
  ASSERT_EQ(values.size(), 625U);
  const double slack = (high - low) / 100;
  EXPECT_NEAR(std::ranges::min(values), low + slack, slack);
  EXPECT_NEAR(std::ranges::max(values), high - slack, slack);
  EXPECT_NEAR(std::ranges::count_if(values, [&](double value) { return value < (low + high) / 2; }), 312, 50);
}

TEST(SetNode, EveryExpressionReadsThePointsAsTheyCameIn) {
  TestWorld world(after_grid("set", "values = { x = 'x + 1', z = 'y', old = 'x + z', position = 'position * 1' }"));
  const Points before = world.points("grid");
  const Points after = world.points("it");
  ASSERT_EQ(ids_of(after), ids_of(before));
  for (std::size_t row = 0; row < after.size; ++row) {
    const Vec3 was = before.position(row);
    ASSERT_EQ(after.position(row), (Vec3{was.x + 1, was.y, was.y}));
    ASSERT_EQ(after.attributes.find("old")->parts[0][row], was.x + was.z);
  }
}

TEST(SetNode, ANumberSpreadsOverAVectorAndDensityStaysWithinOne) {
  const Points points =
      TestWorld(after_grid("set", "values = { scale = 2, sz = 3, color = [0.5, 0, 'x > 0'], density = 'x - 50' }"))
          .points("it");
  for (std::size_t row = 0; row < points.size; ++row) {
    ASSERT_EQ(points.scale(row), (Vec3{2, 2, 3}));
    ASSERT_EQ(points.vector(Field::red, row), (Vec3{0.5, 0, 1}));
    ASSERT_EQ(points[Field::density][row], points[Field::x][row] > 50 ? 1 : 0);
  }
}

TEST(SetNode, PointsWithOneSeedDrawAlike) {
  TestWorld world(after_grid("set", R"toml(values = { seed = "1 + (x > 50)" }
[nodes.drawn]
type = "set"
points = "@it"
values = { v = "random()" })toml"));
  const std::vector<double> drawn = numbers_of(world.points("drawn"), "v");
  EXPECT_EQ(std::set(drawn.begin(), drawn.end()).size(), 2U);
}

TEST(SetNode, WhatCannotBeWrittenIsAnErrorWithARemedy) {
  const std::string spawn = "\n[nodes.trees]\ntype = 'spawn'\npoints = '@it'\nassets = 'oak'";
  for (const auto& [settings, remedy] : std::vector<std::pair<std::string, std::string>>{
           {"values = { id = 1 }", "use another name"},
           {"values = { position = 1 }", "is built in as a vector"},
           {"values = { z = 1e30 }", "guard it with clamp()"},
           {"max_spill = 2\nvalues = { x = 'x + 4.5' }", "set max_spill = 5 or more"},
           {"max_spill = 2\nvalues = { x = 1e30 }", "correct the expression"}}) {
    EXPECT_THAT(TestWorld(after_grid("set", settings + spawn)).error(),
                AllOf(StartsWith("world.toml:14:"), HasSubstr(remedy)));
  }
}

TEST(TransformNode, OffsetMovesAllAndJitterEachItsOwnWay) {
  TestWorld world(after_grid("transform", "offset = [0.5, -0.25, 7]\njitter = [1, 0, 2]\nyaw = 90"));
  const Points before = world.points("grid");
  const Points after = world.points("it");
  ASSERT_EQ(ids_of(after), ids_of(before));
  const auto move = [&](std::size_t row) { return after.position(row) - before.position(row); };
  expect_spread_over(measured(after, [&](std::size_t row) { return move(row).x; }), -0.5, 1.5);
  expect_spread_over(measured(after, [&](std::size_t row) { return move(row).z; }), 5, 9);
  EXPECT_THAT(measured(after, [&](std::size_t row) { return move(row).y; }), Each(-0.25));
}

TEST(TransformNode, YawIsCounterClockwiseAndScaleIsUniform) {
  const Points points = TestWorld(after_grid("transform", "yaw = [10, 80]\nscale = [2, 3]")).points("it");
  const auto yaw = [&](std::size_t row) {
    const Vec3 forward = rotate(points.rotation(row), {1, 0, 0});
    return std::atan2(forward.y, forward.x) / kDegree;
  };
  expect_spread_over(measured(points, yaw), 10, 80);
  expect_spread_over(numbers_of(points, Field::sx), 2, 3);
  EXPECT_EQ(numbers_of(points, Field::sy), numbers_of(points, Field::sx));
  EXPECT_EQ(numbers_of(points, Field::sz), numbers_of(points, Field::sx));
}

TEST(TransformNode, TiltLeansByItsAngleInAnyDirection) {
  const Points points = TestWorld(after_grid("transform", "tilt = [5, 25]\nyaw = [0, 360]")).points("it");
  const auto up = [&](std::size_t row) { return rotate(points.rotation(row), {0, 0, 1}); };
  expect_spread_over(measured(points, [&](std::size_t row) { return std::acos(up(row).z) / kDegree; }), 5, 25);
  expect_spread_over(measured(points, [&](std::size_t row) { return std::atan2(up(row).y, up(row).x) / kDegree; }),
                     -180, 180);
}

TEST(TransformNode, AlignLeansByAShareOfTheGroundsAngle) {
  for (const auto& [settings, degrees] : std::vector<std::pair<std::string, double>>{
           {"align = 1", -45},
           {"align = 0.2\nyaw = [0, 360]", -9},
           {"align = 1\nsurface = '@other'\n[nodes.other]\ntype = 'formula'\nvalue = '-x'", 45}}) {
    const Points points = TestWorld(after_grid("transform", settings)).points("it");
    const Vec3 up{std::sin(degrees * kDegree), 0, std::cos(degrees * kDegree)};
    const auto error = [&](std::size_t row) { return length(rotate(points.rotation(row), {0, 0, 1}) - up); };
    EXPECT_THAT(measured(points, error), Each(DoubleNear(0, 1e-9))) << settings;
  }
}

TEST(PointNoiseNode, GivesWhatTheNoiseNodeGivesAtThatPlace) {
  const std::string noise = "wavelength = 23\noctaves = 3\nseed = 5\n";
  TestWorld world(after_grid("point_noise", noise + "[nodes.field]\ntype = 'noise'\n" + noise));
  const Points points = world.points("it");
  const Raster field = world.raster("field");
  ASSERT_EQ(points.size, 625U);
  for (std::size_t row = 0; row < points.size; ++row) {
    const Vec3 place = points.position(row);
    ASSERT_NEAR(points[Field::density][row], field.at(std::lround(place.x), std::lround(place.y)), 1e-5);
  }
}

TEST(ValueNode, CarriesAnyTypeIntoAnExpression) {
  TestWorld world(after_grid("set", R"toml(values = { a = "@wind.y + @half", b = "@kind", c = "@luck" }
[nodes.half]
type = "value"
value = 0.5
[nodes.wind]
type = "value"
value = "[1, 2, 3] * @half"
[nodes.kind]
type = "value"
value = "if(@half < 1, 'oak', 'pine')"
[nodes.luck]
type = "value"
value = "random(3, 4)")toml"));
  const Points points = world.points("it");
  EXPECT_THAT(numbers_of(points, "a"), Each(1.5));
  EXPECT_EQ(points.attributes.find("b")->text(0), "oak");
  EXPECT_THAT(numbers_of(points, "c"), Each(AllOf(DoubleNear(3.5, 0.5), numbers_of(points, "c")[0])));
}

}  // namespace
}  // namespace croft::test
