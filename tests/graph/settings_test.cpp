#include <gmock/gmock.h>

#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::StartsWith;

// The node "it" starts on line 20, so its first setting after the type is on line 22.
std::string world_with(const std::string& type, const std::string& settings) {
  return R"(
"$coin" = { primitive = "box" }
"@home" = { primitive = "box" }
[params]
lift = 4
step = [1, 2, 3]
tree = "oak"
[nodes]
grid = { type = "scatter", pattern = "grid", spacing = 50 }
hills = { type = "noise" }
twice = { type = "value", value = "2 * $lift" }
low-hills = { type = "formula", value = "@hills / 2" }
[nodes.it]
type = ")" +
         type + "\"\n" + settings;
}

void expect_refusal(const std::string& type, const std::string& settings, const std::string& remedy, int line = 22) {
  const std::string error = TestWorld(world_with(type, settings)).error();
  EXPECT_THAT(error, AllOf(StartsWith("world.toml:" + std::to_string(line) + R"(: node "it": )"), HasSubstr(remedy)));
  EXPECT_EQ(std::ranges::count(error, '\n'), 0) << error;
}

TEST(Settings, ANumberMayBeAParameterAValueOrAnExpression) {
  for (const auto& [offset, z] : std::vector<std::pair<std::string, double>>{{"[0, 0, 1.5]", 1.5},
                                                                             {R"([0, 0, "$lift"])", 4},
                                                                             {R"([0, 0, "@twice"])", 8},
                                                                             {R"([0, 0, "@twice.value - $lift/4"])", 7},
                                                                             {R"("$step")", 3},
                                                                             {R"("$step * @twice")", 24}}) {
    const Points points = TestWorld(world_with("transform", "points = '@grid'\noffset = " + offset)).points("it");
    EXPECT_EQ(numbers_of(points, Field::z), std::vector(4, z)) << offset;
  }
}

TEST(Settings, ATextMayBeAParameterAndADoubledSignIsItself) {
  for (const auto& [assets, asset] :
       std::vector<std::pair<std::string, std::string>>{{"'$tree'", "oak"},
                                                        {"['$tree']", "oak"},
                                                        {"{ pine = '$lift - 4', oak = '@twice' }", "oak"},
                                                        {"'$$coin'", "$coin"},
                                                        {"'@@home'", "@home"},
                                                        {"{ '$coin' = 1 }", "$coin"}}) {
    const Points points = TestWorld(world_with("spawn", "points = '@grid'\nassets = " + assets)).points("it");
    EXPECT_EQ(points.attributes.find("asset")->text(0), asset) << assets;
  }
}

TEST(Settings, ASeedMayBeAParameter) {
  const auto places = [](const std::string& seed, std::vector<std::string> assignments = {}) {
    TestWorld world(world_with("scatter", "seed = " + seed));
    world.options.parameters = std::move(assignments);
    return numbers_of(world.points("it"), Field::x);
  };
  EXPECT_NE(places("4"), places("5"));
  EXPECT_EQ(places("4.0"), places("4"));
  EXPECT_EQ(places("'$lift'"), places("4"));
  EXPECT_EQ(places("'$lift'", {"lift=5"}), places("5"));
  EXPECT_EQ(places("'$lift'", {"lift=9007199254740993"}), places("9007199254740993"));
  EXPECT_EQ(places("'$tree'"), places("'oak'"));
  expect_refusal("scatter", "seed = 1.5", "a whole number");
  expect_refusal("scatter", "seed = '$lft'", R"(did you mean "lift"?)");
  expect_refusal("scatter", "seed = '@twice'", R"(or one "$parameter")");
  expect_refusal("scatter", "seed = '$lift + 1'", R"(or one "$parameter")");
}

TEST(Settings, AWrongFormOrSizeIsToldWithTheRightOne) {
  expect_refusal("scatter", "density = -1", "give a number from 0 to 10000 per m²");
  expect_refusal("scatter", "density = nan", "give a number from 0 to 10000");
  expect_refusal("scatter", "density = inf", "give a number from 0 to 10000");
  expect_refusal("scatter", "density = '$lift * 1e4'", "is 40000; give a number from 0 to 10000");
  expect_refusal("scatter", "density = true", "it must be a number");
  expect_refusal("scatter", "density = '$tree'", "it must be a number");
  expect_refusal("scatter", "density = '@hills'", "takes one value for the whole world");
  expect_refusal("scatter", "density = '1 / ($lift - 4)'", "division by 0");
  expect_refusal("noise", "octaves = 2.5", "it must be a whole number");
  expect_refusal("noise", "range = [1, 2, 3]", "it must be [low, high], or one number");
  expect_refusal("transform", "offset = 1\npoints = '@grid'", "it must be [x, y, z]");
  expect_refusal("pick", "area = [5, 0, 0, 5]\npoints = '@grid'\ncount = 1", "with west < east");
  expect_refusal("set", "values = 'x'\npoints = '@grid'", R"({ name = "expression", ... })");
  expect_refusal("filter", "where = 'position'\npoints = '@grid'", "it must give a number or a comparison");
  expect_refusal("heightmap", R"(file = "maps\terrain.png")", "write paths with / or in 'single quotes'");
  expect_refusal("slope", "", R"("terrain" is missing; add it, as a wire of)", 20);
}

TEST(Settings, AMisspellingIsToldOnceWithTheNearestName) {
  expect_refusal("scater", "", R"(did you mean "scatter"?)", 21);
  expect_refusal("slope", "terain = '@hills'", R"(did you mean "terrain"?)");
  expect_refusal("slope", "terrain = '@hils'", R"(did you mean "hills"?)");
  expect_refusal("slope", "terrain = '@hills.nose'", R"(did you mean "noise"?)");
  expect_refusal("scatter", "pattern = 'Poison'", R"(did you mean "poisson"?)");
  expect_refusal("scatter", "density = '$lfit'", R"(did you mean "lift"?)");
}

TEST(Wires, WhatIsNoWireIsToldHowToBecomeOne) {
  expect_refusal("slope", "terrain = 'hills'", R"(such as "@hills")");
  expect_refusal("prune", "points = 3", R"(such as "@name")");
  expect_refusal("slope", "terrain = '@grid'", "gives points; wire it to another node");
  expect_refusal("scatter", "mask = ['@hills + 0.2']", "put that in a `formula` node");
  expect_refusal("prune", "points = '@grid > 1'\nmin_distance = 1", "put that in a `filter` node");
}

TEST(Wires, ANameWithAHyphenIsQuotedInAnExpressionAndMayBeInAWire) {
  expect_refusal("formula", "value = '@low-hills'", "write @`low-hills`");
  EXPECT_EQ(TestWorld(world_with("formula", "value = '@`low-hills` * 2 == @hills'")).raster("it").at(7, 9), 1);
  EXPECT_EQ(TestWorld(world_with("slope", "terrain = '@low-hills'")).error(), "no error");
  EXPECT_EQ(TestWorld(world_with("slope", "terrain = '@`low-hills`'")).error(), "no error");
}

TEST(Wires, ACycleIsToldOnceWithAllItsNodes) {
  expect_refusal("formula", "value = '@it + 1'", R"(cycle: "it" reads "it"; remove one of them)");
  expect_refusal("slope", R"(terrain = "@b"
[nodes.b]
type = "noise"
wavelength = "@c"
[nodes.c]
type = "value"
value = "@it"
[nodes.land]
type = "terrain"
height = "@b")",
                 R"(cycle: "it" reads "b" reads "c" reads "it")");
}

TEST(Wires, ANodeMayBeWrittenBeforeThoseItReads) {
  TestWorld world(world_with("formula", "value = '@later + 1'\n[nodes.later]\ntype = 'formula'\nvalue = 2"));
  const Raster raster = world.raster("it");
  EXPECT_THAT(std::vector(raster.row(0).begin(), raster.row(0).end()), Each(3));
}

}  // namespace
}  // namespace croft::test
