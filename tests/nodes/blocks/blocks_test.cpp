#include <gmock/gmock.h>

#include <numbers>

#include "support/block_worlds.hpp"
#include "support/mesh_worlds.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class BlockWorld : public TestWorld {
 public:
  explicit BlockWorld(const std::string& blocks, const std::string& nodes = "", const std::string& assets = "")
      : TestWorld(assets + "\n[nodes]\nall = { type = 'blocks' }\nbuilt = { type = 'output_mesh', meshes = '@all' }\n" +
                  nodes) {
    write("blocks/gate.toml", blocks);
  }

  double volume(std::string_view node = "all") {
    const Meshes meshes = meshes_of(*this, node);
    double sum = 0;
    for (std::size_t row = 0; row < meshes.size(); ++row) {
      sum += enclosed_volume(meshes[row]);
    }
    return sum;
  }
};

TEST(BlocksNode, ADoorMovesAndTurnsWithItsWall) {
  BlockWorld straight(wall_with_door()), turned(wall_with_door("yaw = 30\n"));
  EXPECT_NEAR(straight.volume(), 11, 1e-9);
  EXPECT_NEAR(turned.volume(), 11, 1e-4);
  EXPECT_NEAR(area_of(only_mesh(turned, "all")), area_of(only_mesh(straight, "all")), 1e-4);
  const double cos = std::numbers::sqrt3 / 2;
  EXPECT_TRUE(has_vertex(only_mesh(turned, "all"), {20 + 2.5 * cos - 0.125, 30 + 1.25 + 0.25 * cos, 2}, 1e-5));
  EXPECT_EQ(meshes_of(straight, "all").rows.ids[0], meshes_of(turned, "all").rows.ids[0]);
  EXPECT_EQ(meshes_of(turned, "all").rows.attributes.find("name")->text(0), "wall");
  EXPECT_EQ(meshes_of(turned, "all").rows.attributes.find("file")->text(0), "gate");
}

TEST(BlocksNode, BlocksActInOrderAndOnlyWithinTheirParents) {
  const std::string big = box_block("big", {4, 4, 4}), post = box_block("post", {1, 1, 4});
  const auto hole = [](std::string_view keys) { return box_block("hole", {2, 2, 4}, keys); };
  const auto volume = [](const std::string& blocks) { return BlockWorld("format = 1\n" + blocks).volume(); };
  EXPECT_NEAR(volume(big + hole("mode = 'subtract'\n") + post), 64 - 16 + 4, 1e-9);
  EXPECT_NEAR(volume(big + post + hole("mode = 'subtract'\n")), 64 - 16, 1e-9);
  EXPECT_NEAR(volume(big + post + hole("mode = 'subtract'\nparent = 'big'\n")), 64 - 16 + 4, 1e-9);
  EXPECT_NEAR(volume(big + hole("mode = 'intersect'\n")), 16, 1e-9);
  // A group that cuts: a moat, which leaves its island.
  EXPECT_NEAR(volume(big + "[blocks.moat]\nmode = 'subtract'\n" + hole("parent = 'moat'\n") +
                     box_block("island", {1, 1, 4}, "parent = 'moat'\nmode = 'subtract'\n")),
              64 - 16 + 4, 1e-9);
  BlockWorld early("format = 1\n" + hole("mode = 'subtract'\n") + big);
  EXPECT_NEAR(early.volume(), 64, 1e-9);
  EXPECT_THAT(early.warnings(), HasSubstr("gate.toml:3: "));
}

TEST(BlocksNode, TakesOneBlockByNameAndNoneFromAnEmptyFile) {
  BlockWorld world(wall_with_door(), "door = { type = 'blocks', block = 'door' }");
  EXPECT_TRUE(has_bounds(only_mesh(world, "door"), {21.5, 29.75, 0}, {22.5, 30.25, 2}));
  BlockWorld empty("format = 1\n", "some = { type = 'bevel', meshes = '@all', where = \"name == 'wall'\" }");
  EXPECT_EQ(meshes_of(empty, "some").size(), 0);
  EXPECT_THAT(BlockWorld(wall_with_door(),
                         "one = { type = 'blocks', block = 'dor' }\nout = { type = 'output_mesh', meshes = '@one' }")
                  .error(),
              AllOf(HasSubstr("world.toml:12: "), HasSubstr(R"(did you mean "door"?)")));
}

TEST(BlocksNode, FacesKeepTheirMaterialsAndADoorwayTakesItsWalls) {
  BlockWorld world(wall_with_door("material = 'brick'\nface_materials = { cap = [1] }\n") +
                   "[materials]\nbrick = { color = '#f00' }\ncap = { grid = false, surface_tag = 'ledge' }\n");
  const Mesh mesh = only_mesh(world, "all");
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    const Material& material = mesh.materials[mesh.face_materials[face]];
    const bool is_top = bounds_of(mesh.face(face)).min.z > 2.9;
    EXPECT_EQ(material.name, is_top ? "cap" : "brick");
    EXPECT_EQ(material.surface, is_top ? "ledge" : "");
    EXPECT_EQ(material.color_map.texture == nullptr, is_top);
  }
}

TEST(BlocksNode, FaultsInAFileAreToldWithTheirLines) {
  const auto error = [](std::string_view old_text, std::string_view new_text) {
    std::string text = wall_with_door();
    return BlockWorld(text.replace(text.find(old_text), old_text.size(), new_text)).error();
  };
  const auto at = [](int line, const char* text) {
    return AllOf(HasSubstr(fmt::format("gate.toml:{}: ", line)), HasSubstr(text));
  };
  EXPECT_THAT(error(", [3, 0, 4, 7]", ""),
              at(7, "it is open: the edge from vertex 0 to 3 has only one face, at (-4, 0, 0)"));
  EXPECT_THAT(error("[4, 5, 6, 7]", "[4, 5, 6, 8]"), at(7, "there is no vertex 8"));
  EXPECT_THAT(error("[4, 0.25, 3]", "[3, 0.1, -3]"), at(7, "itself"));
  EXPECT_THAT(error("[4, 0.25, 3]", "[4, nan, 3]"), at(6, "vertices"));
  EXPECT_THAT(error("parent = \"wall\"", "parent = \"wal\""), at(10, R"(did you mean "wall"?)"));
  EXPECT_THAT(error("at = [20", "parent = 'door'\nat = [20"), at(4, "it is inside itself"));
  EXPECT_THAT(error("subtract", "substract"), at(11, R"("subtract")"));
  EXPECT_THAT(error("at = [20", "material = 'brick'\nat = [20"), at(4, R"(there is no material "brick")"));
  EXPECT_THAT(error("faces =", "face ="), at(7, R"(did you mean "faces"?)"));
  EXPECT_THAT(TestWorld("[nodes]\nall = { type = 'blocks' }\nout = { type = 'output_mesh', meshes = '@all' }").error(),
              AllOf(HasSubstr("world.toml:9: "), HasSubstr("croft block add")));
}

// A slab from (40, 40, 5) to (60, 60, 6), with a well of 10 m in its middle.
std::string slab_with_well() {
  return "format = 1\n" + box_block("slab", {20, 20, 1}, "at = [50, 50, 5]\n") +
         box_block("well", {10, 10, 1}, "parent = 'slab'\nmode = 'subtract'\n");
}

double from_slab_middle(Vec3 place) { return std::max(std::abs(place.x - 50), std::abs(place.y - 50)); }

TEST(BlocksInTheGraph, PointsAreScatteredOnThem) {
  BlockWorld world(slab_with_well(), R"(sown = { type = "scatter_on_mesh", meshes = "@all", density = 4 }
top = { type = "filter", points = "@sown", where = "normal.z > 0.9 and name == 'slab'" })");
  const Points top = world.points("top");
  EXPECT_NEAR(static_cast<double>(top.size), 4 * 300, 120);
  for (std::size_t row = 0; row < top.size; ++row) {
    EXPECT_NEAR(top.position(row).z, 6, 1e-9);
    EXPECT_NEAR(from_slab_middle(top.position(row)), 7.5, 2.5 + 1e-9);
  }
}

TEST(BlocksInTheGraph, PlantsAreClearedUnderThemButNotInACourtyard) {
  BlockWorld world(slab_with_well(), R"(sown = { type = "scatter", density = 0.5 }
clear = { type = "difference", points = "@sown", volumes = "@all", plan = true })");
  const Points sown = world.points("sown");
  const Points outside = sown.subset(rows_where(
      sown.size, [&](std::size_t row) { return std::abs(from_slab_middle(sown.position(row)) - 7.5) > 2.5; }));
  EXPECT_LT(outside.size, sown.size - 100);
  EXPECT_EQ(ids_of(world.points("clear")), ids_of(outside));
}

TEST(BlocksInTheGraph, TerrainIsFlattenedToThem) {
  BlockWorld world(slab_with_well(), R"(hill = { type = "formula", value = "x / 4" }
level = { type = "flatten", terrain = "@hill", under = "@all", falloff = 4 }
sown = { type = "scatter", surface = "@level", density = 0.2 })");
  const Points sown = world.points("sown");
  int on_pad = 0;
  for (std::size_t row = 0; row < sown.size; ++row) {
    if (const Vec3 place = sown.position(row); std::abs(from_slab_middle(place) - 15) > 5) {
      EXPECT_NEAR(place.z, from_slab_middle(place) < 10 ? 5 : place.x / 4, 1e-5);
      on_pad += from_slab_middle(place) < 10 ? 1 : 0;
    }
  }
  EXPECT_GT(on_pad, 40);
}

TEST(BlocksInTheGraph, TheyServeAsAssets) {
  BlockWorld world(wall_with_door("yaw = 90\n"), R"(sites = { type = "scatter", pattern = "grid", spacing = 25 }
walls = { type = "spawn", points = "@sites", assets = "wall" }
one = { type = "mesh", asset = "wall" }
whole = { type = "mesh", asset = "gate" })",
                   "wall = { block = 'wall' }\ngate = { file = 'blocks/gate.toml' }");
  EXPECT_EQ(world.build().instances, 16);
  EXPECT_NEAR(world.volume("one"), 11, 1e-6);
  EXPECT_TRUE(has_bounds(only_mesh(world, "one"), {-4, -0.25, 0}, {4, 0.25, 3}));
  EXPECT_TRUE(has_bounds(only_mesh(world, "whole"), {19.75, 26, 0}, {20.25, 34, 3}));
  EXPECT_THAT(BlockWorld(wall_with_door(), "", "wall = { block = 'wal' }").error(),
              AllOf(HasSubstr("world.toml:8: "), HasSubstr(R"(did you mean "wall"?)")));
}

TEST(GreyboxNodes, EditSolidsAsTheCommandsDo) {
  BlockWorld world("format = 1\n", R"toml(cube = { type = "block", size = 2, at = [10, 0, 0] }
steps = { type = "block", shape = "stairs", size = [4, 1, 1.8] }
plan = { type = "curve", through = [[0, 0, 1], [0, 4, 1], [4, 4, 2], [4, 0, 1]], closed = true, holes = [[[1, 1], [2, 1], [2, 2], [1, 2]]] }
raised = { type = "extrude_outline", curves = "@plan", height = 3, depth = 1 }
bin = { type = "extrude_faces", meshes = "@cube", where = "normal.z > 0.9", inset = 0.5, distance = -1 }
wedge = { type = "move_vertices", meshes = "@cube", where = "z == 2 and x > 10", offset = [0, 0, 0.9], snap = 0.5 }
soft = { type = "bevel", meshes = "@cube", where = "z == 2 and x > 10.5", width = 0.5 }
spire = { type = "merge_vertices", meshes = "@cube", where = "z > 1" }
halves = { type = "slice", meshes = "@cube", through = [0, 0, 0.5] }
missed = { type = "slice", meshes = "@cube", through = [0, 0, 2] }
image = { type = "mirror", meshes = "@wedge", through = [1, 0, 0] }
ring = { type = "array", meshes = "@cube", count = 4, turn = 90, center = [0, 0], step = [0, 0, 1] })toml");
  for (const auto& [node, volume] : {std::pair{"steps", 7.2 * 55 / 100},
                                     {"raised", 15 * 6},
                                     {"bin", 7},
                                     {"wedge", 10},
                                     {"soft", 7.75},
                                     {"spire", 8.0 / 3},
                                     {"halves", 2},
                                     {"halves.front", 6},
                                     {"missed", 8},
                                     {"missed.front", 0},
                                     {"image", 10},
                                     {"ring", 32}}) {
    EXPECT_NEAR(world.volume(node), volume, 1e-9) << node;
  }
  EXPECT_TRUE(has_vertex(only_mesh(world, "image"), {-9, 1, 3}));
  EXPECT_TRUE(has_bounds(meshes_of(world, "ring")[1], {-1, 9, 1}, {1, 11, 3}));
  EXPECT_NE(only_mesh(world, "bin").materials[0].color_map.texture, nullptr);
}

TEST(GreyboxNodes, AnEditThatWouldBreakASolidIsAnErrorAtItsNode) {
  BlockWorld world("format = 1\n", R"(cube = { type = "block", size = 2 }
soft = { type = "bevel", meshes = "@cube", width = 1.5 }
out = { type = "output_mesh", meshes = "@soft" })");
  EXPECT_THAT(world.error(),
              AllOf(HasSubstr("world.toml:13: "), HasSubstr("would break the solid"), HasSubstr("smaller width")));
}

}  // namespace
}  // namespace croft::test
