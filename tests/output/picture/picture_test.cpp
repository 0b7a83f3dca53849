#include "croft/output/picture/picture.hpp"

#include <gmock/gmock.h>

#include "croft/core/parallel.hpp"
#include "support/error_text.hpp"
#include "support/picture_scenes.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

constexpr Window kYardVertices{1, 0, 0, 33, 33};

double dome(double x, double y) { return 8 - ((x - 16) * (x - 16) + (y - 16) * (y - 16)) / 64; }

Points red_box(Vec3 position, Vec3 size) {
  Points points = point_at(position, size);
  points[Field::green] = points[Field::blue] = 0;
  return points;
}

TEST(Picture, AShadowFallsAwayFromTheSunAndIsAsLongAsItsElevationSays) {
  Scene scene(kYard, {});
  scene.add_boxes(point_at({16, 16, 4}, {4, 4, 8}));
  const Image from_east = map_of(scene, {.sun_azimuth = 90, .sun_elevation = 45});
  const int lit = brightness(seen_at(from_east, 24, 16));
  EXPECT_LT(brightness(seen_at(from_east, 7, 16)), 0.7 * lit);
  EXPECT_GT(brightness(seen_at(from_east, 4, 16)), 0.95 * lit);
  const Image from_north = map_of(scene, {.sun_azimuth = 0, .sun_elevation = 45});
  EXPECT_LT(brightness(seen_at(from_north, 16, 7)), 0.7 * brightness(seen_at(from_north, 16, 24)));
}

TEST(Picture, TheFootOfAWallSeesLessSky) {
  Scene scene(kYard, {});
  scene.add_boxes(point_at({4, 16, 10}, {4, 32, 20}));
  const Image map = map_of(scene, {.sun_azimuth = 90});
  EXPECT_LT(brightness(seen_at(map, 7, 16)), brightness(seen_at(map, 30, 16)) - 5);
}

TEST(Picture, AMapHasNorthUpAndTheRegionsShapeAnywhereInTheWorld) {
  const auto map_from = [](double start) {
    Scene scene({start, start, start + 32, start + 16}, {});
    scene.add_boxes(red_box({start + 26.1, start + 12.1, 0}, {4, 4, 4}));
    return map_of(scene);
  };
  const Image map = map_from(0);
  ASSERT_EQ(map.height, 16);
  EXPECT_EQ(hue_of(map.at(26, 3)), "red");
  EXPECT_EQ(hue_of(map.at(26, 12)), "dull");
  EXPECT_EQ(hue_of(map.at(5, 3)), "dull");
  EXPECT_EQ(map_from(2e6), map);
}

TEST(Picture, AMapShowsWhatIsSmallerThanAPixel) {
  Scene scene(kYard, {});
  scene.add_boxes(red_box({10.5, 20.5, 0}, {0.01, 0.01, 0}));
  EXPECT_EQ(hue_of(seen_at(map_of(scene), 10, 20)), "red");
}

TEST(Picture, DenserPointsAreLighter) {
  Scene scene(kYard, {});
  for (int step = 0; step < 4; ++step) {
    Points points = point_at({4.0 + 8 * step, 16, 0}, {6, 6, 1});
    points[Field::density] = step / 3.0;
    scene.add_boxes(points);
  }
  const Image map = map_of(scene);
  for (const int x : {4, 12, 20}) {
    EXPECT_LT(brightness(seen_at(map, x, 16)) + 60, brightness(seen_at(map, x + 8, 16)));
  }
}

TEST(Picture, ABoxIsItsBoundsScaledAndTurned) {
  Points points = red_box({16, 16, 0}, {2, 2, 2});
  points[Field::min_x] = 2;
  points[Field::max_x] = 6;
  points[Field::qz] = points[Field::qw] = std::sqrt(0.5);
  Scene scene(kYard, {});
  scene.add_boxes(points);
  const Image map = map_of(scene);
  for (int y = 0; y < 32; ++y) {
    EXPECT_EQ(hue_of(seen_at(map, 16, y)), y >= 20 && y < 28 ? "red" : "dull") << y;
  }
}

TEST(Picture, ThreadsAndChunksChangeNothing) {
  Scene whole(kYard, {}), pieces(kYard, {});
  whole.add(terrain_of(kYardVertices, dome));
  pieces.add(terrain_of({1, 20, 0, 33, 33}, dome));
  pieces.add(terrain_of({1, 0, 0, 21, 33}, dome));
  Image one, many;
  with_threads(1, [&] { one = draw(whole, {.width = 208}); });
  with_threads(4, [&] { many = draw(pieces, {.width = 208}); });
  EXPECT_EQ(one.height, 117);
  EXPECT_EQ(one, many);
}

TEST(Picture, CoarseTerrainInALowSunDarkensSmoothly) {
  Scene scene(kYard, {});
  scene.add(terrain_of({4, 0, 0, 9, 9}, dome));
  scene.add_heat(raster_of(kYardVertices, [](double, double) { return 1; }));  // For one colour all over.
  const Image map = map_of(scene, {.sun_azimuth = 270, .sun_elevation = 12});
  for (int x = 1; x < 32; ++x) {
    const int step = brightness(seen_at(map, x - 1, 14)) - brightness(seen_at(map, x, 14));
    EXPECT_THAT(step, testing::AllOf(testing::Ge(0), testing::Le(6))) << x;
  }
  EXPECT_GT(brightness(seen_at(map, 2, 14)), brightness(seen_at(map, 29, 14)) + 30);
}

TEST(Picture, TheDefaultViewShowsAllOfAnyRegionAndNearlyFillsThePicture) {
  for (const Region region : {kYard, Region{0, 0, 4000, 300}, Region{2e6, -2e6, 2e6 + 3, -2e6 + 20}}) {
    Scene scene(region, {});
    scene.add_boxes(red_box({region.center().x, region.center().y, 0},
                            {region.width(), region.height(), std::min(region.width(), region.height()) / 2}));
    const Image image = draw(scene, {.width = 96, .height = 64});
    Box red;
    for (int y = 0; y < 64; ++y) {
      for (int x = 0; x < 96; ++x) {
        if (image.at(x, y).red > image.at(x, y).blue) {
          red.include({x / 95.0, y / 63.0, 0});
        }
      }
    }
    EXPECT_GT(std::min(red.min.x, red.min.y), 0);
    EXPECT_LT(std::max(red.max.x, red.max.y), 1);
    EXPECT_GT(std::max(red.size().x, red.size().y), 0.8);
  }
}

TEST(Picture, FromTheGroundTheTargetIsInTheMiddleWithSkyAboveAndGrassBelow) {
  Scene scene(kYard, {});
  scene.add(terrain_of(kYardVertices, [](double, double) { return 100; }));
  scene.add_boxes(red_box({25, 16, 101.7}, {3, 3, 3}));
  const Image image =
      draw(scene, {.width = 32, .height = 32, .eye = Vec3{2, 16, 101.7}, .target = Vec3{25, 16, 101.7}});
  EXPECT_EQ(hue_of(image.at(16, 16)), "red");
  EXPECT_GT(image.at(16, 0).blue, image.at(16, 0).green);
  EXPECT_GT(image.at(16, 31).green, image.at(16, 31).blue + 30);
}

TEST(Picture, AnEmptySceneIsAnEvenFloor) {
  const Image map = map_of(Scene(kYard, {}));
  EXPECT_THAT(map.pixels, testing::Each(map.at(0, 0)));
  EXPECT_GT(brightness(map.at(0, 0)), 300);
}

TEST(Picture, BadOptionsAreExplained) {
  Scene scene(kYard, {});
  scene.add(terrain_of(kYardVertices, dome));
  const auto error = [&](const PictureOptions& options) { return error_text([&] { draw(scene, options); }); };
  EXPECT_EQ(error({.width = 0}), "the width is 0; it must be from 1 to 16384");
  EXPECT_THAT(error({.height = -1}), HasSubstr("height is -1"));
  EXPECT_THAT(error({.samples = 0}), HasSubstr("samples is 0"));
  EXPECT_THAT(error({.field_of_view = 180}), HasSubstr("field of view is 180"));
  EXPECT_THAT(error({.sun_elevation = std::nan("")}), HasSubstr("sun elevation is nan"));
  EXPECT_THAT(error({.eye = Vec3{0, kInfinity, 0}}), HasSubstr("eye's y is inf"));
  EXPECT_THAT(error({.eye = Vec3{16, 16, 2}}), HasSubstr("the ground there is at 8; raise the eye"));
  EXPECT_THAT(error({.eye = Vec3{1, 2, 30}, .target = Vec3{1, 2, 30}}), HasSubstr("the eye is at the target"));
  EXPECT_THAT(error_text([] { Scene(kEverywhere, {}); }), HasSubstr("finite area"));
}

}  // namespace
}  // namespace croft::test
