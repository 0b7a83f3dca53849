#include <gmock/gmock.h>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/algorithms/mesh/primitives.hpp"
#include "croft/formats/png_writer.hpp"
#include "croft/output/picture/water.hpp"
#include "support/picture_scenes.hpp"

namespace croft::test {
namespace {

using Field2 = std::function<double(double, double)>;

constexpr Window kPlotVertices{1, 0, 0, 33, 33};
const std::vector<TerrainMaterial> kRedAndBlue{{{.color = {0.6, 0, 0, 1}}}, {{.color = {0, 0, 0.6, 1}}}};

/// Of the first material, and the second where `second` says.
Chunk coated(const Field2& height, const Field2& second, const Window& vertices = kPlotVertices) {
  Chunk chunk = terrain_of(vertices, height);
  chunk.terrain[0].weights = {{0, raster_of(vertices.grown(1), [&](double x, double y) { return 1 - second(x, y); })},
                              {1, raster_of(vertices.grown(1), second)}};
  return chunk;
}

double nothing(double /*x*/, double /*y*/) { return 0; }

Asset slab(std::string name, Vec3 size, const Material& material) {
  return {std::move(name), make_primitive(Primitive::box, size, material)};
}

void place(Scene& scene, std::string_view asset, Vec3 position) {
  Points points = point_at(position);
  points.attributes.set(kAssetAttribute, Values::of_text(asset));
  scene.add({.instances = {{"spawn", points}}});
}

TEST(GroundCover, MaterialsShowWhereTheirWeightsAreWithNoLineBetweenChunks) {
  const Field2 height = [](double x, double) { return x * x / 50; };
  const Field2 north = [](double, double y) { return y > 16; };
  Scene whole(kYard, {}, kRedAndBlue);
  whole.add(coated(height, north));
  const Image map = map_of(whole);
  for (int x = 0; x < 32; ++x) {
    EXPECT_EQ(hue_of(seen_at(map, x, 14)), "red");
    EXPECT_EQ(hue_of(seen_at(map, x, 18)), "blue");
  }
  Scene halves(kYard, {}, kRedAndBlue);
  halves.add(coated(height, north, {1, 16, 0, 33, 33}));
  halves.add(coated(height, north, {1, 0, 0, 17, 33}));
  EXPECT_EQ(map_of(halves), map);
}

TEST(GroundCover, ATextureRepeatsAtItsTileSizeOnLevelGroundAndOnACliff) {
  std::vector<TerrainMaterial> materials = kRedAndBlue;
  const Image stripes{1, 2, {{255, 0, 0}, {0, 0, 255}}};
  materials[0] = {{.color_map = {std::make_shared<Texture>(Texture{encode_png(stripes)})}}, 8};
  Scene level(kYard, {}, materials);
  level.add(coated(nothing, nothing));
  Scene cliff(kYard, {}, materials);
  cliff.add(coated([](double, double y) { return 20 * y; }, nothing));
  // 32 m of the cliff fill the picture's height.
  const Image front = draw(
      cliff,
      {.width = 32, .height = 32, .eye = Vec3{16, -74.6, 336}, .target = Vec3{16, 16.8, 336}, .field_of_view = 20});
  for (const Image& image : {map_of(level), front}) {
    for (int y = 1; y < 32; y += 4) {
      EXPECT_EQ(image.at(16, y).red > image.at(16, y).blue, y % 8 == 1) << y;
    }
  }
}

TEST(GroundCover, AHoleShowsWhatIsUnderTheTerrain) {
  const std::array assets{slab("floor", {30, 12, 0.1}, {.color = {0, 1, 0, 1}})};
  Scene scene(kYard, assets, kRedAndBlue);
  Chunk chunk = coated([](double x, double) { return x < 1 ? 0 : 5; }, nothing);
  chunk.terrain[0].holes =
      raster_of(kPlotVertices.grown(1), [](double x, double y) { return x >= 10 && x < 20 && y >= 10; });
  scene.add(chunk);
  place(scene, "floor", {17, 14, 1});
  const Image map = map_of(scene, {.sun_elevation = 90});
  for (int x = 8; x < 22; ++x) {
    EXPECT_EQ(hue_of(seen_at(map, x, 14)), x >= 10 && x < 20 ? "green" : "red") << x;
  }
  EXPECT_GT(seen_at(map, 15, 14).green, 200) << "the sun shines in";
  EXPECT_LT(brightness(seen_at(map, 15, 26)), 150) << "the empty inside is dark";
  // At a slant, the eye sees the floor where it runs on under the ground.
  EXPECT_EQ(hue_of(draw(scene, {.width = 9, .height = 9, .eye = Vec3{11, 14, 9}, .target = Vec3{25, 14, 1}}).at(4, 4)),
            "green");
}

TEST(Water, ObeysTheLawsOfReflectionAndRefraction) {
  const Vec3 up{0, 0, 1};
  const Vec3 slant{0.8, 0, -0.6};
  EXPECT_LT(length(mirrored(slant, up) - Vec3{0.8, 0, 0.6}), 1e-12);
  EXPECT_LT(length(refracted(slant, up) - Vec3{0.6, 0, -0.8}), 1e-12);
  EXPECT_NEAR(mirrored_share(-up, up), 0.02, 0.011);
  EXPECT_EQ(mirrored_share({1, 0, 0}, up), 1);
}

TEST(Water, ShowsItsBedWhereShallowAndMirrorsTheLandAtALowAngle) {
  const Material water{.color = {0, 0.1, 0, 1}, .surface = "water"};
  const std::array assets{slab("lake", {32, 32, 0.01}, water), slab("wall", {32, 1, 9}, {.color = {0, 0, 1, 1}})};
  Scene scene(kYard, assets, kRedAndBlue);
  scene.add(coated([](double x, double) { return -x * x / 50; }, nothing));
  place(scene, "lake", {16, 16, 0});
  place(scene, "wall", {16, 31, 0});
  const Image map = map_of(scene, {.sun_azimuth = 180});
  EXPECT_EQ(hue_of(seen_at(map, 2, 12)), "red");
  EXPECT_EQ(hue_of(seen_at(map, 29, 12)), "green");
  const Pixel mirrored_wall = draw(scene, {.width = 9,
                                           .height = 9,
                                           .eye = Vec3{26, 1, 1},
                                           .target = Vec3{26, 20, 0},
                                           .field_of_view = 2,
                                           .sun_azimuth = 180})
                                  .at(4, 4);
  EXPECT_EQ(hue_of(mirrored_wall), "blue");
}

TEST(Water, IsAnyLevelAndSmoothMesh) {
  const auto hue_with = [](double roughness) {
    Scene scene(kYard, {}, kRedAndBlue);
    scene.add(coated([](double, double) { return -0.2; }, nothing));
    const Mesh sheet = box_mesh({64, 64, 0.01}, {.color = {0, 0.1, 0, 1}, .roughness = roughness});
    scene.add_meshes({{std::make_shared<const Mesh>(sheet)}, point_at({})});
    return hue_of(seen_at(map_of(scene), 16, 16));
  };
  EXPECT_EQ(hue_with(0.1), "red");
  EXPECT_EQ(hue_with(0.6), "green");
}

}  // namespace
}  // namespace croft::test
