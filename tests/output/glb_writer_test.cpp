#include "croft/output/glb_writer.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/algorithms/mesh/primitives.hpp"
#include "croft/core/files.hpp"
#include "croft/core/maths.hpp"
#include "croft/formats/gltf_reader.hpp"
#include "croft/output/ground_color.hpp"
#include "support/error_text.hpp"
#include "support/glb_contents.hpp"
#include "support/gltf_maker.hpp"
#include "support/model_measures.hpp"
#include "support/scratch_folder.hpp"

namespace croft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

InstanceBatch one_instance(std::string_view asset, Vec3 position, Quat turn = {}, Vec3 scale = {1, 1, 1}) {
  Points points = Points::born_at(Buffer<std::uint64_t>(1, 1), position.x, position.y);
  std::size_t part = 0;
  for (const double value : {position.z, turn.x, turn.y, turn.z, turn.w, scale.x, scale.y, scale.z}) {
    points[Field::z + part++] = value;
  }
  points.attributes.set(kAssetAttribute, Values::of_text(asset));
  return {"spawn", points};
}

Chunk empty_cell(std::int64_t x, std::int64_t y, double size = 4) { return {.cell = {size, x, y}}; }

/// Of height x * x + 3 * y, with samples 2 m apart.
Chunk terrain_cell(std::int64_t x, std::int64_t squares = 2) {
  Chunk chunk = empty_cell(x, 0, 2.0 * squares);
  const Window vertices{2, x * squares, 0, (x + 1) * squares + 1, squares + 1};
  Raster heights(vertices.grown(1));
  for (std::int64_t j = -1; j <= vertices.north; ++j) {
    for (std::int64_t i = vertices.west - 1; i <= vertices.east; ++i) {
      heights.row(j)[i - vertices.west + 1] = static_cast<float>(4 * i * i + 6 * j);
    }
  }
  chunk.terrain.push_back({"land", vertices, heights});
  return chunk;
}

/// A stem and two arms of different lengths, so that no turn or mirror image looks the same.
Model f_shape() {
  Model shape{{ModelPart{}}};
  for (const auto& [size, place] :
       {std::pair<Vec3, Vec3>{{1, 1, 5}, {}}, {{3, 1, 1}, {2, 0, 4}}, {{2, 1, 1}, {1.5, 0.2, 2}}}) {
    append(shape.parts[0], transformed(make_primitive(Primitive::box, size, {}).parts[0], {.shift = place}));
  }
  return shape;
}

class GlbWriting : public testing::Test {
 protected:
  test::GlbContents write(const std::vector<Chunk>& chunks, std::uint64_t limit = kGlbLimit) {
    const std::unique_ptr<Writer> writer = glb_writer(folder / "world.glb", assets, {.limit = limit});
    parallel_in_order(chunks.size(), [&](std::size_t index) { return writer->encode(Chunk(chunks[index])); });
    writer->finish();
    writer->publish();
    test::GlbContents glb(read_file(path));
    EXPECT_EQ(glb.word(8), glb.bytes.size());
    return glb;
  }

  test::ScratchFolder folder;
  std::filesystem::path path = folder / "world.glb";
  std::vector<Asset> assets{{"f", f_shape()}, {"cone", make_primitive(Primitive::cone, {1, 1, 3}, {})}};
};

TEST_F(GlbWriting, AnFShapeAndItsMirroredCopyArriveAsPlaced) {
  for (const double mirror : {1, -1}) {
    Chunk chunk = empty_cell(-1, 1);
    chunk.instances = {one_instance("f", {1, 2, 3}, turn_about({0, 0, 1}, 30), {1, 2 * mirror, 3})};
    const test::GlbContents glb = write({chunk});
    const Model back = read_gltf(path);
    ASSERT_EQ(back.parts[0].positions.size(), 72U);
    for (std::size_t vertex = 0; vertex < 72; ++vertex) {
      const Vec3 p = to_vec3(assets[0].model.parts[0].positions[vertex]) * Vec3{1, 2 * mirror, 3};
      const Vec3 wanted{1 + p.x * std::sqrt(0.75) - p.y / 2, 2 + p.x / 2 + p.y * std::sqrt(0.75), 3 + p.z};
      EXPECT_LT(length(to_vec3(back.parts[0].positions[vertex]) - wanted), 1e-5);
    }
    EXPECT_NEAR(test::volume_of(back), 10 * 6, 1e-3);
    EXPECT_NEAR(test::least_normal_agreement(back), 1, 1e-6);
    // Only a node may mirror: viewers do not turn the triangles of a single instance.
    const std::vector<float> scale = glb.instance_values(0, "SCALE");
    EXPECT_EQ(scale[0] * scale[1] * scale[2], 6);
  }
}

TEST_F(GlbWriting, AFarInstanceIsExactRelativeToItsCell) {
  Chunk chunk = empty_cell(1, -500'000);
  chunk.instances = {one_instance("cone", {5.001, -1'999'999.998, 7}, {0.1, 0.5, 0.7, 0.5}, {1, 2, 3})};
  const test::GlbContents glb = write({chunk});
  EXPECT_EQ(glb.json["nodes"][1].dump(), R"({"children":[0],"name":"cell_1_-500000","translation":[4,0,2000000]})");
  EXPECT_THAT(glb.instance_values(0, "TRANSLATION"), ElementsAre(1.001F, 7, testing::FloatNear(-0.002F, 1e-8F)));
  EXPECT_THAT(glb.instance_values(0, "ROTATION"), ElementsAre(0.1F, 0.7F, -0.5F, 0.5F));
  EXPECT_THAT(glb.instance_values(0, "SCALE"), ElementsAre(1, 3, 2));
}

TEST_F(GlbWriting, OneMeshInAHundredCellsIsStoredOnce) {
  std::vector<Chunk> chunks;
  for (int x = 0; x < 100; ++x) {
    chunks.push_back(empty_cell(x, 0));
    chunks.back().instances = {one_instance("f", {4.0 * x, 0, 0}, {}, {x % 2 == 0 ? 1.0 : -1.0, 1, 1})};
  }
  const test::GlbContents glb = write(chunks);
  EXPECT_EQ(glb.json["scenes"][0]["nodes"].size(), 100U);
  EXPECT_EQ(glb.json["meshes"].size(), 1U);
  EXPECT_EQ(glb.json["accessors"].size(), 3 + 3 * 100U);
  EXPECT_EQ(test::triangles_of(read_gltf(path)).size(), 100 * 36U);
}

TEST_F(GlbWriting, BatchesAreJoinedAndACellsChunksShareItsNode) {
  Chunk chunk = empty_cell(0, 0);
  chunk.instances = {one_instance("f", {1, 0, 0}), one_instance("cone", {}), {"idle"}, one_instance("f", {2, 0, 0})};
  const test::GlbContents glb = write({chunk, terrain_cell(0), empty_cell(1, 0)});
  EXPECT_THAT(glb.instance_values(0, "TRANSLATION"), ElementsAre(1, 0, 0, 2, 0, 0));
  EXPECT_EQ(glb.json["scenes"][0]["nodes"].dump(), "[3]");
  EXPECT_EQ(glb.json["nodes"][3]["children"].dump(), "[0,1,2]");
}

TEST_F(GlbWriting, TerrainFollowsItsRasterAcrossCells) {
  const test::GlbContents glb = write({terrain_cell(-1), terrain_cell(0)});
  EXPECT_EQ(glb.json["meshes"][0]["primitives"][0]["indices"], glb.json["meshes"][1]["primitives"][0]["indices"]);
  const Model back = read_gltf(path);
  const ModelPart& land = back.parts.at(0);
  EXPECT_EQ(bounds_of(back), (Box{{-4, 0, 0}, {4, 4, 28}}));
  for (std::size_t vertex = 0; vertex < land.positions.size(); ++vertex) {
    const Vec3 p = to_vec3(land.positions[vertex]), normal = normalized(Vec3{-2 * p.x, -3, 1});
    EXPECT_EQ(p.z, p.x * p.x + 3 * p.y);
    EXPECT_LT(length(to_vec3(land.normals[vertex]) - normal), 1e-6);
    EXPECT_LT(length(to_vec3(land.colors[vertex]) - to_vec3(ground_color(p, normal))), 1e-4);
  }
  ASSERT_EQ(test::triangles_of(back).size(), 16U);
  for (const auto& [a, b, c] : test::triangles_of(back)) {
    EXPECT_EQ(cross(b - a, c - a).z, 4);
    EXPECT_TRUE((b - a).plan() == (Vec2{2, 2}) || (c - a).plan() == (Vec2{2, 2}));
  }
}

TEST_F(GlbWriting, MaterialsSurviveAndEqualImagesAreStoredOnce) {
  const std::string odd_name = "a \"b\"\\\n é";
  for (Asset& asset : assets) {
    ModelPart& part = asset.model.parts[0];
    part.uvs[1].resize(part.positions.size(), {0.25, 0.5});
    const TextureUse use{std::make_shared<Texture>(Texture{test::kPngBytes, "image/png", Texture::Wrap::mirror}),
                         1,
                         {1, 2},
                         3,
                         {4, 5},
                         0.5};
    part.material = {
        odd_name, {0, 0.5, 1, 1}, 0.25, 0.75, {1, 0, 0}, Material::Alpha::mask, 0.125, true, use, use, use, use, use,
        4};
  }
  assets[1].model.parts[0].material.unlit = true;
  Chunk chunk = empty_cell(0, 0);
  chunk.instances = {one_instance("f", {}), one_instance("cone", {})};
  chunk.instances[0].node = odd_name + "\xff";
  const test::GlbContents glb = write({chunk});
  EXPECT_EQ(glb.json["images"].size(), 1U);
  EXPECT_EQ(glb.json["nodes"][0]["name"], odd_name + "\uFFFD_f");

  const Model back = read_gltf(path);
  const auto texture = back.parts[0].material.color_map.texture;
  const auto map = [&](double strength) { return testing::FieldsAre(texture, 1, Vec2{1, 2}, 3, Vec2{4, 5}, strength); };
  EXPECT_THAT(back.parts[0].material,
              testing::FieldsAre(odd_name, ElementsAre(0, 0.5, 1, 1), 0.25, 0.75, Vec3{1, 0, 0}, Material::Alpha::mask,
                                 0.125, true, map(1), map(1), map(0.5), map(0.5), map(1), 4, false, ""));
  EXPECT_THAT(*texture,
              testing::FieldsAre(test::kPngBytes, "image/png", Texture::Wrap::mirror, Texture::Wrap::repeat, false));
  EXPECT_THAT(back.parts[0].uvs[1][0], ElementsAre(0.25, 0.5));
  EXPECT_TRUE(back.parts.at(1).material.unlit);
}

TEST_F(GlbWriting, AnEmptyWorldHasNoEmptyArrayAndNoBinaryChunk) {
  const test::GlbContents glb = write({empty_cell(0, 0)});
  EXPECT_EQ(glb.json.dump(),
            R"({"asset":{"generator":"Croft","version":"2.0"},"scene":0,"scenes":[{"name":"world"}]})");
  EXPECT_EQ(glb.bytes.size(), 20 + glb.word(12));
}

TEST_F(GlbWriting, ALargeWorldGivesTheSameBytesAndMeetsItsEstimate) {
  std::vector<Chunk> chunks(20);
  for (int x = 0; x < 20; ++x) {
    chunks[x] = terrain_cell(x, 63);
  }
  std::string alone;
  with_threads(1, [&] { alone = write(chunks).bytes; });
  EXPECT_TRUE(write(chunks).bytes == alone);
  const std::uint64_t estimate = glb_size(20 * 64 * 64, 0);
  EXPECT_LT(estimate, alone.size());
  EXPECT_GT(estimate, 0.95 * alone.size());
  EXPECT_GT(glb_size(1ULL << 59, 1ULL << 61), kGlbLimit);
}

TEST_F(GlbWriting, PassingTheLimitIsRefusedAtOnceAndKeepsThePreviousFile) {
  const std::string before = write({terrain_cell(0)}).bytes;
  EXPECT_THAT(test::error_text(
                  [&] { glb_writer(folder / "world.glb", assets, {.limit = 5000})->encode(terrain_cell(0, 20))(); }),
              AllOf(HasSubstr("--region"), HasSubstr("spacing"), HasSubstr("per-cell")));
  EXPECT_EQ(read_file(path), before);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace croft
