#include "croft/formats/models/fbx_reader.hpp"

#include <fmt/core.h>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/formats/metre_grid.hpp"
#include "croft/formats/models/fbx_scene.hpp"
#include "support/croft_process.hpp"
#include "support/curve_worlds.hpp"
#include "support/reader_probe.hpp"

namespace croft::test {
namespace {

MeshFile read_fbx_file(const std::filesystem::path& path) { return read_fbx({}, path); }

class FbxReading : public ReaderProbe<read_fbx_file> {
 protected:
  // One triangle under a parent, as 3ds Max writes it: with Z up, in inches.
  static std::string max_scene(std::string_view parent, std::string_view child) {
    return fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{ FBXVersion: 7400 }}
GlobalSettings: {{ Properties70: {{
  P: "UpAxis", "int", "Integer", "",2  P: "FrontAxis", "int", "Integer", "",1  P: "FrontAxisSign", "int", "Integer", "",-1
  P: "UnitScaleFactor", "double", "Number", "",2.54 }} }}
Objects: {{
  Geometry: 1, "Geometry::", "Mesh" {{ Vertices: *9 {{ a: 0,0,0,100,0,0,
0,200,0 }} PolygonVertexIndex: *3 {{ a: 0,1,-3 }} }}
  Model: 2, "Model::arm", "Null" {{ Properties70: {{ {} }} }}
  Model: 3, "Model::flag", "Mesh" {{ Properties70: {{ {} }} }}
}}
Connections: {{ C: "OO",2,0  C: "OO",3,2  C: "OO",1,3 }}
)",
                       parent, child);
  }

  static std::string crate() {
    FbxScene scene;
    scene.add("crate", box_mesh({1, 2, 3}, with_metre_grid({.name = "wood"})), {4, 5, 6});
    return scene.finish();
  }
};

TEST_F(FbxReading, FollowsUnitsAxesPivotsAndParents) {
  const auto corner = [&](std::string_view parent, std::string_view child) {
    return read(max_scene(parent, child)).seen.at(0).mesh.positions.at(1) * (1 / 0.0254);
  };
  EXPECT_TRUE(is_near(corner("", ""), {100, 0, 0}));
  EXPECT_TRUE(is_near(corner(R"(P: "Lcl Rotation","","","A",0,0,90 P: "GeometricTranslation","","","",9,9,9)",
                             R"(P: "Lcl Translation","","","A",10,0,5)"),
                      {0, 110, 5}));
  EXPECT_TRUE(
      is_near(corner("", R"(P: "Lcl Rotation","","","A",0,0,90 P: "RotationPivot","","","",50,0,0)"), {50, 50, 0}));
  // Z first, and then X.
  EXPECT_TRUE(is_near(
      corner("", R"(P: "RotationActive","","","",1 P: "RotationOrder","","","",5 P: "Lcl Rotation","","","A",90,0,90)"),
      {0, 0, 100}));
  const Mesh mirrored = read(max_scene(R"(P: "Lcl Scaling","","","A",-1,1,1)", "")).seen.at(0).mesh;
  EXPECT_EQ(normal_of(mirrored.face(0)).z, 1);
}

TEST_F(FbxReading, ReadsWhatCroftAndAssimpWrite) {
  write_file(folder / "own.fbx", crate());
  ASSERT_EQ(run_other_program("assimp", folder.path(), {"export", "own.fbx", "text.fbx", "-ffbxa"}).status, 0);
  for (const char* name : {"own.fbx", "text.fbx"}) {
    const Mesh mesh = read_fbx_file(folder / name).seen.at(0).mesh;
    EXPECT_TRUE(is_near(bounds_of(mesh).min, {3.5, 4, 4.5}, 1e-5)) << name;
    EXPECT_NEAR(area_of(mesh), 22, 1e-4);
    EXPECT_EQ(mesh.materials.at(0).name, "wood");
  }
  const Mesh own = read_fbx_file(folder / "own.fbx").seen.at(0).mesh;
  EXPECT_EQ(own.materials[0].color_map.texture->bytes, with_metre_grid({}).color_map.texture->bytes);
  EXPECT_TRUE(is_closed(own));
}

TEST_F(FbxReading, RefusesWhatIsOldOrCutOffAndSurvivesDamage) {
  EXPECT_THAT(refusal("FBXHeaderExtension: { FBXVersion: 6100 }"), testing::HasSubstr("older than FBX 7"));
  FbxScene scene;
  scene.add("crate", box_mesh({1, 2, 3}, {}), {});
  const std::string bytes = scene.finish();
  for (std::size_t size = 0; size + 200 < bytes.size(); size += 37) {
    EXPECT_THAT(refusal(bytes.substr(0, size)), testing::HasSubstr("; ")) << size;
  }
  expect_damage_survived(bytes, 0x41, [](const MeshFile& file) { return !find_defect(file.seen.at(0).mesh); });
}

}  // namespace
}  // namespace croft::test
