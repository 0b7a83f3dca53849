#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <set>

#include "croft/algorithms/raster/sampling.hpp"
#include "croft/formats/png_writer.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// The node's type is on line 9. Its picture's north row is red, green, blue; its south row is black, grey, white.
struct OneNode : TestWorld {
  OneNode(const std::string& type, const std::string& settings)
      : TestWorld("[nodes.it]\ntype = '" + type + "'\n" + settings) {
    write("six.png", encode_png({3, 2, {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {}, {51, 51, 51}, {255, 255, 255}}}));
  }

  std::vector<float> along(int j, std::initializer_list<int> columns) {
    const Raster samples = raster("it", {-50, -50, 100, 100});
    std::vector<float> values;
    for (const int i : columns) {
      values.push_back(samples.at(i, j));
    }
    return values;
  }
};

TEST(BlendNode, EachModeFollowsItsFormula) {
  // Of 0.25 and of 0.75, under 0.375.
  const std::map<std::string, std::vector<float>> modes{
      {"mix", {0.375, 0.375}},          {"add", {0.625, 1.125}},        {"subtract", {-0.125, 0.375}},
      {"multiply", {0.09375, 0.28125}}, {"screen", {0.53125, 0.84375}}, {"overlay", {0.1875, 0.6875}},
      {"min", {0.25, 0.375}},           {"max", {0.375, 0.75}},         {"difference", {0.125, 0.375}}};
  for (const auto& [mode, right] : modes) {
    EXPECT_EQ(OneNode("blend", "base = '(x / 4)'\nover = 0.375\nmode = '" + mode + "'").along(0, {1, 3}), right)
        << mode;
  }
}

TEST(BlendNode, TheMaskAndOpacityShareOutTheResult) {
  EXPECT_THAT(OneNode("blend", "base = 0.1\nover = 1e9\nmask = '(x / 4)'").along(0, {-3, 0, 4, 9}),
              ElementsAre(0.1F, 0.1F, 1e9F, 1e9F));
  EXPECT_THAT(OneNode("blend", "base = 10\nover = 18\nmask = '(x / 4)'\nopacity = 0.5").along(0, {2, 9}),
              ElementsAre(12, 14));
  EXPECT_THAT(OneNode("blend", "base = 0.5\nover = '(x / 4)'\nmode = 'add'\nclamp = true").along(0, {-9, 1, 9}),
              ElementsAre(0, 0.75, 1));
}

TEST(BlendNode, ACoarseRasterIsReadBetweenItsSamples) {
  Raster coarse({4, -1, 0, 1, 2});
  coarse.row(0)[0] = 0, coarse.row(0)[1] = 4, coarse.row(1)[0] = 40, coarse.row(1)[1] = 44;
  const Raster fine = sample_on(coarse, {1, -4, 0, 0, 4});
  EXPECT_EQ(fine.at(-3, 2), 21);
  EXPECT_EQ(fine.at(-1, 1), 13);
}

TEST(LevelsNode, StretchesInvertsAndBends) {
  const std::string ramp = "input = '(x)'\nfrom = [10, 26]\n";
  EXPECT_THAT(OneNode("levels", ramp).along(0, {0, 10, 14, 26, 50}), ElementsAre(0, 0, 0.25, 1, 1));
  EXPECT_THAT(OneNode("levels", ramp + "to = [1, 0]").along(0, {0, 14, 50}), ElementsAre(1, 0.75, 0));
  EXPECT_THAT(OneNode("levels", ramp + "gamma = 2\nclamp = false").along(0, {2, 14, 42}), ElementsAre(-0.5, 0.5, 2));
  EXPECT_THAT(OneNode("levels", "input = 1\nfrom = [2, 2]").error(), StartsWith("world.toml:11:"));
}

TEST(ThresholdNode, AHardBandHoldsItsLowerLevelButNotItsUpper) {
  const std::string tenths = "input = '(x / 10)'\n";
  EXPECT_THAT(OneNode("threshold", tenths).along(0, {4, 5, 90}), ElementsAre(0, 1, 1));
  EXPECT_THAT(OneNode("threshold", tenths + "below = 0.7").along(0, {-40, 6, 7}), ElementsAre(1, 1, 0));
  EXPECT_THAT(OneNode("threshold", tenths + "above = 0.7\nbelow = 0.9").along(0, {6, 7, 8, 9}),
              ElementsAre(0, 1, 1, 0));
  EXPECT_THAT(OneNode("threshold", tenths + "above = 2\nbelow = 1").error(), StartsWith("world.toml:12:"));
}

TEST(ThresholdNode, SoftBandsThatMeetAddUpToOne) {
  TestWorld world(R"toml([nodes]
low = { type = "threshold", input = "(x)", below = 40, softness = 8 }
middle = { type = "threshold", input = "(x)", above = 40, below = 45, softness = 8 }
high = { type = "threshold", input = "(x)", above = 45, softness = 8 })toml");
  const Raster low = world.raster("low"), middle = world.raster("middle"), high = world.raster("high");
  for (int i = 0; i < 100; ++i) {
    EXPECT_FLOAT_EQ(low.at(i, 0) + middle.at(i, 0) + high.at(i, 0), 1);
  }
  EXPECT_THAT((std::vector{low.at(36, 0), low.at(38, 0), low.at(40, 0), low.at(44, 0)}),
              ElementsAre(1, 0.84375, 0.5, 0));
}

TEST(WarpNode, RastersPushItAndNoFurtherThanTheDistance) {
  const std::string plane = "input = '(x + 100 * y)'\ndistance = 5\n";
  EXPECT_THAT(OneNode("warp", plane + "east = '(x / 10)'").along(0, {-30, 0, 3, 10, 30}),
              ElementsAre(-25, 0, 1.5, 5, 25));
  EXPECT_THAT(OneNode("warp", plane + "east = 0.25\nnorth = -0.5").along(0, {0}), ElementsAre(248.75));
  EXPECT_THAT(OneNode("warp", plane + "east = 0.25\nnorth = -0.75\ninterpolation = 'nearest'").along(0, {0}),
              ElementsAre(399));
}

TEST(WarpNode, NoiseMovesAnEdgeWithinTheDistanceAndMakesUpNoId) {
  const Raster ids =
      OneNode("warp", "input = 'if(x < 50, 2, 7)'\ndistance = 9\ninterpolation = 'nearest'").raster("it");
  std::set<std::int64_t> edges;
  for (int j = 0; j < 100; ++j) {
    const std::int64_t west = std::ranges::count(ids.row(j), 2);
    EXPECT_EQ(west + std::ranges::count(ids.row(j), 7), 100);
    EXPECT_NEAR(west, 50, 9);
    edges.insert(west);
  }
  EXPECT_GE(edges.size(), 5);
}

TEST(SelectIdNode, TakesNumbersColoursAndLists) {
  EXPECT_THAT(OneNode("select_id", "input = '(x)'\nid = 0").along(0, {-1, 0, 1}), ElementsAre(0, 1, 0));
  EXPECT_THAT(OneNode("select_id", "input = '(x)'\nid = ['#00001F', -4]").along(0, {-4, 0, 30, 31}),
              ElementsAre(1, 0, 0, 1));
  for (const std::string id : {"1.5", "'red'", "'#12345g'", "[[1]]", "true", "20000000"}) {
    EXPECT_THAT(OneNode("select_id", "input = 1\nid = " + id).error(), StartsWith("world.toml:11:")) << id;
  }
}

TEST(SelectIdNode, WarnsOfAMapThatIsNoIdMap) {
  OneNode world("select_id", "input = 0.25\nid = 1");
  world.raster("it");
  EXPECT_THAT(world.warnings(), AllOf(StartsWith("world.toml:10:"), HasSubstr("fractions")));
}

TEST(ImageNode, LiesWhereAHeightmapWouldWithNothingOutside) {
  OneNode world("image", "file = 'six.png'\norigin = [10, 0]\nspacing = 10");
  EXPECT_THAT(world.along(0, {4, 5, 15, 20, 30, 35, 36}), ElementsAre(0, 0, 0.1F, 0.2F, 1, 1, 0));
  EXPECT_THAT(world.along(10, {10, 20, 30}), testing::Pointwise(testing::FloatEq(), {0.2126F, 0.7152F, 0.0722F}));
  EXPECT_THAT(world.along(16, {20}), ElementsAre(0));
}

TEST(ImageNode, FillsAnAreaAndIdsAreNeverInterpolated) {
  OneNode world("image", "file = 'six.png'\narea = [0, 0, 60, 40]\ncontent = 'colors'\ninterpolation = 'bicubic'");
  EXPECT_THAT(world.along(20, {-1, 0, 19, 20, 39, 40, 60, 61}),
              ElementsAre(0, 0xff0000, 0xff0000, 0xff00, 0xff00, 0xff, 0xff, 0));
  EXPECT_THAT(world.along(19, {30}), ElementsAre(0x333333));
}

TEST(ImageNode, RepeatsWithoutASeam) {
  const std::string tiling = "file = 'six.png'\nchannel = 'blue'\nspacing = 4\noutside = 'repeat'\n";
  EXPECT_THAT(OneNode("image", tiling).along(-8, {-8, -4, -2, 0, 10, 16}), ElementsAre(0.2F, 1, 0.5, 0, 0.5, 0.2F));
  const Raster smooth = OneNode("image", tiling + "interpolation = 'bicubic'").raster("it", {-20, -20, 40, 40});
  for (int j = -20; j < 20; ++j) {
    for (int i = -20; i < 20; ++i) {
      ASSERT_EQ(smooth.at(i, j), std::clamp(smooth.at(i + 12, j + 8), 0.0F, 1.0F));
    }
  }
  EXPECT_FLOAT_EQ(smooth.at(4, 2), 0.1);
}

TEST(ImageNode, ConflictsAreToldAtTheirLines) {
  EXPECT_THAT(OneNode("image", "file = 'six.png'\narea = [0, 0, 9, 9]\nspacing = 2").error(),
              StartsWith("world.toml:11:"));
  EXPECT_THAT(OneNode("image", "file = 'six.png'\nchannel = 'alpha'").error(),
              AllOf(StartsWith("world.toml:10:"), HasSubstr("has no alpha channel")));
}

}  // namespace
}  // namespace croft::test
