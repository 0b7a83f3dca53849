#include <gmock/gmock.h>

#include "croft/core/maths.hpp"
#include "croft/formats/png_writer.hpp"
#include "support/error_text.hpp"
#include "support/picture_scenes.hpp"

namespace croft::test {
namespace {

/// 16 m square and 2 m up, with u running east and v south, as an image would lie on a map.
ModelPart card() {
  return {.positions = {{-8, -8, 2}, {8, -8, 2}, {8, 8, 2}, {-8, 8, 2}},
          .uvs = {{{{0, 1}, {1, 1}, {1, 0}, {0, 0}}}},
          .indices = {0, 1, 2, 0, 2, 3}};
}

/// Red and green over blue and clear red.
ModelPart quartered_card() {
  ModelPart part = card();
  const Image image{2, 2, {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 0, 0, 0}}};
  part.material.color_map.texture = std::make_shared<Texture>(Texture{.bytes = encode_png(image), .nearest = true});
  return part;
}

Image map_of_card(const ModelPart& part, Vec3 scale = {1, 1, 1}, const PictureOptions& options = {}) {
  Scene scene(kYard, std::vector<Asset>{{.name = "other"}, {.name = "card", .model = {{part}}}});
  Points points = point_at({16, 16, 0}, scale);
  points.attributes.set(kAssetAttribute, Values::of_text("card"));
  scene.add({.instances = {{"cards", points}}});
  return map_of(scene, options);
}

/// North-west, north-east, south-west, south-east.
std::string quarters(const Image& map) {
  return hue_of(map.at(11, 11)) + " " + hue_of(map.at(20, 11)) + " " + hue_of(map.at(11, 20)) + " " +
         hue_of(map.at(20, 20));
}

TEST(Shape, MaterialAndVertexColoursMultiply) {
  ModelPart part = card();
  part.material.color = {1, 1, 0, 1};
  part.colors.assign(4, {0, 1, 1, 1});
  EXPECT_EQ(quarters(map_of_card(part)), "green green green green");
}

TEST(Shape, AThinThingUnderTheGroundStaysHiddenOnAMap) {
  ModelPart part = card();
  part.material.color = {1, 0, 0, 1};
  part.positions = {{-8, -8, 0}, {8, -8, 0.1}, {8, 8, 0.1}, {-8, 8, 0}};
  Scene scene(kYard, std::vector<Asset>{{.name = "card", .model = {{part}}}});
  Points points = point_at({16, 16, 0});
  points.attributes.set(kAssetAttribute, Values::of_text("card"));
  scene.add({.instances = {{"cards", points}}});
  scene.add(terrain_of({1, 0, 0, 33, 33}, [](double, double y) { return y < 16 ? 0.5 : -0.5; }));
  const Image map = map_of(scene);
  EXPECT_EQ(hue_of(seen_at(map, 20, 20)), "red");
  EXPECT_NE(hue_of(seen_at(map, 20, 11)), "red");
}

TEST(Shape, ATextureShowsTheRightWayUp) { EXPECT_EQ(quarters(map_of_card(quartered_card())), "red green blue red"); }

TEST(Shape, ATextureIsMovedTurnedAndWrapped) {
  ModelPart part = quartered_card();
  TextureUse& use = part.material.color_map;
  use.offset = {-0.5, 0};
  EXPECT_EQ(quarters(map_of_card(part)), "green red red blue");
  Texture clamped = *use.texture;
  clamped.wrap_u = Texture::Wrap::clamp;
  use.texture = std::make_shared<Texture>(clamped);
  EXPECT_EQ(quarters(map_of_card(part)), "red red blue blue");
  // The example in KHR_texture_transform: the lower left quarter, turned by a right angle.
  use = {.texture = use.texture, .offset = {0, 1}, .rotation = kPi / 2, .scale = {0.5, 0.5}};
  EXPECT_EQ(quarters(map_of_card(part)), "blue blue blue blue");
}

TEST(Shape, AnAlphaMaskLetsSightAndSunThrough) {
  ModelPart part = quartered_card();
  part.material.alpha = Material::Alpha::mask;
  const Image map = map_of_card(part, {1, 1, 1}, {.sun_elevation = 90});
  EXPECT_EQ(quarters(map), "red green blue dull");
  EXPECT_GT(brightness(map.at(20, 20)), 0.95 * brightness(map.at(30, 30)));
}

TEST(Shape, AMirroredInstanceIsLitAsBefore) {
  const Image plain = map_of_card(quartered_card());
  const Image mirrored = map_of_card(quartered_card(), {-1, 1, 1});
  EXPECT_EQ(quarters(mirrored), "green red red blue");
  EXPECT_EQ(mirrored.at(11, 11), plain.at(20, 11));
}

TEST(Shape, ALeafGlowsWhenTheSunIsBehindIt) {
  ModelPart part = card();
  part.positions[1][2] = part.positions[2][2] = 18;
  const PictureOptions low_sun{.sun_azimuth = 90, .sun_elevation = 10};
  const int solid = brightness(map_of_card(part, {1, 1, 1}, low_sun).at(16, 16));
  part.material.alpha = Material::Alpha::mask;
  part.material.double_sided = true;
  EXPECT_GT(brightness(map_of_card(part, {1, 1, 1}, low_sun).at(16, 16)), solid + 30);
}

TEST(Shape, ADamagedTextureNamesItsAssetAndMaterial) {
  ModelPart part = card();
  part.material.name = "bark";
  part.material.color_map.texture = std::make_shared<Texture>(Texture{.bytes = "\x89PNG and no more"});
  EXPECT_EQ(error_text([&] { map_of_card(part); }),
            R"(asset "card": the colour texture of material "bark" is damaged; save it again as PNG or JPEG)");
}

}  // namespace
}  // namespace croft::test
