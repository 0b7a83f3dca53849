#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <set>

#include "support/test_world.hpp"

// The nodes that make points, choose among them, and turn them into instances.
namespace croft::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::StartsWith;

std::string scatter_with(const std::string& settings) { return "[nodes.crowd]\ntype = 'scatter'\n" + settings + "\n"; }

// The node's own settings start on line 14.
std::string after_crowd(const std::string& type, const std::string& settings) {
  return scatter_with("density = 0.1") + "[nodes.it]\ntype = '" + type + "'\npoints = '@crowd'\n" + settings + "\n";
}

using Placed = std::set<std::tuple<std::uint64_t, double, double, std::string>>;

Placed placed(const Points& points) {
  Placed all;
  const Values* assets = points.attributes.find("asset");
  for (std::size_t row = 0; row < points.size; ++row) {
    all.emplace(points.ids[row], points[Field::x][row], points[Field::y][row],
                assets != nullptr ? assets->text(row) : "");
  }
  return all;
}

double least_gap(const Points& points) {
  const std::vector<double> x = numbers_of(points, Field::x);
  const std::vector<double> y = numbers_of(points, Field::y);
  double least = kInfinity;
  for (std::size_t a = 0; a < x.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      least = std::min(least, std::hypot(x[a] - x[b], y[a] - y[b]));
    }
  }
  return least;
}

TEST(ScatterNode, EveryPatternGivesTheDensityAsked) {
  for (const std::string pattern : {"'random'", "'grid'", "'poisson'", "'poisson'\nmin_distance = 1"}) {
    EXPECT_NEAR(TestWorld(scatter_with("density = 0.25\npattern = " + pattern)).points("crowd").size, 2500, 150)
        << pattern;
    EXPECT_EQ(TestWorld(scatter_with("density = 0\npattern = " + pattern)).points("crowd").size, 0U) << pattern;
  }
}

TEST(ScatterNode, RaisingTheDensityMovesNoPoint) {
  for (const std::string pattern : {"'random'", "'poisson'\nmin_distance = 2"}) {
    const Placed few = placed(TestWorld(scatter_with("density = 0.02\npattern = " + pattern)).points("crowd"));
    const Placed many = placed(TestWorld(scatter_with("density = 0.1\npattern = " + pattern)).points("crowd"));
    EXPECT_GT(few.size(), 100U);
    EXPECT_TRUE(std::ranges::includes(many, few)) << pattern;
  }
}

TEST(ScatterNode, PoissonPacksTightlyAndKeepsItsDistance) {
  const Points points = TestWorld(scatter_with("pattern = 'poisson'\nmin_distance = 3")).points("crowd");
  EXPECT_GE(points.size, 0.6 * 10000 / 9);
  EXPECT_NEAR(least_gap(points), 3.05, 0.05);
}

TEST(ScatterNode, PointsStandUprightOnTheSurfaceWhereTheMaskLetsThem) {
  TestWorld world(scatter_with(R"toml(density = 1
surface = "@ramp"
mask = "@chance"
[nodes.ramp]
type = "formula"
value = "x / 2 - y"
[nodes.chance]
type = "formula"
value = "(x >= 50) * if(y < 50, 0.25, 7)")toml"));
  const Points points = world.points("crowd");
  EXPECT_EQ(points.lying_in({0, 0, 49, 100}).size, 0U);
  EXPECT_NEAR(points.lying_in({50, 0, 100, 48}).size, 600, 90);
  EXPECT_NEAR(points.lying_in({50, 50, 100, 100}).size, 2500, 150);
  EXPECT_THAT(numbers_of(points, Field::qw), Each(1));
  for (std::size_t row = 0; row < points.size; ++row) {
    const Vec3 place = points.position(row);
    ASSERT_NEAR(place.z, place.x / 2 - place.y, 1e-12);
  }
}

TEST(ScatterNode, ASettingThatCannotBeMetOrDoesNothingWarns) {
  for (const auto& [settings, warning] : std::vector<std::pair<std::string, std::string>>{
           {"min_distance = 3", R"(does nothing unless pattern = "poisson")"},
           {"jitter = 1", R"(does nothing unless pattern = "grid")"},
           {"density = 1\npattern = 'grid'\nspacing = 9", "remove one of them"},
           {"density = 1\npattern = 'poisson'\nmin_distance = 9", "fewer than asked"}}) {
    TestWorld world(scatter_with(settings));
    world.points("crowd");
    EXPECT_THAT(world.warnings(), AllOf(StartsWith("world.toml:10:"), HasSubstr(warning)));
  }
}

TEST(FilterNode, SplitsThePointsInTwo) {
  TestWorld world(after_crowd("filter", "where = 'x < 30'"));
  EXPECT_EQ(placed(world.points("it")), placed(world.points("crowd", {0, 0, 30, 100})));
  EXPECT_EQ(placed(world.points("it.rest")), placed(world.points("crowd", {30, 0, 100, 100})));
  EXPECT_EQ(placed(TestWorld(after_crowd("filter", "where = -0.5")).points("it")), placed(world.points("crowd")));
}

TEST(FilterNode, OneExclusionMovesNoOtherTree) {
  const auto forest = [](const std::string& where) {
    return TestWorld(after_crowd("filter", "where = '" + where + "'") + R"([nodes.varied]
type = "transform"
points = "@it"
jitter = [1, 1, 0]
[nodes.trees]
type = "spawn"
points = "@varied"
assets = { pine = 1, oak = 1 })")
        .points("trees");
  };
  const Points all = forest("true");
  const Points fewer = forest("x > 9 or y > 9");
  EXPECT_LT(fewer.size, all.size);
  EXPECT_TRUE(std::ranges::includes(placed(all), placed(fewer)));
  EXPECT_EQ(placed(all.lying_in({10, 0, 100, 100})), placed(fewer.lying_in({10, 0, 100, 100})));
}

TEST(PruneNode, KeepsItsDistanceAndAboutAsManyAsGreedyThinning) {
  TestWorld world(after_crowd("prune", "min_distance = 4"));
  const Points crowd = world.points("crowd", {-20, -20, 120, 120});
  std::vector<Vec2> greedy;
  // The order of ids is a random one.
  for (std::size_t row = 0; row < crowd.size; ++row) {
    const Vec2 place = crowd.position(row).plan();
    if (std::ranges::none_of(greedy, [&](Vec2 other) { return length(other - place) < 4; })) {
      greedy.push_back(place);
    }
  }
  const Points kept = world.points("it");
  EXPECT_GE(least_gap(kept), 4);
  EXPECT_TRUE(std::ranges::includes(placed(crowd), placed(kept)));
  EXPECT_NEAR(kept.size,
              std::ranges::count_if(greedy, [](Vec2 p) { return Region{0, 0, 100, 100}.contains(p.x, p.y); }), 20);
  EXPECT_EQ(TestWorld(after_crowd("prune", "min_distance = 0")).points("it").size, world.points("crowd").size);
}

TEST(PickNode, PicksExactlyThatManyAndMoreKeepsTheFirst) {
  Placed before;
  for (const std::size_t count : {0, 1, 17, 400}) {
    TestWorld world(after_crowd("pick", "count = " + std::to_string(count)));
    const Placed picked = placed(world.points("it", {-50, -50, 150, 150}));
    EXPECT_EQ(picked.size(), count);
    EXPECT_EQ(world.points("it.rest").size, world.points("crowd").size - count);
    EXPECT_TRUE(std::ranges::includes(picked, before));
    before = picked;
  }
}

TEST(PickNode, AnAreaWithTooFewGivesThemAllAndWarns) {
  TestWorld world(after_crowd("pick", "count = 500\narea = [10, 20, 30, 40]"));
  EXPECT_EQ(placed(world.points("it")), placed(world.points("crowd", {10, 20, 30, 40})));
  EXPECT_THAT(world.warnings(), AllOf(StartsWith("world.toml:14:"), HasSubstr("not 500; all are picked")));
}

TEST(SpawnNode, ChoosesByWeightInAnyOrderAndGivesTheAssetsBounds) {
  const Points points = TestWorld(after_crowd("spawn", "assets = { pine = 3, oak = 1 }")).points("it");
  std::map<std::string, double> counts;
  for (std::size_t row = 0; row < points.size; ++row) {
    const std::string& asset = points.attributes.find("asset")->text(row);
    ++counts[asset];
    ASSERT_EQ(points.bounds(row).max.z, asset == "pine" ? 6 : 4);
  }
  EXPECT_NEAR(counts["pine"] / static_cast<double>(points.size), 0.75, 0.05);
  EXPECT_EQ(placed(TestWorld(after_crowd("spawn", "assets = { oak = 1, pine = 3 }")).points("it")), placed(points));
}

std::string spawn_by(const std::string& kind, const std::string& settings) {
  return after_crowd("set", "values = { kind = \"" + kind + "\" }") +
         "[nodes.trees]\ntype = 'spawn'\npoints = '@it'\nby_attribute = 'kind'\n" + settings;
}

TEST(SpawnNode, AnAttributeChoosesAndWeightsFillItsGaps) {
  const Points points = TestWorld(spawn_by("if(x < 50, 'oak', '')", "assets = 'pine'")).points("trees");
  ASSERT_GT(points.size, 0U);
  for (const auto& [id, x, y, asset] : placed(points)) {
    ASSERT_EQ(asset, x < 50 ? "oak" : "pine");
  }
}

TEST(SpawnNode, WhatCannotBePlacedIsAnError) {
  EXPECT_THAT(TestWorld(after_crowd("spawn", "assets = 'pin'")).error(), HasSubstr(R"(did you mean "pine"?)"));
  EXPECT_THAT(TestWorld(after_crowd("spawn", "assets = { oak = 0 }")).error(), HasSubstr("nothing to place"));
  EXPECT_THAT(TestWorld(spawn_by("'oka'", "")).error(), AllOf(StartsWith("world.toml:18:"), HasSubstr(R"("oak"?)")));
  EXPECT_THAT(TestWorld(spawn_by("1", "")).error(), HasSubstr(R"(no string attribute "kind")"));
}

}  // namespace
}  // namespace croft::test
