#include <gmock/gmock.h>

#include "croft/formats/png_writer.hpp"
#include "support/raster_measures.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

constexpr double kRadian = 180 / M_PI;
constexpr const char* kBowl = "((x - 50) * (x - 50) + (y - 50) * (y - 50)) / 80";

std::string node_on(const std::string& type, const std::string& land, const std::string& settings) {
  return "[nodes.it]\ntype = '" + type + "'\nterrain = '@land'\n" + settings +
         "\n[nodes.land]\ntype = 'formula'\nvalue = '" + land + "'\n";
}

Raster result_of(const std::string& type, const std::string& land, const std::string& settings = "",
                 const std::string& output = "it") {
  TestWorld world(node_on(type, land, settings));
  // Its north row is 10, 20, 30, and its south row 0, 100, 255.
  world.write("six.png", encode_png({3, 2, {{10}, {20}, {30}, {0}, {100}, {255}}}));
  return world.raster(output);
}

std::string refusal_of(const std::string& type, const std::string& settings) {
  return TestWorld(node_on(type, "0", settings) + "[nodes.out]\ntype = 'terrain'\nheight = '@it'").error();
}

TEST(AspectNode, IsTheBearingDownhill) {
  const Raster aspects = result_of("aspect", kBowl);
  EXPECT_EQ(aspects.at(50, 20), 0);
  EXPECT_FLOAT_EQ(aspects.at(20, 50), 90);
  EXPECT_FLOAT_EQ(aspects.at(50, 70), 180);
  EXPECT_FLOAT_EQ(aspects.at(70, 30), 315);
  EXPECT_EQ(aspects.at(50, 50), 0);
  const Raster facing = result_of("aspect", kBowl, "toward = 90", "it.facing");
  EXPECT_EQ(facing.at(20, 50), 1);
  EXPECT_EQ(facing.at(80, 50), 0);
  EXPECT_EQ(facing.at(50, 50), 0.5);
}

TEST(NormalNode, IsSquareToAPlane) {
  EXPECT_FLOAT_EQ(result_of("normal", "2 * x - 2 * y", "", "it.x").at(9, 7), -2 / 3.0);
  EXPECT_FLOAT_EQ(result_of("normal", "2 * x - 2 * y", "", "it.y").at(9, 7), 2 / 3.0);
  EXPECT_FLOAT_EQ(result_of("normal", "2 * x - 2 * y").at(9, 7), 1 / 3.0);
}

TEST(CurvatureNode, IsOneOverTheRadiusAtEveryScaleAndIgnoresFinerShapes) {
  for (const std::string scale : {"0", "1.5", "4", "11"}) {
    EXPECT_NEAR(result_of("curvature", kBowl, "scale = " + scale).at(41, 63), -1 / 40.0, 1e-5) << scale;
  }
  EXPECT_NEAR(result_of("curvature", kBowl + std::string(" + sin(2 * x)"), "scale = 8").at(41, 63), -1 / 40.0, 1e-3);
  EXPECT_NEAR(result_of("curvature", kBowl, "scale = 5", "it.hollows").at(41, 63), 0.5, 1e-4);
  EXPECT_EQ(result_of("curvature", kBowl, "scale = 5", "it.ridges").at(41, 63), 0);
}

TEST(OcclusionNode, IsTheSineOfAFunnelAndNothingOnAPlaneOrBeyondTheRadius) {
  EXPECT_NEAR(result_of("occlusion", "sqrt((x - 50) * (x - 50) + (y - 50) * (y - 50))").at(50, 50), std::sqrt(0.5),
              0.03);
  EXPECT_NEAR(result_of("occlusion", "x - 0.3 * y").at(50, 50), 0, 1e-5);
  const Raster by_a_wall = result_of("occlusion", "20 * (x >= 50)", "radius = 10");
  EXPECT_EQ(by_a_wall.at(39, 50), 0);
  EXPECT_GT(by_a_wall.at(45, 50), 0.2);
  EXPECT_EQ(by_a_wall.at(51, 50), 0);
}

TEST(SunExposureNode, OneSunCastsAShadowOfTheRightLength) {
  // The wall's shadow is 10 / tan(30) = 17.3 m long.
  const Raster lit = result_of("sun_exposure", "10 * (x >= 50)", "sun = [90, 30]");
  EXPECT_EQ(lit.at(35, 50), 0);
  EXPECT_FLOAT_EQ(lit.at(30, 50), 0.5);
  EXPECT_FLOAT_EQ(result_of("sun_exposure", "10 * (x >= 50)", "sun = [90, 30]\nmax_distance = 12").at(35, 50), 0.5);
  EXPECT_FLOAT_EQ(result_of("sun_exposure", "y", "sun = [180, 45]").at(5, 5), 1);
  EXPECT_THAT(refusal_of("sun_exposure", "sun = [90, -5]"), HasSubstr("elevation above 0"));
}

TEST(SunExposureNode, ADayFollowsTheLatitudeAndTheSeason) {
  EXPECT_NEAR(result_of("sun_exposure", "0", "latitude = 60").at(5, 5), 0.5 * 2 / M_PI, 0.005);
  EXPECT_NEAR(result_of("sun_exposure", "0", "latitude = 90\nday = 172").at(5, 5), std::sin(23.44 / kRadian), 1e-3);
  EXPECT_EQ(result_of("sun_exposure", "0", "latitude = -80\nday = 172").at(5, 5), 0);
  EXPECT_NEAR(result_of("sun_exposure", "y", "latitude = 45").at(5, 5), 2 / M_PI, 0.005);
  EXPECT_LT(result_of("sun_exposure", "y", "latitude = -45").at(5, 5), 0.01);
}

TEST(FlowNode, AValleyGathersAllThatLiesAboveIt) {
  const std::string valley = "2 * abs(x - 50) + y / 100";
  EXPECT_NEAR(result_of("flow", valley, "", "it.catchment").at(50, 20), 100 * 80, 150);
  EXPECT_NEAR(result_of("flow", valley, "spacing = 2", "it.catchment").at(50, 20), 100 * 80 * 2 / 3.0, 300);
  const Raster flow = result_of("flow", valley);
  EXPECT_NEAR(flow.at(50, 20), std::log10(80) / 4, 0.005);
  EXPECT_EQ(flow.at(90, 20), 0);
}

TEST(FlowNode, WaterEndsOnlyInHollowsTooDeepToOverflow) {
  const std::string dammed = "2 * abs(x - 50) + y / 4 + 10 * (abs(y - 30) < 2)";
  EXPECT_GT(result_of("flow", dammed, "overflow_depth = 11", "it.catchment").at(50, 20), 7000);
  EXPECT_LT(result_of("flow", dammed, "overflow_depth = 9", "it.catchment").at(50, 20), 1500);
}

TEST(WetnessNode, IsTheTopographicIndex) {
  EXPECT_NEAR(result_of("wetness", "y / 10").at(50, 20), (std::log(80 / 0.1) - 3) / 10, 0.005);
}

TEST(TerraceNode, TreadsAreLevelAndRisersJoinThem) {
  const Raster heights =
      result_of("terrace", "x - 50", "step = 20\ntread = 0.5\noffset = '2 * (y > 60)'\nmask = 'y > 10'");
  EXPECT_EQ(heights.at(25, 50), -20);
  EXPECT_EQ(heights.at(35, 50), -20);
  EXPECT_EQ(heights.at(40, 50), -10);
  EXPECT_EQ(heights.at(54, 50), 0);
  EXPECT_EQ(heights.at(54, 70), 2);
  EXPECT_EQ(heights.at(54, 5), 4);
  EXPECT_FLOAT_EQ(result_of("terrace", "x", "tread = 0").at(13, 5), 13);
  EXPECT_EQ(result_of("terrace", "x", "", "it.risers").at(15, 5), 1);
}

TEST(StampNode, TheImageIsPlacedSizedAndTurned) {
  const std::string stamp = "file = 'six.png'\nat = [50, 50]\nsize = [40, 20]\nsoftness = 0\n";
  const Raster plain = result_of("stamp", "1", stamp);
  EXPECT_EQ(plain.at(30, 60), 11);
  EXPECT_EQ(plain.at(70, 40), 256);
  EXPECT_EQ(plain.at(71, 40), 1);
  const Raster turned = result_of("stamp", "1", stamp + "yaw = 90\nheight = [0, 510]");
  EXPECT_EQ(turned.at(40, 30), 21);
  EXPECT_EQ(turned.at(60, 70), 511);
  EXPECT_EQ(result_of("stamp", "1", stamp + "shape = 'ellipse'").at(68, 42), 1);
  EXPECT_THAT(refusal_of("stamp", "file = 'six.png'"), HasSubstr(R"(exactly one of "at" and "points")"));
}

TEST(StampNode, BlendsAndFades) {
  const std::string stamp = "file = 'six.png'\nat = [50, 50]\nsize = 40\nheight = [8, 8]\nsoftness = 0.5\nblend = ";
  for (const auto& [blend, middle] :
       {std::pair{"'add'", 13.0}, {"'subtract'", -3.0}, {"'max'", 8.0}, {"'min'", 5.0}, {"'replace'", 8.0}}) {
    const Raster heights = result_of("stamp", "5", stamp + blend);
    EXPECT_EQ(heights.at(50, 50), middle) << blend;
    EXPECT_EQ(heights.at(65, 50), (middle + 5) / 2) << blend;
  }
  EXPECT_EQ(result_of("stamp", "5", stamp + "'add'", "it.mask").at(50, 35), 0.5);
}

TEST(StampNode, PointsGiveThePlaceTurnScaleAndBase) {
  const Raster heights =
      result_of("stamp", "0",
                "file = 'six.png'\npoints = '@sites'\nsize = [20, 10]\nsoftness = 0\nblend = 'replace'\n"
                "[nodes.sites]\ntype = 'points'\n"
                "at = [[20, 20, 7], { at = [60, 60, 0], rotation = [0, 0, 180], scale = 2 }]");
  EXPECT_EQ(heights.at(20, 15), 107);
  EXPECT_NEAR(heights.at(60, 70), 200, 1e-3);
  EXPECT_EQ(heights.at(60, 71), 0);
}

TEST(StampNode, StaysWithinTheHeightsOfItsImage) {
  const Raster heights = result_of("stamp", "0", "file = 'six.png'\nat = [50, 50]\nsize = [40, 20]\nsoftness = 0\n");
  for (std::int64_t j = 40; j <= 60; ++j) {
    for (std::int64_t i = 30; i <= 70; ++i) {
      EXPECT_THAT(heights.at(i, j), testing::AllOf(testing::Ge(0), testing::Le(255)));
    }
  }
}

}  // namespace
}  // namespace croft::test
