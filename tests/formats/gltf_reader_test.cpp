#include "croft/formats/gltf_reader.hpp"

#include "croft/algorithms/mesh/model_edits.hpp"
#include "support/gltf_maker.hpp"
#include "support/model_measures.hpp"
#include "support/reader_probe.hpp"

namespace croft {
namespace {

using test::Triangle;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

Model read_from_disk(const std::filesystem::path& path) { return read_gltf(path); }

class GltfReader : public test::ReaderProbe<read_from_disk>, protected test::GltfMaker {
 protected:
  Model model() { return read(glb()); }
  std::vector<Triangle> triangles() { return test::triangles_of(model()); }

  std::string refusal_after(const char* pointer, const nlohmann::json& value) {
    GltfMaker changed = *this;
    changed.json[nlohmann::json::json_pointer(pointer)] = value;
    return refusal(changed.glb());
  }

  void add_texture(const nlohmann::json& image) {
    patch(
        R"({"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}]})");
    primitive()["material"] = 0;
    json["images"][0] = image;
  }
};

constexpr Triangle kPlain{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}}};

TEST_F(GltfReader, TurnsYUpIntoZUpAndMakesFlatNormals) {
  EXPECT_THAT(triangles(), ElementsAre(kPlain));
  EXPECT_THAT(model().parts[0].normals, Each(ElementsAre(0, 0, 1)));
}

TEST_F(GltfReader, BakesTheDefaultScenesHierarchyIntoOnePartForAMaterial) {
  // The quaternion takes x to y, y to z and z to x.
  patch(R"({"scene": 1.0, "scenes": [{"nodes": [2]}, {"nodes": [0]}], "nodes": [
      {"mesh": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 10,20,30,1], "children": [1]},
      {"mesh": 0, "translation": [1,0,0], "rotation": [0.5,0.5,0.5,0.5], "scale": [2,1,3]}, {"mesh": 0}]})");
  EXPECT_THAT(triangles(), ElementsAre(Triangle{{{10, -30, 20}, {11, -30, 20}, {10, -28, 20}}},
                                       Triangle{{{11, -30, 20}, {11, -30, 22}, {5, -30, 20}}}));
  EXPECT_EQ(model().parts.size(), 1U);
}

TEST_F(GltfReader, TakesWholeNumbersWrittenWithAPoint) {
  nlohmann::json leaves = json.flatten();
  for (nlohmann::json& leaf : leaves) {
    leaf = leaf.is_number() ? nlohmann::json(leaf.get<double>()) : leaf;
  }
  json = leaves.unflatten();
  EXPECT_THAT(triangles(), ElementsAre(kPlain));
}

TEST_F(GltfReader, AMirroredNodeStillFacesUp) {
  json["nodes"][0]["scale"] = {-1, 1, 1};
  EXPECT_THAT(triangles(), ElementsAre(Triangle{{{0, 0, 0}, {0, 2, 0}, {-1, 0, 0}}}));
  EXPECT_EQ(test::least_normal_agreement(model()), 1);
}

TEST_F(GltfReader, ReadsStripsAndFansAndDropsUnusedVertices) {
  attributes()["POSITION"] = accessor<float>("VEC3", 5, {0, 0, 0, 1, 0, 0, 0, 0, -1, 1, 0, -1, 9, 9, 9});
  attributes()["NORMAL"] = accessor<float>("VEC3", 5, {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0});
  for (const auto& [mode, corners] : std::map<int, std::vector<std::uint8_t>>{{5, {0, 1, 2, 3}}, {6, {0, 1, 3, 2}}}) {
    primitive()["mode"] = mode;
    primitive()["indices"] = accessor("SCALAR", 4, corners);
    EXPECT_EQ(triangles().size(), 2U);
    EXPECT_EQ(test::least_normal_agreement(model()), 1);
    EXPECT_EQ(bounds_of(model()), (Box{{0, 0, 0}, {1, 1, 0}}));
  }
}

TEST_F(GltfReader, ReadsInterleavedQuantisedAndSparseAccessors) {
  const int positions = accessor<std::int16_t>("VEC3", 3, {7, 7, 0, 0, 0, 7, 7, 7, 1, 0, 0, 7, 7, 7, 5, 5, 5, 7});
  json["bufferViews"][1]["byteStride"] = 12;
  json["accessors"][positions]["byteOffset"] = 4;
  const int places = view<std::uint8_t>({2}), values = view<std::int16_t>({0, 0, -2});
  json["accessors"][positions]["sparse"] = {{"count", 1},
                                            {"indices", {{"bufferView", places}, {"componentType", 5121}}},
                                            {"values", {{"bufferView", values}}}};
  attributes() = {{"POSITION", positions},
                  {"NORMAL", accessor<std::int8_t>("VEC3", 3, {0, 127, 0, 0, 127, 0, 0, 127, 0}, true)},
                  {"TANGENT", accessor<std::int8_t>("VEC4", 3, {0, 0, -128, -127, 0, 0, 0, 0, 0, 0, 0, 0}, true)},
                  {"COLOR_0", accessor<std::uint8_t>("VEC3", 3, {255, 0, 51, 0, 0, 0, 0, 0, 0}, true)},
                  {"TEXCOORD_0", accessor<float>("VEC2", 3, {0.5, NAN, 0, 0, 0, 0})},
                  {"TEXCOORD_1", accessor<std::uint16_t>("VEC2", 3, {0, 65535, 0, 0, 0, 0}, true)}};
  EXPECT_THAT(triangles(), ElementsAre(kPlain));
  const ModelPart part = model().parts[0];
  EXPECT_THAT(part.normals[0], ElementsAre(0, 0, 1));
  EXPECT_THAT(part.tangents[0], ElementsAre(0, 1, 0, -1));
  EXPECT_THAT(part.colors[0], ElementsAre(1, 0, 0.2F, 1));
  EXPECT_THAT(part.uvs[0][0], ElementsAre(0.5, 0));
  EXPECT_THAT(part.uvs[1][0], ElementsAre(0, 1));
}

TEST_F(GltfReader, AppliesAnInstancesTransformBeforeItsNodes) {
  json["nodes"][0]["scale"] = {2, 2, 2};
  json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
      accessor<float>("VEC3", 2, {0, 0, 0, 0, 5, 0});
  EXPECT_EQ(triangles().size(), 2U);
  EXPECT_EQ(bounds_of(model()), (Box{{0, 0, 0}, {2, 4, 10}}));
}

TEST_F(GltfReader, KeepsTheStoredPoseOfMorphTargetsAndSkins) {
  patch(R"({"scenes": [{"nodes": [0, 1]}], "skins": [{"joints": [1]}],
      "nodes": [{"mesh": 0, "skin": 0, "weights": [0.5], "translation": [99,0,0]}, {"translation": [0,7,0]}]})");
  primitive()["targets"][0]["POSITION"] = accessor<float>("VEC3", 3, {0, 0, 0, 4, 0, 0, 0, 0, 0});
  attributes()["JOINTS_0"] = accessor("VEC4", 3, std::vector<std::uint8_t>(12));
  attributes()["WEIGHTS_0"] = accessor("VEC4", 3, std::vector<float>(12, 0.25));
  EXPECT_EQ(bounds_of(model()), (Box{{0, 0, 7}, {3, 2, 7}}));
  json["skins"][0]["inverseBindMatrices"] =
      accessor<float>("MAT4", 1, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -3, 0, 1});
  EXPECT_EQ(bounds_of(model()), (Box{{0, 0, 4}, {3, 2, 4}}));
}

TEST_F(GltfReader, ReadsAWholeMaterial) {
  add_texture({{"bufferView", view(std::vector(test::kPngBytes.begin(), test::kPngBytes.end()))}});
  patch(
      R"({"textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}],
    "materials": [{"name": "leaf", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
      "emissiveFactor": [1, 0.5, 0], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
      "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 0, "strength": 0.5, "texCoord": 1},
      "emissiveTexture": {"index": 0}, "pbrMetallicRoughness": {"baseColorFactor": [0, 0.5, 1, 1], "roughnessFactor": 0.75,
        "metallicRoughnessTexture": {"index": 0}, "baseColorTexture": {"index": 0, "extensions":
          {"KHR_texture_transform": {"offset": [1, 2], "rotation": 3, "scale": [4, 5], "texCoord": 1}}}}}]})");
  const Material leaf = model().parts[0].material;
  EXPECT_THAT(
      leaf, testing::FieldsAre("leaf", ElementsAre(0, 0.5, 1, 1), 1, 0.75, Vec3{1, 0.5, 0}, Material::Alpha::mask, 0.25,
                               true, testing::_, testing::_, testing::_, testing::_, testing::_, 4, false, ""));
  const auto texture = leaf.color_map.texture;
  EXPECT_THAT(*texture,
              testing::FieldsAre(test::kPngBytes, "image/png", Texture::Wrap::clamp, Texture::Wrap::mirror, true));
  EXPECT_THAT(leaf.color_map, testing::FieldsAre(texture, 1, Vec2{1, 2}, 3, Vec2{4, 5}, 1));
  EXPECT_THAT(leaf.occlusion_map, testing::FieldsAre(texture, 1, Vec2{}, 0, Vec2{1, 1}, 0.5));
  EXPECT_EQ(leaf.normal_map.strength, 2);
  EXPECT_THAT(leaf.maps(), Each(testing::Field(&TextureUse::texture, texture)));
}

TEST_F(GltfReader, FindsBuffersAndTexturesWhereverTheyAre) {
  write_file(folder / "a+b é.bin", binary);
  create_folder(folder / "maps");
  write_file(folder / "maps/100%25.jpg", test::kJpegBytes);
  json["buffers"][0]["uri"] = "a+b%20%C3%A9.bin";
  for (const char* uri : {"maps/100%2525.jpg", "maps\\100%25.jpg", "data:image/jpg;base64,/9j/4C4uLi7/2Q=="}) {
    add_texture({{"uri", uri}});
    const Model found = read("\xef\xbb\xbf" + json.dump(2));
    EXPECT_THAT(test::triangles_of(found), ElementsAre(kPlain));
    EXPECT_EQ(found.parts[0].material.color_map.texture->bytes, test::kJpegBytes);
    EXPECT_EQ(found.parts[0].material.color_map.texture->media_type, "image/jpeg");
  }
}

TEST_F(GltfReader, NamesWhatIsMissingOrUnsupported) {
  EXPECT_THAT(refusal_after("/buffers/0/uri", "lost.bin"), HasSubstr("buffer \"lost.bin\" is missing"));
  write_file(folder / "cut.png", test::kPngBytes.substr(0, 9));
  EXPECT_THAT(refusal_after("/buffers/0/uri", "cut.png"), HasSubstr("\"cut.png\" has 9 of its 36 bytes"));
  for (const char* name : {"KHR_draco_mesh_compression", "EXT_meshopt_compression", "ACME_new"}) {
    EXPECT_THAT(refusal_after("/extensionsRequired/0", name), AllOf(HasSubstr(name), HasSubstr("; export it without")));
  }
  EXPECT_THAT(refusal_after("/asset/version", "1.0"), HasSubstr("glTF 2.0"));
  EXPECT_THAT(refusal_after("/meshes/0/primitives/0/mode", 1), HasSubstr("no triangles"));
  EXPECT_THAT(refusal("{\n\"asset\": {},\n}"), HasSubstr("input:3: "));
  add_texture({{"uri", "old%20bark.png"}});
  EXPECT_THAT(refusal(glb()), HasSubstr("texture \"old bark.png\" is missing"));
  EXPECT_THAT(refusal_after("/images/0/uri", "cut.png"), HasSubstr("\"cut.png\" is cut off"));
}

TEST_F(GltfReader, RefusesWhatPointsNowhere) {
  primitive()["indices"] = accessor<std::uint16_t>("SCALAR", 3, {0, 1, 2});
  const std::vector<std::pair<const char*, nlohmann::json>> faults{
      {"/scene", 1},
      {"/nodes/0/children/0", 0},
      {"/nodes/0/children/0", 7},
      {"/nodes/0/mesh", 1},
      {"/nodes/0/mesh", "0"},
      {"/nodes/0/scale", {1, 1}},
      {"/nodes/0/scale", {1e300, 1, 1}},
      {"/nodes/0/skin", 0},
      {"/accessors/0/count", 2},
      {"/accessors/0/count", 2'000'000'000},
      {"/accessors/0/byteOffset", 4},
      {"/accessors/0/byteOffset", -4},
      {"/accessors/0/type", "VEC2"},
      {"/accessors/0/bufferView", -1},
      {"/bufferViews/0/byteOffset", 40},
      {"/bufferViews/0/byteStride", 4},
      {"/bufferViews/0/buffer", 1},
      {"/meshes/0/primitives/0/material", 0},
      {"/meshes/0/primitives/0/attributes/NORMAL", 1},
      {"/meshes/0/primitives/1", nlohmann::json::object()},
      {"/extras", nlohmann::json::parse(std::string(200, '[') + std::string(200, ']'))}};
  for (const auto& [pointer, value] : faults) {
    EXPECT_THAT(refusal_after(pointer, value), HasSubstr("damaged")) << pointer;
  }
}

TEST_F(GltfReader, RefusesEveryTruncation) {
  expect_every_truncation_refused(glb());
  expect_every_truncation_refused(json.dump());
}

TEST_F(GltfReader, SurvivesDamage) {
  add_texture({{"bufferView", view(std::vector(test::kPngBytes.begin(), test::kPngBytes.end()))}});
  primitive()["indices"] = accessor<std::uint16_t>("SCALAR", 3, {0, 1, 2});
  expect_damage_survived(glb(), 0x04, [](const Model& found) { return !find_defect(found); });
}

}  // namespace
}  // namespace croft
