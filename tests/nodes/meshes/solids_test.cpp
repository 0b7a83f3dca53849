#include <gmock/gmock.h>

#include <numbers>

#include "support/mesh_worlds.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(BoxNode, IsAClosedSolidTurnedCounterClockwiseAboutItsCenter) {
  TestWorld world(R"([nodes]
turned = { type = "box", center = [10, 20, 3], size = [8, 2, 6], yaw = 30 }
square = { type = "box", center = [10, 20, 3], size = [8, 2, 6], yaw = 90 })");
  const Mesh turned = only_mesh(world, "turned");
  EXPECT_EQ(turned.positions.size(), 8U);
  EXPECT_NEAR(enclosed_volume(turned), 96, 1e-9);
  EXPECT_NEAR(area_of(turned), 2 * (16 + 48 + 12), 1e-9);
  const double cos = std::numbers::sqrt3 / 2;
  EXPECT_TRUE(has_vertex(turned, {10 + 4 * cos - 0.5, 20 + 2 + cos, 6}));
  EXPECT_TRUE(has_vertex(only_mesh(world, "square"), {9, 24, 0}, 0));
}

TEST(MeshNode, PlacesAnAssetByItsPivotAndAMirroredOneStillFacesOutwards) {
  TestWorld world(R"(crate = { primitive = "box", size = [2, 4, 6] }
[nodes]
plain = { type = "mesh", asset = "crate", at = [10, 20, 1], yaw = 90, scale = [3, 1, 0.5] }
mirrored = { type = "mesh", asset = "crate", scale = [-1, 1, 1] })");
  EXPECT_TRUE(has_bounds(only_mesh(world, "plain"), {8, 17, 1}, {12, 23, 4}));
  EXPECT_NEAR(enclosed_volume(only_mesh(world, "plain")), 72, 1e-9);
  const Mesh mirrored = only_mesh(world, "mirrored");
  EXPECT_NEAR(enclosed_volume(mirrored), 48, 1e-9);
  for (std::size_t corner = 0; corner < mirrored.normals.size(); ++corner) {
    EXPECT_TRUE(is_near(to_vec3(mirrored.normals[corner]), normal_of(mirrored.face(corner / 3)), 1e-6));
  }
}

TEST(MeshNode, MakesOneInTheAxesOfEachPointWithItsAssetAndAttributes) {
  TestWorld world(R"toml(crate = { primitive = "box", size = 2 }
beam = { primitive = "box", size = [6, 2, 2] }
[nodes]
line = { type = "curve", through = [[10, 0], [10, 40]] }
ends = { type = "sample_curve", curves = "@line", count = 2 }
named = { type = "set", points = "@ends", values = { asset = "if(y < 20, 'crate', 'beam')", north = "y" } }
made = { type = "mesh", points = "@named", at = [5, 0, 0] })toml");
  const Meshes made = meshes_of(world, "made");
  ASSERT_EQ(made.size(), 2U);
  const std::size_t beam = numbers_of(made.rows, "north")[0] == 40 ? 0 : 1;
  EXPECT_TRUE(has_bounds(made[beam], {9, 42, 0}, {11, 48, 2}));
  EXPECT_TRUE(has_bounds(made[1 - beam], {9, 4, 0}, {11, 6, 2}));
  EXPECT_NE(made.rows.ids[0], made.rows.ids[1]);
}

TEST(MeshNodes, BadInputGetsItsLineAndARemedy) {
  for (const auto& [keys, remedy] : std::vector<std::pair<std::string, std::string>>{
           {R"(type = "mesh", asset = "pien")", R"(did you mean "pine"?)"},
           {R"(type = "mesh")", R"(add asset = "NAME")"},
           {R"(type = "mesh", asset = "pine", scale = [1, 0, 1])", "give another number"},
           {R"(type = "box", material = "oka")", R"(did you mean "oak"?)"},
           {R"(type = "sweep", curves = "@line", profile = [[0, 0], [1, 1, 1]])", "write [across, up]"},
           {R"(type = "sweep", curves = "@line", profile = [[0, 0], [1, 1]], closed = true)", "add more"},
           {R"(type = "sweep", curves = "@line", profile = [[0, 0], [1, 1], [1, 0], [0, 1], [0, 0]])", "in order"},
           {R"(type = "sweep", curves = "@line", spacing = 0.01)", R"(raise "spacing")"},
           {R"(type = "bend", curves = "@line", asset = "oak", length = 0.1)", R"(raise "length")"}}) {
    TestWorld world("[nodes]\nit = { " + keys + R"( }
line = { type = "curve", through = [[0, 0], [90000, 0]], width = 2 }
out = { type = "output_mesh", meshes = "@it" })");
    EXPECT_THAT(world.error(), AllOf(HasSubstr("world.toml:9: "), HasSubstr(remedy)));
  }
}

}  // namespace
}  // namespace croft::test
