#include "croft/formats/models/obj_reader.hpp"

#include "croft/formats/png_writer.hpp"
#include "support/mesh_worlds.hpp"
#include "support/reader_probe.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

MeshFile read_obj_from_disk(const std::filesystem::path& path) { return read_obj({}, path); }

class ObjReading : public ReaderProbe<read_obj_from_disk> {
 protected:
  Mesh mesh(std::string_view text) { return joined(read(text).seen); }
  Material material(std::string_view library) {
    write_file(folder / "my looks.mtl", library);
    return mesh("mtllib my looks.mtl\nusemtl Oak #2\n" + std::string(kSheet)).materials.at(0);
  }

  static constexpr std::string_view kSheet = "v 0 0 0\nv 1.5 0 0\nv 0 2 0\nf 1 2 3\n";
  // An L of area 3 that is 2 deep. A fan from the first corner of either end would leave the shape.
  static constexpr std::string_view kBracket =
      "v 2 0 2\nv 2 1 2\nv 1 1 2\nv 1 2 2\nv 0 2 2\nv 0 0 2\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\n"
      "f -12 -11 -10 -9 -8 -7\nf -6 -1 -2 -3 -4 -5\nf -12 -6 -5 -11\nf -11 -5 -4 -10\nf -10 -4 -3 -9\n"
      "f -9 -3 -2 -8\nf -8 -2 -1 -7\nf -7 -1 -6 -12\n";
};

TEST_F(ObjReading, ConcaveFacesAreFilledAndYBecomesUp) {
  const Mesh bracket = mesh(kBracket);
  EXPECT_DOUBLE_EQ(enclosed_volume(bracket), 6);
  EXPECT_DOUBLE_EQ(area_of(bracket), 2 * 3 + 8 * 2);
  EXPECT_TRUE(has_bounds(bracket, {0, -2, 0}, {2, 0, 2}));
}

TEST_F(ObjReading, EveryDigitIsKept) {
  EXPECT_EQ(mesh("v 9999999.123456789 0.1 -3\nv 0 0 0\nv 1 0 0\nf 1 2 3").positions[0],
            (Vec3{9999999.123456789, 3, 0.1}));
}

TEST_F(ObjReading, EveryWayOfSavingGivesTheSameMesh) {
  using namespace std::string_literals;
  std::string wide = "\xff\xfe";
  std::ranges::for_each(kSheet, [&](char letter) { wide += {letter, '\0'}; });
  const std::uint64_t plain = content_hash(mesh(kSheet));
  for (const std::string& text :
       {"\xef\xbb\xbfv 0 0 0\r\nv 1.5 0 0\r\nv 0 2 0\r\nf 1 2 3"s, wide, "v 0 0 0\rv 1.5 0 0\rv 0 2 0\rf 1 2 3\r\x1a"s,
        "# C:\\\n\n  V\t0  -0 0 # origin\nv +15e-1 .0 0. 1\nv 0 2 \\\n 0\nf 1 2 3#end\n"s,
        "v 0,0 0,0 0,0\nv 1,5 0,0 0,0\nv 0,0 2,0 0,0\nf 1// 2// 3//\n"s,
        "g\nf 1 2 2 3\nv 0 0 0\nv 1.5 0 0\nv 0 2 0\nv 9 9 9\nl 1 4\np 4\nf 1 1 2\n"s}) {
    const MeshFile file = read(text);
    EXPECT_EQ(content_hash(joined(file.seen)), plain) << text;
    EXPECT_TRUE(file.warnings.empty()) << text;
  }
}

TEST_F(ObjReading, FaultsAreToldWithTheirLine) {
  for (const auto& [line, problem] :
       std::vector<std::pair<std::string, std::string>>{{"v 1 2", "too few numbers"},
                                                        {"v 1 2 3x", "\"3x\" is not a number"},
                                                        {"v 1 nan 3", "\"nan\" is not a number"},
                                                        {"v 1 2 -1.#IND", "no vertex"},
                                                        {"v 1 2 3e38", "from the origin"},
                                                        {"f 1 2", "fewer than three"},
                                                        {"f 0 1 2", "counting from 1"},
                                                        {"f -4 1 2", "counting from 1"},
                                                        {"f 1 2 3.5", "\"3.5\" is no corner"},
                                                        {"f 1 2 4", "vertex 4, and the file has 3"},
                                                        {"f 1/1 2/1 3/1", "texture coordinate 1"},
                                                        {"surf 0 1 0 1 1 2 3", "export it as polygons"}}) {
    EXPECT_THAT(refusal(std::string(kSheet) + line),
                AllOf(testing::StartsWith(path.string() + ":5: "), HasSubstr(problem)));
  }
  EXPECT_THAT(refusal(""), HasSubstr("is empty"));
  EXPECT_THAT(refusal("version https://git-lfs.github.com/spec/v1\n"), HasSubstr("git lfs pull"));
  EXPECT_THAT(refusal("solid cube\nfacet normal 0 0 1\n"), HasSubstr("no OBJ model"));
  EXPECT_THAT(refusal("v 0 0 0\n"), HasSubstr("has no faces"));
  EXPECT_THAT(read("vv 1 2 3\n" + std::string(kSheet)).warnings.at(0).text(), HasSubstr(":1: \"vv\" means nothing"));
}

TEST_F(ObjReading, DamageNeverGivesABrokenMesh) {
  for (const char flip : {'\x01', '\x04', '\x1d'}) {
    expect_damage_survived("vt 0 1\nvn 0 0 1\ns 1\n" + std::string(kBracket) + "f 1/1/1 2/1/1 3/1/1\n", flip,
                           [](const MeshFile& file) { return !find_defect(file.seen.at(0).mesh); });
  }
}

TEST_F(ObjReading, CornersKeepTheirNormalsCoordinatesAndColors) {
  const Mesh sheet = mesh(
      "v 0 0 0 255 0 0\nv 1 0 0 0 0 0\nv 0 1 0 0 0 0\nvt 0.25 0.25\nvn 0 2 0\nvn nan nan nan\n"
      "f 1/1/1 2/1/2 3/1\n");
  EXPECT_EQ(sheet.uvs[0], (std::array{0.25F, 0.75F}));
  EXPECT_EQ(sheet.colors[0], (std::array<float, 4>{1, 0, 0, 1}));
  EXPECT_EQ(sheet.normals, (std::vector<std::array<float, 3>>{{0, 0, 1}, {0, -1, 0}, {0, -1, 0}}));
}

TEST_F(ObjReading, ASmoothingGroupRoundsAnEdge) {
  const std::string places = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n";
  EXPECT_TRUE(is_near(to_vec3(mesh(places + "s 1\nf 1 2 3\nf 2 1 4\n").normals[0]), normalized(Vec3{0, -1, 1}), 1e-6));
  EXPECT_EQ(to_vec3(mesh(places + "s 1\nf 1 2 3\ns 2\nf 2 1 4\n").normals[0]), (Vec3{0, -1, 0}));
}

TEST_F(ObjReading, MaterialsComeFromTheLibrary) {
  const Material oak =
      material("newmtl Oak #1\nKd 1\nnewmtl Oak #2\nKd 0.5 0.25 0\nd 0.75\nTr 0.9\nNs 250\nKe 4 2 0\n");
  EXPECT_EQ(oak.color, (std::array{0.5, 0.25, 0.0, 0.75}));
  EXPECT_EQ(oak.alpha, Material::Alpha::blend);
  EXPECT_EQ(oak.roughness, 0.5);
  EXPECT_EQ(oak.emissive * oak.emissive_strength, (Vec3{4, 2, 0}));
}

TEST_F(ObjReading, AMaterialThatTheLibraryLacksIsAWarning) {
  write_file(folder / "empty.mtl", "");
  EXPECT_THAT(read("mtllib empty.mtl\nusemtl oak\n" + std::string(kSheet)).warnings.at(0).text(),
              HasSubstr(":2: material \"oak\" is in no MTL file"));
}

TEST_F(ObjReading, APictureIsFoundUnderThePathOfAnotherMachine) {
  const std::string picture = encode_png(Image::blank(2, 2));
  write_file(folder / "Old Oak.PNG", picture);
  const Material oak = material("newmtl Oak #2\nKd 0 0 0\nmap_Kd -s 2 4 -clamp on C:\\art\\old oak.png\n");
  ASSERT_TRUE(oak.color_map.texture);
  EXPECT_EQ(oak.color_map.texture->bytes, picture);
  EXPECT_EQ(oak.color_map.texture->wrap_u, Texture::Wrap::clamp);
  EXPECT_EQ(oak.color_map.scale, (Vec2{2, 4}));
  EXPECT_EQ(oak.color[0], 1);
}

TEST(ObjInAWorld, IsAnAssetAndWarnsOfWhatIsMissing) {
  TestWorld world("post = { file = \"Post.OBJ\", scale = 2 }\n[nodes]\nit = { type = \"mesh\", asset = \"post\" }\n");
  world.write("Post.OBJ",
              "mtllib post.mtl\nmtllib gone.mtl\nusemtl oak\nv 0 0 0\nv 1 0 0\nv 0 3 0\nv 9 9 9\nf 1 2 3\n"
              "o UCX_post_00\nf 1 2 4\n");
  world.write("post.mtl", "newmtl oak\nmap_Kd bark.png\n");
  EXPECT_TRUE(has_bounds(only_mesh(world, "it"), {0, 0, 0}, {2, 0, 6}));
  EXPECT_THAT(world.warnings(), AllOf(HasSubstr("Post.OBJ:2: \"gone.mtl\" is missing"),
                                      HasSubstr("post.mtl:2: a texture is left out: \"bark.png\" is missing")));
}

TEST_F(ObjReading, ClosedObjectsStayApartAndOpenOnesAreJoined) {
  std::string split(kBracket);
  split.insert(split.find("f -12 -6"), "g sides\n");
  TestWorld world(R"([nodes]
it = { type = "mesh", file = "three.obj" })");
  world.write("three.obj", "g a\n" + std::string(kBracket) + "g a\n" + std::string(kBracket) + "g ends\n" + split);
  const Meshes meshes = meshes_of(world, "it");
  ASSERT_EQ(meshes.size(), 3U);
  for (std::size_t index = 0; index < 3; ++index) {
    EXPECT_DOUBLE_EQ(enclosed_volume(meshes[index]), 6);
  }
}

TEST_F(ObjReading, ObjectsAreThePartsOfAnAssembly) {
  TestWorld world(R"([nodes]
it = { type = "assembly", file = "camp.obj" }
lit = { type = "filter", points = "@it", where = "lamp" })");
  world.write("camp.obj", "o Lamp.001\n" + std::string(kSheet) + "o Bench\n" + std::string(kBracket));
  EXPECT_EQ(world.points("it", {-9, -9, 9, 9}).size, 2U);
  const Points lamps = world.points("lit", {-9, -9, 9, 9});
  ASSERT_EQ(lamps.size, 1U);
  EXPECT_EQ(lamps.position(0), (Vec3{0.75, 0, 0}));
}

}  // namespace
}  // namespace croft::test
