#include <gmock/gmock.h>

#include "croft/croft.h"
#include "support/glb_contents.hpp"
#include "support/mesh_worlds.hpp"
#include "support/world_folder.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr std::string_view kGateNodes = R"([nodes]
wall = { type = "box", center = [10, 10, 1.5], size = [8, 0.5, 3], yaw = 30, color = "#a33" }
shed = { type = "box", center = [50, 10, 1], size = 2 }
door = { type = "box", center = [10, 10, 1], size = [2, 0.5, 2], yaw = 30 }
low = { type = "box", center = [10, 10, 0], size = [20, 20, 2] }
gate = { type = "boolean", solids = "@wall", cutters = "@door" }
)";

TEST(BooleanNode, GivesAMeshForEachConnectedPart) {
  TestWorld world(std::string(kGateNodes) + R"(both = { type = "boolean", solids = ["@wall", "@shed"] }
stumps = { type = "boolean", solids = ["@wall", "@shed"], cutters = "@door", within = "@low" }
nothing = { type = "boolean", solids = "@wall", cutters = "@wall" })");
  const Mesh gate = only_mesh(world, "gate");
  EXPECT_NEAR(enclosed_volume(gate), 10, 1e-6);
  EXPECT_EQ(gate.face_count(), 28U);
  EXPECT_EQ(gate.materials.size(), 2U);
  const Meshes both = meshes_of(world, "both");
  ASSERT_EQ(both.size(), 2U);
  EXPECT_NE(both.rows.ids[0], both.rows.ids[1]);
  const Meshes stumps = meshes_of(world, "stumps");
  ASSERT_EQ(stumps.size(), 2U);
  EXPECT_NEAR(enclosed_volume(stumps[0]), 1.5, 1e-6);
  EXPECT_EQ(meshes_of(world, "nothing").size(), 0U);
}

TEST(BooleanNode, AnOpenMeshIsAnErrorThatSaysWhere) {
  const std::string ribbon =
      std::string(kGateNodes) + R"(lane = { type = "curve", through = [[0, 0], [9, 0]], width = 2 }
ribbon = { type = "sweep", curves = "@lane" }
)";
  TestWorld cut(ribbon + R"(cut = { type = "boolean", solids = "@wall", cutters = ["@door", "@ribbon"] }
built = { type = "output_mesh", meshes = "@cut" })");
  EXPECT_THAT(cut.error(),
              AllOf(HasSubstr("world.toml:16"), HasSubstr(R"(of "cutters")"), HasSubstr("open"), HasSubstr("at (")));
  TestWorld pieces(ribbon + R"(built = { type = "output_mesh", meshes = "@ribbon", collider = "pieces" })");
  EXPECT_THAT(pieces.error(), AllOf(HasSubstr("world.toml:16"), HasSubstr("open"), HasSubstr(R"(collider = "mesh")")));
}

TEST(MeshCollision, ReachesTheGlbAndTheCApi) {
  const WorldFolder folder;
  folder.write("world.toml", "format = 1\n[world]\nbounds = [0, 0, 64, 64]\n" + std::string(kGateNodes) + R"(
a = { type = "output_mesh", meshes = "@gate", collider = "pieces" }
b = { type = "output_mesh", meshes = "@shed", collider = "mesh" }
c = { type = "output_mesh", meshes = "@low" })");
  folder.output_of({"build", ".", "-o", "out"});
  const GlbContents glb(folder.read("out/world.glb"));
  std::map<char, nlohmann::json> colliders;
  for (nlohmann::json mesh : glb.json["meshes"]) {
    colliders[mesh["name"].get<std::string>()[0]] = mesh["extras"]["collider"];
  }
  ASSERT_EQ(colliders['a']["pieces"].size(), 3U);
  for (const nlohmann::json& piece : colliders['a']["pieces"]) {
    ASSERT_EQ(piece.size(), 8U * 3);
    EXPECT_NEAR(piece[2].get<double>(), -10, 2.3);
  }
  EXPECT_EQ(colliders['b']["shape"], "mesh");
  EXPECT_TRUE(colliders['c'].is_null());

  croft_world* world = nullptr;
  croft_result* result = nullptr;
  ASSERT_EQ(croft_world_open(folder.path().c_str(), nullptr, &world), nullptr);
  ASSERT_EQ(croft_world_generate(world, {0, 0, 64, 64}, &result), nullptr);
  ASSERT_NE(croft_result_convex_piece(result, 2), nullptr);
  EXPECT_EQ(croft_result_convex_piece(result, 2)->index_count, 36U);
  EXPECT_EQ(croft_result_convex_piece(result, 3), nullptr);
  croft_result_free(result);
  croft_world_free(world);
}

}  // namespace
}  // namespace croft::test
