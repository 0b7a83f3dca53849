#include <gmock/gmock.h>

#include "support/raster_measures.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kCone = "'40 - 0.5 * sqrt((x - 50) * (x - 50) + (y - 50) * (y - 50))'";
constexpr Window kHundred{1, 0, 0, 100, 100};

std::string eroding(const std::string& settings, const std::string& land = kCone) {
  return "[nodes.it]\ntype = 'erode'\nterrain = '@land'\nvalley_size = 25\n" + settings +
         "\n[nodes.land]\ntype = 'formula'\nvalue = " + land + "\n";
}

TEST(ErodeNode, OneTwoAndFourCellsASideGiveTheSameBytesOnAnyThreads) {
  for (const std::string spacing : {"1", "2"}) {
    const std::string tables = eroding("area = [5, 5, 95, 95]\nspacing = " + spacing);
    TestWorld whole(tables);
    whole.options.evaluation = {.threads = 1, .tile = 100};
    for (const double tile : {50, 25}) {
      TestWorld tiled(tables);
      tiled.options.evaluation = {.threads = 4, .tile = tile};
      for (const char* output : {"it", "it.flow", "it.wear", "it.deposit"}) {
        EXPECT_EQ(greatest_gap(whole.raster(output), tiled.raster(output), kHundred), 0) << output;
      }
    }
    const Raster corner = TestWorld(tables).raster("it", {50, 50, 75, 75});
    EXPECT_EQ(greatest_gap(whole.raster("it"), corner, corner.window()), 0);
  }
}

TEST(ErodeNode, ALatticeOfManyBandsIsTheSameOnAnyThreads) {
  const std::string tables = eroding("area = [0, 0, 300, 300]", "'9 * sin(x / 17) * cos(y / 23) + x / 20'");
  TestWorld one(tables);
  TestWorld many(tables);
  one.options.evaluation.threads = 1;
  many.options.evaluation.threads = 5;
  EXPECT_EQ(greatest_gap(one.raster("it"), many.raster("it"), kHundred), 0);
}

TEST(ErodeNode, ASmoothConeGetsValleysAndRidgesAndNoPits) {
  TestWorld world(eroding("area = [0, 0, 100, 100]\nfade = 0"));
  const Raster land = world.raster("land");
  const Raster heights = world.raster("it");
  int valleys = 0;
  bool in_valley = false;
  std::vector<double> ring;
  for (int degrees = 0; degrees < 360; degrees += 2) {
    const auto i = std::lround(50 + 30 * std::cos(degrees * M_PI / 180));
    const auto j = std::lround(50 + 30 * std::sin(degrees * M_PI / 180));
    ring.push_back(heights.at(i, j) - land.at(i, j));
  }
  const auto [low, high] = std::ranges::minmax(ring);
  for (const double change : ring) {
    valleys += !in_valley && change < (low + high) / 2 ? 1 : 0;
    in_valley = change < (low + high) / 2;
  }
  EXPECT_GT(high - low, 2);
  EXPECT_GE(valleys, 5);
  const auto pit_depth = [&](auto i, auto j) {
    return -greatest_in({1, i - 1, j - 1, i + 2, j + 2},
                        [&](auto x, auto y) { return x == i && y == j ? -1e9 : heights.at(i, j) - heights.at(x, y); });
  };
  EXPECT_LE(greatest_in(kHundred.grown(-1), pit_depth), 0);
  for (const char* name : {"it.flow", "it.wear", "it.deposit"}) {
    const Raster mask = world.raster(name);
    EXPECT_LE(greatest_in(kHundred, [&](auto i, auto j) { return std::abs(mask.at(i, j) - 0.5); }), 0.5) << name;
    EXPECT_GT(greatest_in(kHundred, [&](auto i, auto j) { return mask.at(i, j); }), 0.05) << name;
  }
}

TEST(ErodeNode, OutsideTheAreaNothingChangesAndTheEdgeHasNoStep) {
  for (const std::string spacing : {"1", "4"}) {
    TestWorld world(eroding("area = [20, 0, 100, 100]\nfade = 15\nspacing = " + spacing));
    EXPECT_EQ(greatest_gap(world.raster("it"), world.raster("land"), {1, 0, 0, 21, 100}), 0);
    EXPECT_LT(greatest_gap(world.raster("it"), world.raster("land"), {1, 21, 0, 22, 100}), 0.05);
    EXPECT_GT(greatest_gap(world.raster("it"), world.raster("land"), kHundred), 1);
    EXPECT_EQ(world.raster("it.wear").at(19, 50), 0);
  }
}

TEST(ErodeNode, WhatIsTurnedOffHardOrUnderTheSeaIsNotWorn) {
  const auto lowering = [](const std::string& settings, const Window& window) {
    TestWorld world(eroding("area = [0, 0, 100, 100]\n" + settings));
    return greatest_in(window, [land = world.raster("land"), it = world.raster("it")](auto i, auto j) {
      return land.at(i, j) - it.at(i, j);
    });
  };
  EXPECT_EQ(lowering("hydraulic = 0\nthermal = 0\ntalus_angle = 10", kHundred), 0);
  EXPECT_EQ(lowering("hydraulic = 0", kHundred), 0) << "the cone is gentler than talus";
  EXPECT_LT(lowering("hardness = 'x < 50'", {1, 0, 0, 50, 100}), 1e-3);
  EXPECT_GT(lowering("hardness = 'x < 50'", {1, 50, 0, 100, 100}), 1);
  EXPECT_EQ(lowering("sea_level = 50", kHundred), 0);
}

TEST(ErodeNode, ThermalErosionLaysTalusUnderACliff) {
  TestWorld world(eroding("area = [-50, -50, 150, 150]\nhydraulic = 0", "'30 * (x > 50)'"));
  const Raster heights = world.raster("it");
  EXPECT_NEAR((heights.at(44, 50) - heights.at(36, 50)) / 8, std::tan(33 * M_PI / 180), 0.1);
  EXPECT_GT(world.raster("it.deposit").at(42, 50), 0.5);
  EXPECT_GT(world.raster("it.wear").at(56, 50), 0.5);
  EXPECT_EQ(heights.at(99, 50), 30);
}

TEST(ErodeNode, ACoarseLatticeKeepsTheFineDetail) {
  const std::string area = "area = [0, 0, 100, 100]\nspacing = 4\nsediment = 0";
  // Averaging leaves nothing of a ripple two samples long, so both are eroded alike.
  const Raster smooth = TestWorld(eroding(area, "'y / 4'")).raster("it");
  const Raster rippled = TestWorld(eroding(area, "'y / 4 + (x - 2 * floor(x / 2) - 0.5) / 4'")).raster("it");
  EXPECT_NEAR(rippled.at(51, 70) - smooth.at(51, 70), 0.125, 0.01);
  EXPECT_NEAR(rippled.at(50, 70) - smooth.at(50, 70), -0.125, 0.01);
}

TEST(ErodeNode, EachClosedCurveIsErodedAloneAndOnlyWhenNeeded) {
  const std::string curves =
      "[nodes.near]\ntype = 'curve'\nclosed = true\nthrough = [[5, 5], [95, 5], [50, 95]]\n"
      // Eroding this one would take minutes.
      "[nodes.far]\ntype = 'curve'\nclosed = true\nthrough = [[1000, 0], [90000, 0], [1000, 90000]]\n";
  TestWorld one(eroding("area = '@near'") + curves);
  const Raster both = TestWorld(eroding("area = ['@far', '@near']") + curves).raster("it");
  EXPECT_EQ(greatest_gap(one.raster("it"), both, kHundred), 0);
  EXPECT_EQ(greatest_gap(one.raster("land"), both, {1, 0, 60, 30, 100}), 0);
  EXPECT_GT(greatest_gap(one.raster("land"), both, kHundred), 1);
}

TEST(ErodeNode, APlainStaysLevelAndAbsurdHeightsAreRefused) {
  TestWorld plain(eroding("area = [0, 0, 100, 100]", "'7'"));
  EXPECT_EQ(greatest_gap(plain.raster("it"), plain.raster("land"), kHundred), 0);
  TestWorld absurd(eroding("area = [0, 0, 99, 99]", "'3e38 * (x > 9)'") +
                   "[nodes.out]\ntype = 'terrain'\nheight = '@it'");
  EXPECT_THAT(absurd.error(), StartsWith(R"(world.toml:8: node "it": "terrain" is 3e+38 at [10, 0])"));
}

TEST(ErodeNode, AMissingOrAbsurdAreaIsRefusedAndATinyOneIsNot) {
  const auto error = [](const std::string& settings) {
    return TestWorld(eroding(settings) + "[nodes.out]\ntype = 'terrain'\nheight = '@it'").error();
  };
  EXPECT_THAT(error(""), StartsWith(R"(world.toml:8: node "it": "area" is missing; add it)"));
  EXPECT_THAT(error("area = [0, 0, 1e8, 1e8]"), HasSubstr(R"(give a smaller "area")"));
  EXPECT_THAT(error("area = [0, 0, 9000, 9000]\nspacing = 1"), HasSubstr(R"(:13: node "it": it would work on)"));
  for (const char* tiny :
       {"area = [3.2, 3.2, 3.4, 3.4]", "area = [0, 0, 90, 1]", "area = [0, 0, 9, 9]\nspacing = 64"}) {
    EXPECT_EQ(error(tiny), "no error");
  }
}

}  // namespace
}  // namespace croft::test
