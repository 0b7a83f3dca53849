#include <gmock/gmock.h>

#include "croft/formats/png_writer.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// The terrain's settings start on line 18.
std::string land_with(std::string_view settings, std::string_view first_material = "") {
  return "[materials]\n" + std::string(first_material) + R"(
grass = { color = "#0f0" }
rock = { color = "#f00" }
sand = { color = "#00f" }
[nodes.ground]
type = "noise"
[nodes.land]
type = "terrain"
height = "@ground"
)" + std::string(settings);
}

std::vector<TerrainPatch> patches_of(TestWorld& world) {
  std::vector<TerrainPatch> patches;
  BuildRequest request = world.world().whole();
  request.take = [&](const Chunk& chunk) -> InOrder {
    return [&patches, chunk] { patches.insert(patches.end(), chunk.terrain.begin(), chunk.terrain.end()); };
  };
  world.world().build(request);
  return patches;
}

Digest land_digest(std::string_view settings, std::string_view first_material = "") {
  return TestWorld(land_with(settings, first_material)).build().digest;
}

TEST(Terrain, EachMaterialLiesOverThoseWrittenBeforeItAndWeightsSumToExactlyOne) {
  TestWorld world(land_with(R"(materials = { sand = 1, rock = "x / 70", grass = "y / 30 - 1" }
                               holes = "1 - x / 20")"));
  world.options.evaluation.tile = 64;
  const std::vector<TerrainPatch> patches = patches_of(world);
  ASSERT_EQ(patches.size(), 4);
  for (const TerrainPatch& patch : patches) {
    ASSERT_THAT(patch.weights, testing::ElementsAre(testing::Key(2), testing::Key(1), testing::Key(0)));
    const Window all = patch.heights.window();
    for (auto j = all.south; j < all.north; ++j) {
      for (auto i = all.west; i < all.east; ++i) {
        const auto weight = [&](int index) { return patch.weights[index].second.at(i, j); };
        const double grass = std::clamp(j / 30.0 - 1, 0.0, 1.0);
        ASSERT_NEAR(weight(2), grass, 1e-6);
        ASSERT_NEAR(weight(1), std::clamp(i / 70.0, 0.0, 1.0) * (1 - grass), 1e-6);
        ASSERT_EQ(double{weight(0)} + weight(1) + weight(2), 1);
        ASSERT_EQ(patch.holes->at(i, j), i <= 10 ? 1 : 0);
      }
    }
  }
}

TEST(Terrain, ALayerIsAMask) {
  TestWorld world(land_with(R"(materials = { grass = 1, rock = "@scree" }
[[layers]]
name = "scree"
mask = "x > 50")"));
  const Raster rock = patches_of(world).at(0).weights.at(1).second;
  EXPECT_EQ(rock.at(50, 9), 0);
  EXPECT_EQ(rock.at(51, 9), 1);
}

TEST(Terrain, TheDigestCoversWeightsByNameAndHolesWhateverTheCells) {
  const std::string rocky = R"(materials = { grass = 1, rock = "x < 9" })";
  std::set<std::string> digests;
  for (const std::string& settings : std::vector<std::string>{
           "", rocky, R"(materials = { grass = 1, sand = "x < 9" })", R"(materials = { rock = 1, grass = "x < 9" })",
           R"(materials = { grass = 1, rock = "x < 8" })", R"(holes = "x < 9")", R"(holes = "x < 8")"}) {
    EXPECT_TRUE(digests.insert(land_digest(settings).text()).second) << settings;
  }
  EXPECT_EQ(land_digest(rocky, R"(unused = { color = "#fff" })"), land_digest(rocky));
  TestWorld small_cells(land_with(rocky));
  small_cells.options.evaluation.tile = 13;
  EXPECT_EQ(small_cells.build().digest, land_digest(rocky));

  TestWorld plain(land_with("materials = {}"));
  Digest heights;
  heights.add_samples(plain.raster("ground", {0, 0, 101, 101}));
  EXPECT_EQ(plain.build().digest, heights);
}

TEST(Terrain, BadMasksAreExplained) {
  const auto error = [](std::string_view settings) { return TestWorld(land_with(settings)).error(); };
  EXPECT_THAT(error("materials = { grass = 1, rokc = 1 }"), AllOf(HasSubstr(":18:"), HasSubstr(R"(mean "rock")")));
  EXPECT_THAT(error(R"(materials = { rock = "x > 5" })"), HasSubstr("write rock = 1, or put another before it"));
  EXPECT_THAT(error(R"(materials = { grass = 1, rock = "'a'" })"), HasSubstr("must give a number"));
}

TEST(Materials, AreReadWithTheirDefaults) {
  TestWorld world(land_with("", R"(moss = { texture = "moss.png", tile = 2, roughness = 0.5, mottle = 0 })"));
  const std::string png = encode_png(Image::blank(2, 2));
  world.write("moss.png", png);
  const std::vector<TerrainMaterial>& all = world.world().settings().materials;
  ASSERT_EQ(all.size(), 4);
  EXPECT_EQ(all[0].material.color_map.texture->bytes, png);
  EXPECT_EQ(std::tuple(all[0].tile, all[0].material.roughness, all[0].mottle), std::tuple(2, 0.5, 0));
  EXPECT_THAT(all[1].material.color, testing::ElementsAre(0, testing::DoubleEq(1), 0, 1));
  EXPECT_EQ(std::tuple(all[1].material.roughness, all[1].mottle), std::tuple(1, 0.5));
}

TEST(Materials, BadOnesAreExplained) {
  for (const auto& [entry, told] :
       std::map<std::string, std::string>{{"{}", R"(give it a "color", a "texture" or both)"},
                                          {R"({ colour = "#fff" })", R"(mean "color")"},
                                          {R"({ color = "#fff", tile = 2 })", R"(give it a "texture")"},
                                          {R"({ color = "#fff", mottle = nan })", "from 0 to 1"},
                                          {R"({ texture = "none.png" })", "none.png"},
                                          {R"({ texture = "world.toml" })", "neither a PNG nor a JPEG"}}) {
    EXPECT_THAT(TestWorld(land_with("", "moss = " + entry)).error(),
                AllOf(HasSubstr("world.toml:9:"), HasSubstr(told)));
  }
}

}  // namespace
}  // namespace croft::test
