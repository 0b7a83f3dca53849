#include <gmock/gmock.h>

#include <cmath>

#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<float> samples_of(const Raster& raster) {
  std::vector<float> samples;
  for (std::int64_t j = raster.window().south; j < raster.window().north; ++j) {
    samples.insert(samples.end(), raster.row(j).begin(), raster.row(j).end());
  }
  return samples;
}

TEST(BlurNode, OneFourAndSixteenCellsGiveTheSameBytes) {
  for (const std::string sigma : {"1.5", "9"}) {
    const auto in_cells_of = [&](Metres side) {
      TestWorld world(
          "[nodes]\ngrain = { type = 'noise', wavelength = 5 }\n"
          "it = { type = 'blur', mask = '@grain', sigma = " +
          sigma + " }");
      world.options.evaluation.tile = side;
      return samples_of(world.raster("it"));
    };
    EXPECT_EQ(in_cells_of(50), in_cells_of(100));
    EXPECT_EQ(in_cells_of(25), in_cells_of(100));
  }
}

TEST(MorphologyNodes, CloseFillsNarrowGapsAndOpenRemovesThinStrips) {
  TestWorld world(R"toml([nodes]
strips = { type = "formula", value = "x < 20 or (x >= 26 and x < 40) or (x >= 47 and x < 53) or (x >= 70 and x < 77)" }
closed = { type = "close", mask = "@strips", radius = 3 }
opened = { type = "open", mask = "@strips", radius = 3 })toml");
  const Raster closed = world.raster("closed");
  const Raster opened = world.raster("opened");
  for (int i = 0; i < 100; ++i) {
    EXPECT_EQ(closed.at(i, 50), i < 40 || (i >= 47 && i < 53) || (i >= 70 && i < 77)) << i;
    EXPECT_EQ(opened.at(i, 50), i < 20 || (i >= 26 && i < 40) || (i >= 70 && i < 77)) << i;
  }
}

TEST(MorphologyNodes, TheRimIsIncludedAtASpacingThatRounds) {
  TestWorld world("");
  world.write("world.toml", R"(format = 1
world = { bounds = [-1, -1, 1, 1], spacing = 0.1 }
[nodes]
grown = { type = "grow", mask = "abs(x) + abs(y) < 0.01", radius = 0.3 }
far = { type = "distance_field", mask = "abs(x) + abs(y) < 0.01", max_distance = 0.7 })");
  EXPECT_EQ(std::ranges::count(samples_of(world.raster("grown")), 1), 29);
  EXPECT_FLOAT_EQ(world.raster("far").at(3, -4), 0.5);
  EXPECT_EQ(world.raster("far").at(5, 5), 0.7F);
}

TEST(MorphologyNodes, AnAbsurdRadiusIsToldAtItsLine) {
  EXPECT_THAT(TestWorld("[nodes.it]\ntype = 'close'\nmask = 1\nradius = 9000").error(),
              AllOf(StartsWith("world.toml:11:"), HasSubstr("the most is 8000 m")));
}

}  // namespace
}  // namespace croft::test
