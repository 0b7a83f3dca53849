#include "croft/formats/models/model_files.hpp"

#include <fmt/core.h>

#include <numbers>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/formats/png_writer.hpp"
#include "support/assimp_view.hpp"
#include "support/error_text.hpp"
#include "support/mesh_worlds.hpp"
#include "support/world_folder.hpp"

namespace croft::test {
namespace {

using testing::ElementsAre;
using testing::Key;

// An upright F of area 10, 1 deep, whose front is red.
std::string letter_f() {
  constexpr std::array<Vec2, 10> kOutline{
      {{0, 0}, {1, 0}, {1, 2}, {3, 2}, {3, 3}, {1, 3}, {1, 4}, {4, 4}, {4, 5}, {0, 5}}};
  std::string text = "mtllib f.mtl\n";
  for (const Vec2 corner : kOutline) {
    text += fmt::format("v {0} {1} 1\nv {0} {1} 0\n", corner.x, corner.y);
  }
  text += "usemtl red\nf 1 3 5 7 9 11 13 15 17 19\nusemtl blue\nf 20 18 16 14 12 10 8 6 4 2\n";
  for (int at = 0; at < 20; at += 2) {
    text += fmt::format("f {} {} {} {}\n", at + 1, at + 2, (at + 2) % 20 + 2, (at + 2) % 20 + 1);
  }
  return text;
}

// Which of the faces has the same corners in the same direction, if any.
std::optional<std::size_t> place_of_face(const AssimpView::Object& object, std::array<Vec3, 3> face) {
  for (int turn = 0; turn < 3; ++turn, std::ranges::rotate(face, face.begin() + 1)) {
    for (std::size_t index = 0; index < object.faces.size(); ++index) {
      if (std::ranges::equal(object.faces[index], face, [](Vec3 a, Vec3 b) { return length(a - b) < 1e-4; })) {
        return index;
      }
    }
  }
  return std::nullopt;
}

class EachFormat : public testing::TestWithParam<std::string> {
 protected:
  void expect_the_letter(const AssimpView::Object& object, double x_scale) const {
    const Mesh letter = read_mesh_file({}, folder / "f.obj").seen.at(0).mesh;
    const double sine = 0.5, cosine = std::numbers::sqrt3 / 2;
    EXPECT_EQ(object.faces.size(), 36U);
    EXPECT_NEAR(object.volume(), 60, 1e-3);
    for (std::size_t index = 0; index < letter.face_count(); ++index) {
      std::array<Vec3, 3> face = letter.face(index);
      for (Vec3& corner : face) {
        const auto [x, y, z] = corner * Vec3{x_scale, 2, 3};
        corner = {1 + x * cosine - y * sine, 2 + x * sine + y * cosine, 3 + z};
      }
      if (x_scale < 0) {
        std::swap(face[1], face[2]);
      }
      const std::optional<std::size_t> found = place_of_face(object, face);
      ASSERT_TRUE(found) << "face " << index;
      EXPECT_EQ(object.materials[*found], letter.materials[letter.face_materials[index]].name);
      EXPECT_TRUE(object.normals.empty() || is_near(object.normals[3 * *found], normal_of(face), 1e-4));
    }
  }

  WorldFolder folder;
  std::filesystem::path path = folder / ("my gate." + GetParam());
};

INSTANTIATE_TEST_SUITE_P(Models, EachFormat, testing::Values("obj", "glb", "fbx"),
                         [](const auto& format) { return format.param; });

TEST_P(EachFormat, ModelsArriveNeitherTurnedNorMirrored) {
  folder.write("f.obj", letter_f());
  folder.write("f.mtl", "newmtl red\nKd 0.75 0 0\nnewmtl blue\nKd 0 0 0.5\n");
  folder.write("world.toml", R"(format = 1
world = { bounds = [-50, -50, 50, 50] }
[nodes]
f = { type = "mesh", file = "f.obj", at = [1, 2, 3], yaw = 30, scale = [1, 2, 3] }
g = { type = "mesh", file = "f.obj", at = [1, 2, 3], yaw = 30, scale = [-1, 2, 3] }
plain = { type = "output_mesh", meshes = "@f" }
mirrored = { type = "output_mesh", meshes = "@g" }
)");
  folder.output_of({"build", ".", "--format", GetParam()});
  const AssimpView seen(folder / ((GetParam() == "glb" ? "out/world." : "out/meshes.") + GetParam()));
  expect_the_letter(seen.starting("plain_"), 1);
  expect_the_letter(seen.starting("mirrored_"), -1);
  EXPECT_EQ(seen.colors.at("red"), (Vec3{0.75, 0, 0}));
  EXPECT_EQ(seen.colors.at("blue"), (Vec3{0, 0, 0.5}));
}

TEST_P(EachFormat, CollisionIsNamedAfterItsMeshAndMovesWithIt) {
  const Mesh piece = box_mesh({1, 2, 2}, {});
  write_model_file(path, {{"Tür #1\nv 0",
                           {10, 20, 30},
                           box_mesh({2, 2, 2}, {}),
                           {transformed(piece, {.shift = {-0.5, 0, 0}}), transformed(piece, {.shift = {0.5, 0, 0}})}}});
  const AssimpView seen(path);
  ASSERT_THAT(seen.objects, ElementsAre(Key("Tür__1_v_0"), Key("UCX_Tür__1_v_0_00"), Key("UCX_Tür__1_v_0_01")));
  EXPECT_TRUE(is_near(seen.starting("Tür").bounds().min, {9, 19, 29}, 1e-5));
  EXPECT_TRUE(is_near(seen.starting("UCX_Tür__1_v_0_01").bounds().min, {10, 19, 29}, 1e-5));
  EXPECT_NEAR(seen.starting("UCX_Tür__1_v_0_00").volume(), 4, 1e-4);
  if (GetParam() != "fbx") {
    const MeshFile back = read_mesh_file({}, path);
    ASSERT_EQ(back.seen.size(), 1U);
    EXPECT_DOUBLE_EQ(enclosed_volume(back.seen[0].mesh), 8);
    ASSERT_EQ(back.collision.size(), 2U);
    EXPECT_TRUE(has_bounds(back.collision[0].mesh, {9, 19, 29}, {10, 21, 31}));
    std::vector<Diagnostic> warnings;
    EXPECT_EQ(mesh_of(read_model_file({}, path, warnings)).face_count(), 12U);
    EXPECT_TRUE(warnings.empty());
  }
}

TEST_P(EachFormat, PicturesLieTheRightWayUp) {
  const auto picture = std::make_shared<Texture>(Texture{encode_png(Image::blank(2, 2)), "image/png"});
  write_model_file(path, {{"sign",
                           {},
                           {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}},
                            .corners = {0, 1, 2},
                            .face_materials = {0},
                            .materials = {{.name = "paint", .color_map = {picture}}},
                            .uvs = {{0, 1}, {0.5, 1}, {0, 0.25}}}}});
  const AssimpView seen(path);
  EXPECT_THAT(seen.starting("sign").uvs, ElementsAre(Vec2{0, 0}, Vec2{0.5, 0}, Vec2{0, 0.75}));
  EXPECT_THAT(seen.textured, ElementsAre("paint"));
  const std::filesystem::path holder = GetParam() == "obj" ? folder / "my_gate_texture_1.png" : path;
  EXPECT_NE(read_file(holder).find(picture->bytes), std::string::npos);

  write_model_file(path, {{"sign", {}, box_mesh({1, 1, 1}, {})}});
  EXPECT_FALSE(std::filesystem::exists(folder / "my_gate_texture_1.png"));
}

TEST(ModelFiles, MaterialsOfOneNameAreToldApartAndTheirPicturesPlaced) {
  const ScratchFolder folder;
  const auto picture = std::make_shared<Texture>(Texture{encode_png(Image::blank(2, 2)), "image/png"});
  const Mesh red = box_mesh({1, 1, 1}, {.name = "plain", .color = {1, 0, 0, 1}});
  const Mesh tiled = box_mesh({1, 1, 1}, {.name = "plain", .color_map = {.texture = picture, .scale = {4, 1}}});
  for (const char* name : {"a.obj", "a.fbx"}) {
    write_model_file(folder / name, {{"a", {}, red}, {"b", {}, tiled}, {"c", {}, red}});
    const AssimpView seen(folder / name);
    EXPECT_EQ(seen.starting("b").materials.at(0), "plain_2");
    EXPECT_EQ(seen.starting("c").materials.at(0), "plain");
    EXPECT_EQ(std::ranges::max(seen.starting("b").uvs, {}, &Vec2::x).x, 4);
  }
  EXPECT_THAT(error_text([&] { write_model_file(folder / "a.stl", {}); }), testing::HasSubstr(".fbx, .glb or .obj"));
}

}  // namespace
}  // namespace croft::test
