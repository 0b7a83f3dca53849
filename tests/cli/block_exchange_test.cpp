#include <fmt/core.h>

#include "support/assimp_view.hpp"
#include "support/greybox_folder.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

// A wall of 8 x 0.5 x 3 m with a door of 1 x 2 m, turned and away from the origin, and plants that keep off it.
class GateFolder : public GreyboxFolder {
 public:
  GateFolder() {
    replace("meshes = '@all' }", R"(meshes = '@all', collider = 'pieces' }
sown = { type = 'scatter', density = 1 }
clear = { type = 'difference', points = '@sown', volumes = '@all', plan = true }
plants = { type = 'spawn', points = '@clear', assets = 'tuft' }
[assets]
tuft = { primitive = 'cone' })");
    for (const char* edit : {"add gate --group --at 20,30,1 --yaw 90", "add wall --parent gate --size 8,0.5,3",
                             "add door --parent gate --mode subtract --size 1,0.5,2 --at 2,0,0",
                             "paint wall --material brick --color #f00"}) {
      EXPECT_EQ(block(edit).status, 0) << edit;
    }
    // One triangle, with Y up: a model need not be closed.
    write("art/gate.obj", "o gate\nv -3 0 0\nv 4 0 0\nv 4 3.5 0\nf 1 2 3\n");
  }

  AssimpView built() const {
    output_of({"build", ".", "--format", "fbx,csv", "-o", "built"});
    return AssimpView(*this / "built/meshes.fbx");
  }
};

double collision_volume(const AssimpView& view) {
  double sum = 0;
  for (const auto& [name, object] : view.objects) {
    sum += name.starts_with("UCX_") ? object.volume() : 0;
  }
  return sum;
}

void expect_bounds(const AssimpView::Object& object, Vec3 low, Vec3 high) {
  EXPECT_LT(length(object.bounds().min - low) + length(object.bounds().max - high), 1e-4);
}

TEST(BlockExchange, AGroupIsExportedAboutItsPivotWithMaterialsAndCollision) {
  const GateFolder folder;
  for (const std::string name : {"gate.fbx", "gate.glb", "gate.obj"}) {
    SCOPED_TRACE(name);
    ASSERT_EQ(folder.block("export gate -o new/" + name).status, 0);
    const AssimpView view(folder / ("new/" + name));
    EXPECT_NEAR(view.starting("gate").volume(), 11, 1e-4);
    expect_bounds(view.starting("gate"), {-4, -0.25, 0}, {4, 0.25, 3});
    EXPECT_THAT(view.starting("gate").materials, testing::Contains("brick"));
    EXPECT_GT(view.starting("UCX_gate_02").volume(), 0);
    EXPECT_NEAR(collision_volume(view), 11, 1e-4);
  }
}

TEST(BlockExchange, AModelTakesItsPlaceAndKeepsItsFootprintAndCanBeSwitchedBack) {
  const GateFolder folder;
  const std::string digest = folder.digest(), text = folder.read("blocks/main.toml");
  EXPECT_NEAR(collision_volume(folder.built()), 11, 1e-4);
  const std::string plants = folder.read("built/instances.csv");

  ASSERT_EQ(folder.block("replace gate --model art/gate.obj").status, 0);
  EXPECT_THAT(folder.read("blocks/main.toml"), HasSubstr(R"(model = "../art/gate.obj")"));
  const AssimpView view = folder.built();
  ASSERT_EQ(view.objects.size(), 1);
  expect_bounds(view.starting("built"), {20, 27, 1}, {20, 34, 4.5});
  EXPECT_EQ(folder.read("built/instances.csv"), plants);

  folder.block("replace gate --collision blocks");
  EXPECT_NEAR(collision_volume(folder.built()), 11, 1e-4);
  folder.replace("v 4 3.5 0", "v 4 4 0", "art/gate.obj");
  expect_bounds(folder.built().starting("built"), {20, 27, 1}, {20, 34, 5});
  folder.block("mirror gate --axis y");
  expect_bounds(folder.built().starting("built"), {20, 26, 1}, {20, 33, 5});
  folder.block("undo");

  folder.block("restore gate");
  EXPECT_EQ(folder.digest(), digest);
  folder.block("replace gate");
  EXPECT_NE(folder.digest(), digest);
  folder.block("restore gate --forget");
  EXPECT_EQ(folder.read("blocks/main.toml"), text);
}

TEST(BlockExchange, ABlockThatServesAsAnAssetShowsItsModel) {
  const GateFolder folder;
  folder.replace("tuft = {", "piece = { block = 'gate' }\ntuft = {");
  folder.replace("{ type = 'blocks' }", "{ type = 'mesh', asset = 'piece' }");
  folder.replace(", collider = 'pieces'", "");
  expect_bounds(folder.built().starting("built"), {-4, -0.25, 0}, {4, 0.25, 3});
  folder.block("replace gate --model art/gate.obj");
  expect_bounds(folder.built().starting("built"), {-3, 0, 0}, {4, 0, 3.5});
}

TEST(BlockExchange, AnExportedSolidComesBackAsABlock) {
  const GateFolder folder;
  for (const std::string ending : {"obj", "glb"}) {
    folder.block("export gate -o copy." + ending);
    const Ending added = folder.block(fmt::format("add {0}/{0} --model copy.{0}", ending));
    ASSERT_EQ(added.status, 0) << added.errors;
    const auto shown = nlohmann::json::parse(folder.block("show --json " + ending).output);
    EXPECT_NEAR(shown["volume"].get<double>(), 11, 1e-6);
    EXPECT_EQ(shown["faces"].size(), 10);
    EXPECT_THAT(folder.read("blocks/" + ending + ".toml"), HasSubstr("[materials.brick]\ncolor = \"#ff0000\""));
  }
  const std::string corner = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n";
  folder.write("two.obj", "o rock\n" + corner + "o big stone\n" + corner);
  ASSERT_EQ(folder.block("add heap --model two.obj").status, 0);
  EXPECT_THAT(folder.block("list").output,
              testing::ContainsRegex("heap .*group.*\n.*  heap_rock .*\n.*  heap_big_stone "));
}

TEST(BlockExchange, AMistakeIsToldAndChangesNothing) {
  const GateFolder folder;
  folder.block("replace gate --model art/gate.obj");
  const auto before = folder.files_under(".");
  for (const auto& [edit, words] : {std::pair{"export gate -o art/gate.obj", "would be overwritten"},
                                    {"export gate -o gate.max", ".fbx"},
                                    {"replace wall", "has no model"},
                                    {"restore wall", "has no model"},
                                    {"replace wall --model art/wall.obj", "wall.obj"},
                                    {"replace door --model art/gate.obj", "since it cuts"},
                                    {"replace gate --scale 0", "leaves nothing"},
                                    {"add sheet --model art/gate.obj", "open"}}) {
    const Ending ending = folder.block(edit);
    EXPECT_EQ(ending.status, 2) << edit;
    EXPECT_THAT(ending.errors, HasSubstr(words)) << edit;
  }
  EXPECT_EQ(folder.files_under("."), before);
  EXPECT_THAT(folder.block("replace gate --scale 100").errors, HasSubstr("export it in metres"));
}

TEST(BlockExchange, AnExportNeverReplacesTheMaterialsOfAModel) {
  const GateFolder folder;
  folder.block("export gate -o art/draft.obj");
  folder.write("art/final.obj", folder.read("art/draft.obj"));
  folder.write("art/draft.mtl", "newmtl brick\nKd 0 1 0\n");
  folder.block("replace gate --model art/final.obj");
  EXPECT_THAT(folder.block("export gate -o art/draft.obj").errors, HasSubstr("draft.mtl"));
  EXPECT_EQ(folder.read("art/draft.mtl"), "newmtl brick\nKd 0 1 0\n");
}

}  // namespace
}  // namespace croft::test
