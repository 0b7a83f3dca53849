#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "support/test_world.hpp"

// The nodes that look at what is around each point.
namespace croft::test {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::HasSubstr;

constexpr Region kAround{-30, -30, 130, 130};

// The node "it" has these settings besides its points.
std::string meadow(const std::string& type, const std::string& settings) {
  return R"toml([nodes]
ground = { type = "formula", value = "x / 4 + 3 * sin(y / 9)" }
grass = { type = "scatter", surface = "@ground", density = 0.03 }
sites = { type = "scatter", surface = "@ground", density = 0.004 }
trees = { type = "set", points = "@sites", values = { age = "random(1, 90)" } }
lane = { type = "curve", through = [{ at = [-50, 40, 5], wear = 0.0 }, { at = [150, 40, 5], wear = 2.0 }], attributes = { speed = 30 } }
block = { type = "box", center = [50, 50, 10], size = [20, 40, 10] }
[nodes.it]
points = "@grass"
type = ")toml" +
         type + "\"\n" + settings + "\n";
}

std::size_t nearest_row(const Points& targets, Vec3 place) {
  std::size_t best = 0;
  for (std::size_t row = 0; row < targets.size; ++row) {
    best = length(targets.position(row) - place) < length(targets.position(best) - place) ? row : best;
  }
  return best;
}

template <class Truth>
void expect_distances(const std::string& settings, const Truth& truth) {
  const Points points = TestWorld(meadow("distance", "max_distance = 12\nattribute = 'gap'\n" + settings)).points("it");
  const std::vector<double> gaps = numbers_of(points, "gap");
  ASSERT_GT(points.size, 200U);
  for (std::size_t row = 0; row < points.size; ++row) {
    ASSERT_NEAR(gaps[row], std::min(truth(points.position(row)), 12.0), 1e-9) << settings;
  }
}

Vec3 outside_block(Vec3 p) { return {std::abs(p.x - 50) - 10, std::abs(p.y - 50) - 20, std::abs(p.z - 10) - 5}; }

TEST(DistanceNode, MeasuresToPointsInSpaceAndInPlan) {
  const Points trees = TestWorld(meadow("filter", "where = 1")).points("trees", kAround);
  expect_distances("to = '@trees'", [&](Vec3 p) { return length(trees.position(nearest_row(trees, p)) - p); });
  Points flat = trees;
  flat[Field::z] = 0.0;
  expect_distances("to = '@trees'\nplan = true",
                   [&](Vec3 p) { return length(flat.position(nearest_row(flat, {p.x, p.y, 0})).plan() - p.plan()); });
}

TEST(DistanceNode, MeasuresToCurvesAndMeshes) {
  expect_distances("to = '@lane'", [](Vec3 p) { return std::hypot(p.y - 40, p.z - 5); });
  expect_distances("to = '@lane'\nplan = true", [](Vec3 p) { return std::abs(p.y - 40); });
  expect_distances("to = '@block'", [](Vec3 p) {
    const Vec3 out = outside_block(p);
    const double most = std::max({out.x, out.y, out.z});
    return most < 0 ? -most : std::hypot(std::max(out.x, 0.0), std::max(out.y, 0.0), std::max(out.z, 0.0));
  });
  expect_distances("to = '@block'\nplan = true", [](Vec3 p) {
    return std::hypot(std::max(outside_block(p).x, 0.0), std::max(outside_block(p).y, 0.0));
  });
}

TEST(DistanceNode, FindsAPointItselfUnlessToldToSkipIt) {
  expect_distances("to = '@grass'", [](Vec3 /*place*/) { return 0.0; });
  const Points grass = TestWorld(meadow("filter", "where = 1")).points("grass", kAround);
  expect_distances("to = '@grass'\nskip_self = true", [&](Vec3 p) {
    double least = kInfinity;
    for (std::size_t row = 0; row < grass.size; ++row) {
      least = grass.position(row) == p ? least : std::min(least, length(grass.position(row) - p));
    }
    return least;
  });
}

TEST(NearestNode, TakesValuesFromTheNearestPoint) {
  TestWorld world(meadow("nearest", "to = '@trees'\nmax_distance = 8\nvalues = { age = 'age', level = '@ground' }"));
  const Points trees = world.points("trees", kAround);
  const Points found = world.points("it");
  const Points rest = world.points("it.rest");
  ASSERT_GT(std::min(found.size, rest.size), 50U);
  EXPECT_EQ(found.size + rest.size, world.points("grass").size);
  for (std::size_t row = 0; row < found.size; ++row) {
    const std::size_t tree = nearest_row(trees, found.position(row));
    EXPECT_EQ(found.attributes.find("age")->parts[0][row], trees.attributes.find("age")->parts[0][tree]);
    EXPECT_EQ(found.attributes.find("level")->parts[0][row], trees[Field::z][tree]);
  }
  for (std::size_t row = 0; row < rest.size; ++row) {
    EXPECT_GT(length(trees.position(nearest_row(trees, rest.position(row))) - rest.position(row)), 8);
  }
}

TEST(NearestNode, SnapsToACurveAndReadsAlongIt) {
  TestWorld world(meadow("nearest",
                         "to = '@lane'\nmax_distance = 9\nplan = true\nsnap = true\n"
                         "values = { error = 'wear - (x + 50) / 100', limit = 'speed' }"));
  const Points points = world.points("it");
  ASSERT_GT(points.size, 30U);
  EXPECT_THAT(numbers_of(points, Field::y), Each(40));
  EXPECT_THAT(numbers_of(points, Field::z), Each(5));
  EXPECT_THAT(numbers_of(points, "limit"), Each(30));
  EXPECT_THAT(numbers_of(points, "error"), Each(DoubleNear(0, 1e-9)));
}

TEST(NeighborsNode, CountsAndAveragesAsBruteForceDoes) {
  for (const std::string among : {"grass", "trees"}) {
    const std::string settings = among == "grass" ? "radius = 9\n" : "radius = 9\namong = '@trees'\n";
    TestWorld world(meadow("neighbors", settings + "averages = { level = '@ground' }"));
    const Points others = world.points(among, kAround);
    const Points points = world.points("it");
    const std::vector<double> counts = numbers_of(points, "neighbors");
    const std::vector<double> levels = numbers_of(points, "level");
    for (std::size_t row = 0; row < points.size; row += 3) {
      double count = 0;
      double sum = 0;
      for (std::size_t other = 0; other < others.size; ++other) {
        if (others.ids[other] != points.ids[row] && length(others.position(other) - points.position(row)) <= 9) {
          count += 1;
          sum += others[Field::z][other];
        }
      }
      EXPECT_EQ(counts[row], count);
      EXPECT_EQ(levels[row], count > 0 ? sum / count : 0);
    }
    EXPECT_EQ(numbers_of(TestWorld(meadow("neighbors", settings)).points("it"), "neighbors"), counts);
  }
}

template <class Way>
void expect_facing(const std::string& settings, const Way& way) {
  const Points points = TestWorld(meadow("look_at", settings)).points("it");
  for (std::size_t row = 0; row < points.size; ++row) {
    const Quat rotation = points.rotation(row);
    ASSERT_LT(length(rotate(rotation, {1, 0, 0}) - normalized(way(points.position(row)))), 1e-9) << settings;
    ASSERT_NEAR(rotate(rotation, {0, 1, 0}).z, 0, 1e-9);
    ASSERT_GT(rotate(rotation, {0, 0, 1}).z, 0);
  }
}

TEST(LookAtNode, TurnsXTowardsAPlaceOrTheNearestThing) {
  expect_facing("at = [20, 30, 70]", [](Vec3 p) { return Vec3{20 - p.x, 30 - p.y, 0}; });
  expect_facing("at = [20, 30, 70]\nupright = false", [](Vec3 p) { return Vec3{20, 30, 70} - p; });
  expect_facing("at = 'position'", [](Vec3 /*place*/) { return Vec3{1, 0, 0}; });
  expect_facing("to = '@lane'\nplan = true\nmax_distance = 10",
                [](Vec3 p) { return std::abs(p.y - 40) > 10 ? Vec3{1, 0, 0} : Vec3{0, 40 - p.y, 0}; });
  expect_facing("to = '@well'\n[nodes.well]\ntype = 'points'\nat = [[900, 0, 0]]",
                [](Vec3 p) { return Vec3{900 - p.x, -p.y, 0}; });
}

TEST(RelaxNode, SpreadsPointsAndKeepsThemOnTheGround) {
  TestWorld world(meadow("relax", R"(spacing = 5
rounds = 8
[nodes.before]
type = "neighbors"
points = "@grass"
radius = 3
[nodes.after]
type = "neighbors"
points = "@it"
radius = 3
[nodes.checked]
type = "set"
points = "@it"
values = { above = "z - @ground" })"));
  const auto crowded = [&](const char* node) {
    return std::ranges::count_if(numbers_of(world.points(node), "neighbors"), [](double count) { return count > 0; });
  };
  EXPECT_GT(crowded("before"), 100);
  EXPECT_LT(crowded("after"), 10);
  EXPECT_THAT(numbers_of(world.points("checked"), "above"), Each(0));
}

TEST(RelaxNode, PartsPointsOnOneSpot) {
  const Points points = TestWorld(R"([nodes]
twins = { type = "points", at = [{ at = [9, 9, 0], name = "a" }, { at = [9, 9, 0], name = "b" }] }
it = { type = "relax", points = "@twins", spacing = 2 })")
                            .points("it");
  EXPECT_NEAR(length(points.position(0) - points.position(1)), 2, 1e-6);
}

TEST(NeighbourNodes, SayWhatIsWrong) {
  const auto error = [](const std::string& type, const std::string& settings) {
    return TestWorld(meadow(type, settings) + "[nodes.out]\ntype = 'spawn'\npoints = '@it'\nassets = { oak = 1 }")
        .error();
  };
  EXPECT_THAT(error("look_at", ""), HasSubstr(R"(either "at")"));
  EXPECT_THAT(error("look_at", "at = 3"), HasSubstr("must give a place"));
  EXPECT_THAT(error("look_at", "to = '@trees'"), HasSubstr(R"(set "max_distance")"));
  EXPECT_THAT(error("distance", "to = '@trees'\nmax_distance = 1\nattribute = 'x'"), HasSubstr("cannot be the name"));
  EXPECT_THAT(error("neighbors", "radius = 1\naverages = { a = \"'oak'\" }"), HasSubstr("has no average"));
  EXPECT_THAT(error("nearest", "to = '@trees'\nmax_distance = 1\nvalues = { a = 'agee' }"), HasSubstr(R"("age")"));
}

}  // namespace
}  // namespace croft::test
