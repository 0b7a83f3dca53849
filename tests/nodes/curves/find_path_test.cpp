#include <gmock/gmock.h>

#include "croft/algorithms/curves/route.hpp"
#include "croft/algorithms/raster/sampling.hpp"
#include "support/error_text.hpp"
#include "support/plan_shapes.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string path_world(const std::string& settings, const std::string& nodes = "") {
  return "[nodes]\nway = { type = \"find_path\", " + settings + " }\n" + nodes;
}

std::string path_error(const std::string& settings, const std::string& nodes = "") {
  TestWorld world(path_world(settings, nodes));
  return error_text([&] { world.data("way"); });
}

struct PathMeasures {
  Curves curves;
  std::vector<Vec3> places;
  Metres length = 0, radius = kInfinity;
  double grade = 0;

  explicit PathMeasures(TestWorld& world) : curves(std::get<Curves>(world.data("way"))) {
    EXPECT_EQ(find_defect(curves[0]), std::nullopt);
    for (const PathVertex& vertex : curves[0].paths[0].vertices) {
      places.push_back(vertex.position);
    }
    for (std::size_t index = 1; index < places.size(); ++index) {
      const Vec3 in = places[index] - places[index - 1];
      length += croft::length(in.plan());
      grade = std::max(grade, std::abs(in.z) / croft::length(in.plan()));
      if (index + 1 < places.size()) {
        const Vec2 out = (places[index + 1] - places[index]).plan();
        const double turn = std::abs(std::atan2(cross(in.plan(), out), dot(in.plan(), out)));
        radius = std::min(radius, croft::length(in.plan() + out) / (2 * std::sin(turn)));
        EXPECT_LT(turn, 0.3);
      }
    }
  }
};

TEST(FindPath, IsStraightOnLevelGroundInAnyDirection) {
  for (const Vec2 end : {Vec2{90, 10}, Vec2{90, 27}, Vec2{61, 88}, Vec2{10.5, 10.2}}) {
    TestWorld world(path_world("from = [10, 10], to = [" + std::to_string(end.x) + ", " + std::to_string(end.y) + "]"));
    const PathMeasures path(world);
    EXPECT_NEAR(path.length, length(end - Vec2{10, 10}), 1e-9);
    EXPECT_EQ(path.places.back().plan(), end);
  }
}

// Where the cost is 1 / y, the cheapest paths are arcs of circles about the X axis.
TEST(FindPath, FollowsTheGeodesicsOfTheHyperbolicPlane) {
  TestWorld world(path_world(R"~(from = [10, 30], to = [90, 30], cost = "100 / max(y, 1)", min_radius = 2)~"));
  for (const Vec3 place : PathMeasures(world).places) {
    ASSERT_NEAR(length(place.plan() - Vec2{50, 0}), 50, 0.5);
  }
}

TEST(FindPath, ClimbsASteepSlopeBySwitchbacksWithinItsLimits) {
  TestWorld world(path_world(R"(surface = "@hill", from = [50, 5], to = [50, 95], max_grade = 0.1, min_radius = 5)",
                             R"(hill = { type = "formula", value = "0.4 * y" })"));
  const PathMeasures path(world);
  EXPECT_LE(path.grade, 0.1);
  EXPECT_GE(path.radius, 5);
  EXPECT_GE(path.length, 360);
  EXPECT_LT(path.length, 1.25 * 360);
  std::vector<double> off;
  for (const Vec3 place : path.places) {
    off.push_back(std::abs(place.z - 0.4 * place.y));
    ASSERT_TRUE(Region(0, 0, 100, 100).grown(1e-9).contains(place.x, place.y));
  }
  EXPECT_LT(std::max(off.front(), off.back()), 1e-5);
  std::ranges::sort(off);
  EXPECT_LE(off.back(), 2.5);
  // Its hairpins need a little more than the earthwork allowed, which the legs make up.
  EXPECT_LT(off[off.size() / 2], 0.25);
}

TEST(FindPath, StaysOnTheGroundAwayFromItsHairpins) {
  TestWorld world(path_world(R"(surface = "@hill", from = [50, 5], to = [50, 95], max_grade = 0.1, min_radius = 5, )"
                             R"(max_earthwork = 4)",
                             R"(hill = { type = "formula", value = "0.4 * y" })"));
  const PathMeasures path(world);
  EXPECT_LE(path.grade, 0.1);
  const auto on_ground = [](Vec3 place) { return std::abs(place.z - 0.4 * place.y) < 0.01; };
  EXPECT_GT(std::ranges::count_if(path.places, on_ground), path.places.size() / 3);
}

TEST(FindPath, WithNoEarthworksLiesOnRoughGroundAndPassesItsStops) {
  TestWorld world(path_world(R"(surface = "@land", from = [5, 5], via = [[80, 20], [20, 70]], to = [95, 95], )"
                             R"(max_grade = 0.2, min_radius = 4, max_earthwork = 0)",
                             R"(land = { type = "noise", wavelength = 60, range = [0, 9] })"));
  const PathMeasures path(world);
  EXPECT_LE(path.grade, 0.2);
  EXPECT_GE(path.radius, 4);
  const Raster land = world.raster("land", {-2, -2, 103, 103});
  std::vector<Vec2> stops;
  for (const PathVertex& vertex : path.curves[0].paths[0].vertices) {
    ASSERT_NEAR(vertex.position.z, sample(land, std::array{vertex.position.x}, std::array{vertex.position.y})[0], 1e-5);
    if (vertex.control != 0) {
      stops.push_back(vertex.position.plan());
    }
  }
  EXPECT_EQ(stops, (std::vector<Vec2>{{5, 5}, {80, 20}, {20, 70}, {95, 95}}));
}

TEST(FindPath, GoesRoundADiscByItsTangents) {
  TestWorld world(path_world(R"(from = [10, 50], to = [90, 50], blocked = "pow(x - 50, 2) + pow(y - 50, 2) < 400")"));
  const auto round_disc = [](double radius) {
    return 2 * std::sqrt(1600 - radius * radius) + 2 * radius * std::asin(radius / 40);
  };
  const PathMeasures path(world);
  EXPECT_GT(path.length, round_disc(20));
  EXPECT_LT(path.length, round_disc(22));
}

TEST(FindPath, KeepsItsWidthClearOfCurvesAndStartsAtAPoint) {
  TestWorld world(path_world(R"(from_points = "@one", to = [90, 10], avoid = "@wall", width = 6)",
                             R"(wall = { type = "curve", through = [[50, -10], [50, 70]] }
seeds = { type = "scatter" }
one = { type = "pick", points = "@seeds", count = 1, area = [0, 0, 30, 30] })"));
  const PathMeasures path(world);
  const auto wall = std::get<Curves>(world.data("wall"));
  EXPECT_EQ(path.places[0], world.points("one").position(0));
  for (const Vec3 place : path.places) {
    ASSERT_GT(distance_to_lines(wall, place), 3);
  }
}

TEST(FindPath, NamesTheLimitThatIsToBlame) {
  const std::string ends = "area = [0, 0, 40, 40], from = [5, 5], to = [35, 35], ";
  EXPECT_THAT(path_error(ends + R"(blocked = "x == 20")"), HasSubstr("every way is blocked"));
  EXPECT_THAT(path_error(ends + R"(blocked = "x < 31 and y > 9", min_radius = 40)"),
              HasSubstr(R"(every way turns tighter than a "min_radius" of 40 m)"));
  EXPECT_THAT(path_error(ends + R"(surface = "@hill")", R"(hill = { type = "formula", value = "(x > 20) * 30" })"),
              HasSubstr(R"(every way is steeper than a "max_grade" of 0.15)"));
  EXPECT_THAT(path_error(ends + R"(surface = "@hill", min_radius = 30, max_earthwork = 1)",
                         R"(hill = { type = "formula", value = "0.5 * y" })"),
              HasSubstr("needs turns tighter than"));
}

TEST(FindPath, RefusesStopsThatItCannotUse) {
  EXPECT_THAT(path_error("from = [5, 5], to = [500, 5]"), AllOf(HasSubstr("world.toml:9"), HasSubstr("outside")));
  EXPECT_THAT(path_error("from = [5, 5], to = [5, 5]"), HasSubstr("already"));
  EXPECT_THAT(path_error("from = [5], to = [9, 5]"), HasSubstr("it must be [x, y]"));
  EXPECT_THAT(path_error("from = [5, 5]"), HasSubstr(R"(give either "to" or "to_points")"));
  EXPECT_THAT(path_error(R"(from = [5, 5], to = [50, 5], blocked = "x > 40")"), HasSubstr("blocked ground"));
  EXPECT_THAT(path_error("from = [5, 5], to = [9, 5], area = [0, 0, 1e6, 1e6]"), HasSubstr("smaller \"area\""));
}

TEST(FindPath, StopsAtAnyStageWhenCancelled) {
  Raster ones(Window::around({0, 0, 20, 20}, 1));
  for (std::int64_t j = ones.window().south; j < ones.window().north; ++j) {
    std::ranges::fill(ones.row(j), 1.0F);
  }
  for (const int allowed : {0, 1, 5}) {
    int checks = 0;
    const RouteTask task{{0, 0, 20, 20}, ones, ones, {{1, 1}, {19, 19}}, {}, [&] {
                           if (checks++ == allowed) {
                             throw Error("cancelled");
                           }
                         }};
    EXPECT_EQ(error_text([&] { find_route(task); }), "cancelled");
  }
}

}  // namespace
}  // namespace croft::test
