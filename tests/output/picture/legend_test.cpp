#include "croft/output/picture/legend.hpp"

#include <gmock/gmock.h>

#include "support/picture_scenes.hpp"

namespace croft::test {
namespace {

using testing::ElementsAre;

TEST(HeatMap, TheRampGrowsLighterAllTheWay) {
  for (int step = 0; step < 50; ++step) {
    EXPECT_LT(luminance(to_color(to_pixel(heat_color(step / 50.0)))),
              luminance(to_color(to_pixel(heat_color((step + 1) / 50.0)))));
  }
}

TEST(HeatMap, OnLevelGroundItHasTheLegendsColoursOverTheRangeOfAllPieces) {
  Scene scene(kYard, {});
  for (const int west : {0, 16}) {
    scene.add_heat(raster_of({1, west, 0, west + 17, 33}, [](double x, double) { return 10 * x - 50; }));
  }
  const Image map = map_of(scene);
  for (const int x : {0, 9, 20, 31}) {
    EXPECT_NEAR(brightness(map.at(x, 5)), brightness(to_pixel(heat_color((x + 0.5) / 32))), 3) << x;
  }
}

TEST(HeatMap, OneSampleIsTheMiddleOfTheRampAndHasALegend) {
  Scene scene(kYard, {});
  scene.add_heat(raster_of({64, 0, 0, 1, 1}, [](double, double) { return 7; }));
  const Image map = draw(scene, {.view = View::map, .width = 200, .samples = 1});
  EXPECT_EQ(map.at(100, 20), to_pixel(heat_color(0.5)));
  EXPECT_LT(brightness(map.at(188, 176)), brightness(map.at(100, 20)) / 2);
}

TEST(Legend, LabelsAreShortButTellTheEndsApart) {
  EXPECT_THAT(range_labels({-0.123456, 2295.4}), ElementsAre("-0.1235", "2295"));
  EXPECT_THAT(range_labels({1000.01, 1000.04}), ElementsAre("1000.01", "1000.04"));
  EXPECT_THAT(range_labels({0, 65535}), ElementsAre("0", "65535"));
  EXPECT_THAT(range_labels({3e20, 3e20}), ElementsAre("3e+20", "3e+20"));
}

TEST(Legend, TheScaleBarIsARoundLengthToScale) {
  EXPECT_EQ(round_length(1000), 1000);
  EXPECT_EQ(round_length(499), 200);
  EXPECT_DOUBLE_EQ(round_length(0.07), 0.05);
  Image image = Image::blank(400, 200);
  draw_scale_bar(image, 2.5);
  int length = 0;
  for (int x = 0; x < 400; ++x) {
    length += brightness(image.at(x, 182)) > 300 ? 1 : 0;
  }
  EXPECT_EQ(length * 2.5, 200);
}

TEST(Color, PixelsAreSrgbAndSurviveTheRoundTrip) {
  EXPECT_EQ(to_pixel({-1, 0.5, 9}), (Pixel{0, 188, 255}));
  for (int level = 0; level < 256; ++level) {
    const Pixel pixel{.green = static_cast<std::uint8_t>(level)};
    EXPECT_EQ(to_pixel(to_color(pixel)), pixel);
  }
}

}  // namespace
}  // namespace croft::test
