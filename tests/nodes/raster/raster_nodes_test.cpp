#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <set>

#include "croft/formats/png_writer.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

// Its north row is 10, 20, 30, and its south row 0, 100, 255.
Raster heightmap_with(const std::string& settings) {
  TestWorld world("[nodes.it]\ntype = 'heightmap'\nfile = 'maps/six.png'\n" + settings);
  world.write("maps/six.png", encode_png({3, 2, {{10}, {20}, {30}, {0}, {100}, {255}}}));
  return world.raster("it");
}

TEST(HeightmapNode, TheFirstRowIsNorthAndTheEdgeRepeats) {
  const Raster heights = heightmap_with("");
  EXPECT_EQ(heights.at(0, 0), 0);
  EXPECT_EQ(heights.at(1, 0), 100);
  EXPECT_EQ(heights.at(0, 1), 10);
  EXPECT_EQ(heights.at(99, 0), 255);
  EXPECT_EQ(heights.at(99, 99), 30);
}

TEST(HeightmapNode, OriginSpacingAndHeightPlaceIt) {
  const Raster heights = heightmap_with("origin = [20, 30]\nspacing = [10, 4]\nheight = [-5, 505]");
  EXPECT_EQ(heights.at(0, 0), -5);
  EXPECT_EQ(heights.at(40, 30), 505);
  EXPECT_EQ(heights.at(30, 34), 35);
  EXPECT_EQ(heights.at(25, 32), -5 + 2 * (0 + 100 + 10 + 20) / 4.0);
}

TEST(HeightmapNode, BicubicPassesThroughTheSamplesAndCurvesBetweenThem) {
  const Raster heights = heightmap_with("spacing = 10\ninterpolation = 'bicubic'");
  EXPECT_EQ(heights.at(10, 0), 100);
  EXPECT_FLOAT_EQ(heights.at(5, 0), (9 * 100 - 255) / 16.0);
}

TEST(HeightmapNode, AMissingOrCutFileIsToldAtItsLine) {
  const std::string tables = "[nodes.it]\ntype = 'heightmap'\nfile = 'a.png'";
  EXPECT_THAT(TestWorld(tables).error(), StartsWith(R"(world.toml:10: node "it": a.png: there is no such file)"));
  TestWorld cut(tables);
  cut.write("a.png", encode_png(Image::blank(9, 9)).substr(0, 45));
  EXPECT_THAT(cut.error(), StartsWith(R"(world.toml:10: node "it": a.png: )"));
}

TEST(FormulaNode, ComputesInDoubleAtEachSample) {
  TestWorld world(R"([nodes]
a = { type = "formula", value = "(x - 1e7) * 0.25" }
it = { type = "formula", value = "1e9 + @a * y + 0.5 - 1e9" })");
  const Raster raster = world.raster("it", {1e7 - 40, -40, 1e7 + 40, 40});
  for (int j = -40; j < 40; ++j) {
    for (int i = -40; i < 40; ++i) {
      ASSERT_EQ(raster.at(10'000'000 + i, j), i * 0.25 * j + 0.5);
    }
  }
}

TEST(FormulaNode, WhatNoFloatHoldsIsZeroWithAWarning) {
  TestWorld world("[nodes.it]\ntype = 'formula'\nvalue = 'x * 1e37'");
  const Raster raster = world.raster("it");
  EXPECT_FLOAT_EQ(raster.at(10, 0), 1e38);
  EXPECT_EQ(raster.at(90, 0), 0);
  EXPECT_THAT(world.warnings(), AllOf(StartsWith("world.toml:10:"), HasSubstr("gives 0 there")));
}

TEST(SlopeNode, ShowsNoLineWhereCellsMeet) {
  TestWorld world(R"([nodes]
bowl = { type = "formula", value = "x * x / 64" }
it = { type = "slope", terrain = "@bowl" })");
  world.options.evaluation.tile = 50;
  const Raster slopes = world.raster("it");
  for (int i = 0; i < 100; ++i) {
    for (const int j : {0, 49, 50, 99}) {
      ASSERT_FLOAT_EQ(slopes.at(i, j), std::atan(i / 32.0) * 180 / std::numbers::pi) << i << ", " << j;
    }
  }
}

struct Relief {
  double mean = 0, least = kInfinity, most = -kInfinity, sharpest_bend = 0;
  int level_steps = 0;
};

Relief relief_of(const Raster& raster) {
  Relief relief;
  const Window& window = raster.window();
  for (std::int64_t j = window.south; j < window.north; ++j) {
    const std::span<const float> row = raster.row(j);
    for (std::size_t i = 0; i + 2 < row.size(); ++i) {
      relief.mean += row[i] / static_cast<double>((window.width() - 2) * window.height());
      relief.least = std::min<double>(relief.least, row[i]);
      relief.most = std::max<double>(relief.most, row[i]);
      relief.sharpest_bend = std::max<double>(relief.sharpest_bend, std::abs(row[i] - 2 * row[i + 1] + row[i + 2]));
      relief.level_steps += row[i] == row[i + 1] ? 1 : 0;
    }
  }
  return relief;
}

TEST(NoiseNode, FillsItsRangeAroundTheMiddle) {
  const Relief relief =
      relief_of(TestWorld("[nodes.it]\ntype = 'noise'\nwavelength = 7\noctaves = 1\nrange = [100, 200]").raster("it"));
  EXPECT_NEAR(relief.mean, 150, 3);
  EXPECT_NEAR(relief.least, 110, 10);
  EXPECT_NEAR(relief.most, 190, 10);
}

TEST(NoiseNode, EverySettingChangesIt) {
  std::set<float> samples;
  for (const std::string setting : {"", "seed = 2", "wavelength = 30", "octaves = 2", "basis = 'simplex'",
                                    "basis = 'cellular'", "fractal = 'ridged'", "fractal = 'billow'", "lacunarity = 3",
                                    "gain = 0.7", "warp = 9", "warp = 9\nwarp_wavelength = 20"}) {
    EXPECT_TRUE(samples.insert(TestWorld("[nodes.it]\ntype = 'noise'\n" + setting).raster("it").at(13, 57)).second)
        << setting;
  }
}

constexpr std::string_view kSmoothNoise = "[nodes.it]\ntype = 'noise'\nwavelength = 25\noctaves = 1";

// A wave of this length from 0 to 1 bends by 2 (pi / 25)^2 = 0.03 a sample, and a terrace or a jump by far more.
void expect_smooth(const Raster& raster) {
  const Relief relief = relief_of(raster);
  EXPECT_GT(relief.most - relief.least, 0.4);
  EXPECT_LT(relief.sharpest_bend, 0.03);
  EXPECT_LT(relief.level_steps, 5);
}

TEST(NoiseNode, IsAsSmoothFarAwayAsAcrossZero) {
  TestWorld world(kSmoothNoise);
  for (const double place : {0.0, 1e5, -1e7, 9e7}) {
    SCOPED_TRACE(place);
    expect_smooth(world.raster("it", Region{place, place, place, place}.grown(50)));
  }
}

TEST(NoiseNode, LargeSeedsAreSmoothAndAllDifferent) {
  std::set<float> samples;
  for (const std::string seed :
       {"1", "-1", "2147483647", "4294967297", "9007199254740992", "9007199254740993", "'18446744073709551614'"}) {
    SCOPED_TRACE(seed);
    TestWorld world("");
    world.write("world.toml",
                "format = 1\n[world]\nbounds = [0, 0, 100, 100]\nseed = " + seed + "\n" + std::string(kSmoothNoise));
    expect_smooth(world.raster("it"));
    EXPECT_TRUE(samples.insert(world.raster("it").at(13, 57)).second);
  }
}

}  // namespace
}  // namespace croft::test
