#include <fmt/core.h>

#include "croft/output/navigation/walkability.hpp"
#include "support/factory_checks.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string factory(const std::string& settings = "", const std::string& more = "") {
  return "[nodes]\n" + more + "\n[nodes.works]\ntype = \"factory\"\n" + settings;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

class FactorySeeds : public testing::TestWithParam<int> {};

TEST_P(FactorySeeds, AreSoundWalkableAndInBalance) {
  std::vector<double> own;
  std::vector<double> random;
  for (int seed = GetParam(); seed < GetParam() + 50; ++seed) {
    SCOPED_TRACE(seed);
    TestWorld world(factory() + "[navigation]\nresolution = 0.3");
    world.options.seed = seed;
    const FactoryChecks checks(world.world());
    checks.expect_one_floor();
    checks.expect_lines_reach_the_hub(7);
    checks.expect_no_overlap_or_overhang();
    EXPECT_EQ(checks.points("props").size, 120U);
    const Walkability walking = check_walkability(world.world(), world.world().settings().bounds);
    EXPECT_GE(walking.waypoints, 2U);
    EXPECT_EQ(walking.waypoints, checks.points("zones").size);
    for (const WalkingFault& fault : walking.faults) {
      ADD_FAILURE() << fault.problem.message;
    }
    std::tie(own.emplace_back(), random.emplace_back()) = checks.imbalances(seed);
  }
  fmt::print("The median imbalance is {:.3g}, and at random {:.3g}.\n", median(own), median(random));
  EXPECT_LE(median(own), median(random) / 5);
}

INSTANTIATE_TEST_SUITE_P(TwoHundred, FactorySeeds, testing::Values(1, 51, 101, 151));

TEST(Factory, AnImpossibleRequestNamesTheLimit) {
  const auto blames = [](const std::string& settings, const char* key) {
    EXPECT_THAT(TestWorld(factory(settings)).error(), AllOf(HasSubstr("world.toml:"), HasSubstr(key))) << settings;
  };
  blames("rounds = 200", R"(lower "rounds")");
  blames("lines = 100", R"(lower "lines" or "spacing")");
  blames("lines = 30\nmain_lines = 30\nspacing = 2", R"(lower "main_lines")");
  blames("props = 50000", R"(lower "count")");
  blames("piles = { tank = 1 }", R"(no name in "assets" starts with "barrel")");
}

TEST(Factory, ARegionLaysOutOnlyTheAreasThatItTouches) {
  // The second is too small for a factory, so laying it out is an error.
  const auto plots = [](int side) {
    return fmt::format(
        R"(west = {{ type = "curve", through = [[0, 0, 5], [100, 0, 5], [100, 100, 5], [0, 100, 5]], closed = true }}
east = {{ type = "curve", through = [[300, 0], [{0}, 0], [{0}, {1}], [300, {1}]], closed = true }})",
        300 + side, side);
  };
  const auto build = [&](int side, const Region& region) {
    TestWorld world(factory(R"(area = ["@west", "@east"])", plots(side)));
    return world.world().build({.region = region});
  };
  const BuildTotals alone = build(100, {-10, -10, 110, 110});
  EXPECT_GT(alone.instances, 200U);
  EXPECT_GT(alone.mesh_faces, 100U);
  EXPECT_EQ(build(20, {-10, -10, 110, 110}).digest, alone.digest);
  EXPECT_THAT([&] { build(20, {-10, -10, 410, 110}); },
              testing::ThrowsMessage<Error>(HasSubstr("in the area at 310, 10")));
  BuildTotals parts = alone;
  parts += build(100, {110, -10, 350, 110});
  parts += build(100, {350, -10, 410, 110});
  EXPECT_EQ(parts.digest, build(100, {-10, -10, 410, 110}).digest);

  TestWorld both(factory(R"(area = ["@west", "@east"])", plots(100)));
  EXPECT_EQ(both.points("works.props", {0, 0, 100, 100}).position(0).z, 5);
}

TEST(Factory, APaintedMaskShapesTheFloor) {
  TestWorld world(
      factory("mask = \"@allowed\"\nrounds = 3", R"(allowed = { type = "formula", value = "y > 22 and y < 78" })"));
  const Points tiles = world.points("works.floor");
  ASSERT_GT(tiles.size, 2U);
  for (std::size_t row = 0; row < tiles.size; ++row) {
    EXPECT_LE(std::abs(tiles.position(row).y - 50) + tiles.bounds(row).max.y, 28);
  }
}

TEST(Factory, TheHubKeepsToTheMaskAndOffWhatIsPlaced) {
  for (int seed = 1; seed <= 20; ++seed) {
    TestWorld world(factory("mask = \"@east\"\nplaced = \"@statue\"", R"(east = { type = "formula", value = "x > 50" }
statue = { type = "points", at = [[62, 50, 0]] })"));
    world.options.seed = seed;
    const Vec3 hub = world.points("works/middle").position(0);
    EXPECT_GE(hub.x - 8, 50);
    EXPECT_GT(std::max(std::abs(hub.x - 62), std::abs(hub.y - 50)), 6);
  }
}

TEST(Factory, AreasMayShareAnEdgeButNotOverlap) {
  const auto error_from = [](int west) {
    return TestWorld(fmt::format(R"([nodes]
one = {{ type = "curve", through = [[0, 0], [50, 0], [50, 50], [0, 50]], closed = true }}
other = {{ type = "curve", through = [[{0}, 0], [99, 0], [99, 50], [{0}, 50]], closed = true }}
hubs = {{ type = "hub", area = ["@one", "@other"] }}
built = {{ type = "spawn", points = "@hubs", assets = "oak" }})",
                                 west))
        .error();
  };
  EXPECT_EQ(error_from(50), "no error");
  EXPECT_THAT(error_from(40), HasSubstr("two of its areas overlap, near 45, 25"));
}

TEST(ConveyorsNode, AHubMayBeSmallerThanACell) {
  TestWorld world(R"([nodes]
yard = { type = "curve", through = [[0, 0], [30, 0], [30, 30], [0, 30]], closed = true }
well = { type = "points", at = [[15, 15, 0]] }
paths = { type = "conveyors", floor = "@yard", hub = "@well", lines = 3, main_lines = 2 })");
  EXPECT_EQ(world.points("paths.ends").size, 3U);
}

TEST(BalanceNode, WhatIsThereAlreadyIsAnsweredOnTheOtherSide) {
  TestWorld world(R"([nodes]
statue = { type = "points", at = [{ at = [80, 50, 0], asset = "oak" }] }
sites = { type = "scatter", pattern = "grid", spacing = 1 }
answer = { type = "balance", candidates = "@sites", among = "@statue", assets = { oak = 1 }, count = 1 })");
  const Points answer = world.points("answer");
  ASSERT_EQ(answer.size, 1U);
  EXPECT_LT(length(answer.position(0).plan() - Vec2{20, 50}), 1);
}

TEST(PackCircles, TheLargestGoesFirstAndNoneOverhangs) {
  TestWorld world(R"toml([nodes]
some = { type = "points", at = [[20, 20, 0], [21, 20, 0], [40, 20, 0], [49.9, 30, 0]] }
named = { type = "set", points = "@some", values = { asset = "'oak'", scale = "vector(1, 1, 1) * if(x == 21, 2, 1)" } }
yard = { type = "curve", through = [[0, 0], [50, 0], [50, 50], [0, 50]], closed = true }
packed = { type = "pack_circles", points = "@named", floor = "@yard" })toml");
  EXPECT_THAT(numbers_of(world.points("packed"), Field::x), testing::UnorderedElementsAre(21, 40));
  EXPECT_THAT(numbers_of(world.points("packed.rest"), Field::x), testing::UnorderedElementsAre(20, 49.9));
}

TEST(HeatMap, HoldsAllOfTheMass) {
  TestWorld world(R"([nodes]
some = { type = "points", at = [[20, 20, 0], [24.5, 20, 0]] }
heat = { type = "heat_map", points = "@some", mass = "x", radius = 10 })");
  const Raster heat = world.raster("heat");
  double sum = 0;
  for (int at = 0; at < 2500; ++at) {
    sum += heat.at(at % 50, at / 50);
  }
  EXPECT_NEAR(sum, 44.5, 0.01);
  EXPECT_EQ(heat.at(20, 30), 0);
}

}  // namespace
}  // namespace croft::test
