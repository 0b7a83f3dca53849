#include <gmock/gmock.h>

#include <map>

#include "croft/core/files.hpp"
#include "croft/output/export.hpp"
#include "croft/output/world_scene.hpp"
#include "support/glb_contents.hpp"
#include "support/gltf_maker.hpp"
#include "support/test_world.hpp"

// Assemblies from files, and markers, which go out to files and come back.
namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsSupersetOf;

constexpr Region kAllAround{-500, -500, 500, 500};

MATCHER_P3(lies_at, x, y, z, "") {
  *result_listener << "at " << arg.x << ", " << arg.y << ", " << arg.z;
  return length(arg - Vec3{double(x), double(y), double(z)}) < 1e-4;
}

// Points, found by one of their text attributes.
struct Parts {
  Parts(Points all, const std::string& by = "name") : points(std::move(all)) {
    for (std::size_t row = 0; row < points.size; ++row) {
      rows[points.attributes.find(by)->text(row)] = row;
    }
  }

  double number(const std::string& part, const std::string& attribute, std::size_t index = 0) const {
    return numbers_of(points, attribute, index)[rows.at(part)];
  }
  std::string text(const std::string& part, const std::string& attribute) const {
    return points.attributes.find(attribute)->text(rows.at(part));
  }
  Vec3 position(const std::string& part) const { return points.position(rows.at(part)); }

  Points points;
  std::map<std::string, std::size_t> rows;
};

GltfMaker camp() {
  GltfMaker maker;
  maker.json["meshes"][0]["name"] = "Canvas";
  maker.patch(R"({"nodes": [
    {"name": "Camp_North", "translation": [10, 1, -20], "scale": [2, 2, 2], "children": [1, 2, 3],
     "extras": {"tags": ["lit"], "owner": "scouts"}},
    {"name": "Tent.001", "mesh": 0, "translation": [1, 0, 0],
     "extras": {"sleeps": 2, "lit": false, "wind": [1, 2, 3], "color": "red", "rope": {"length": 5000000000}}},
    {"name": "Tent.002", "mesh": 0, "translation": [3, 0.5, 0], "extras": {"sleeps": 2.5, "tags": "torn, old"}},
    {"name": "pine.001", "translation": [1, 0, -1]}]})");
  return maker;
}

Parts parts_of(const GltfMaker& maker, const std::string& settings = "") {
  TestWorld world("[nodes.it]\ntype = 'assembly'\nfile = 'camp.glb'\n" + settings);
  world.write("camp.glb", maker.glb());
  return world.points("it", kAllAround);
}

TEST(AssemblyNode, NodesBecomePointsWithHierarchyAndAssets) {
  const Parts parts = parts_of(camp());
  EXPECT_THAT(parts.position("Tent.002"), lies_at(16, 20, 2));
  EXPECT_THAT(parts.points.scale(parts.rows.at("Tent.002")), lies_at(2, 2, 2));
  EXPECT_EQ(parts.points.parents[parts.rows.at("Tent.002")], parts.points.ids[parts.rows.at("Camp_North")]);
  EXPECT_EQ(parts.text("Camp_North", "asset"), "");
  EXPECT_EQ(parts.text("Tent.001", "asset"), "camp.glb#Canvas");
  EXPECT_EQ(parts.text("Tent.002", "asset"), "camp.glb#Canvas");
  EXPECT_EQ(parts.text("pine.001", "asset"), "pine");
  EXPECT_EQ(parts_of(camp(), "[assets.Canvas]\nprimitive = 'box'").text("Tent.001", "asset"), "Canvas");
}

TEST(AssemblyNode, TagsAreInheritedAndOtherExtrasAreTyped) {
  const Parts parts = parts_of(camp());
  for (const char* tag : {"camp", "north", "tent", "lit", "torn", "old"}) {
    EXPECT_EQ(parts.number("Tent.002", tag), 1) << tag;
  }
  EXPECT_EQ(parts.number("Tent.001", "lit"), 0);
  EXPECT_EQ(parts.number("pine.001", "tent"), 0);
  EXPECT_EQ(parts.number("Tent.002", "sleeps"), 2.5);
  EXPECT_EQ(parts.number("Tent.001", "wind", 2), 3);
  EXPECT_EQ(parts.number("Tent.001", "rope_length"), 5e9);
  EXPECT_EQ(parts.text("Tent.001", "extra_color"), "red");
  EXPECT_EQ(parts.text("Camp_North", "owner"), "scouts");
  EXPECT_EQ(parts.text("Tent.001", "owner"), "");
  EXPECT_EQ(parts_of(camp(), "name_tags = ['tent']").points.attributes.find("north"), nullptr);
}

TEST(AssemblyNode, ThePivotGoesToTheOrigin) {
  // With the pine, which is 4 m wide and 12 m high there, it spans (10, 20, 1) to (18, 24, 13).
  EXPECT_THAT(parts_of(camp(), "pivot = 'bottom'").position("Camp_North"), lies_at(-4, -2, 0));
  EXPECT_THAT(parts_of(camp(), "pivot = 'center'").position("Camp_North"), lies_at(-4, -2, -6));
  EXPECT_THAT(parts_of(camp(), "pivot = [10, 20, 0]").position("Camp_North"), lies_at(0, 0, 1));
}

TEST(AssemblyNode, AddingAPartRenamesNoOther) {
  GltfMaker more = camp();
  more.json["nodes"].push_back({{"name", "Flag"}, {"mesh", 0}});
  more.json["nodes"][0]["children"] = {4, 3, 2, 1};
  EXPECT_THAT(ids_of(parts_of(more).points), IsSupersetOf(ids_of(parts_of(camp()).points)));
}

TEST(AssemblyNode, AShearedMeshLandsWhereTheFilePutsIt) {
  GltfMaker maker;
  maker.patch(R"({"nodes": [{"name": "wide", "scale": [3, 1, 1], "children": [1]},
                            {"name": "turned", "mesh": 0, "rotation": [0, 0.6, 0, 0.8]}]})");
  TestWorld world("[assets.whole]\nfile = 'a.glb'\n[nodes.it]\ntype = 'assembly'\nfile = 'a.glb'");
  world.write("a.glb", maker.glb());
  const Parts parts = world.points("it", kAllAround);
  const std::vector<Asset>& assets = world.world().settings().assets;
  const std::size_t row = parts.rows.at("turned");
  const Affine map = Affine::from(parts.position("turned"), parts.points.rotation(row), parts.points.scale(row));
  for (std::size_t vertex = 0; vertex < 3; ++vertex) {
    const auto [x, y, z] = std::ranges::find(assets, "whole", &Asset::name)->model.parts[0].positions[vertex];
    EXPECT_THAT(map.point(to_vec3(assets.back().model.parts[0].positions[vertex])), lies_at(x, y, z));
  }
}

TEST(AssemblyNode, TwoFilesMeshesOfOneNameStayApart) {
  GltfMaker other = camp();
  other.attributes()["POSITION"] = other.accessor<float>("VEC3", 3, {0, 0, 0, 5, 0, 0, 0, 0, -5});
  const auto error_with = [&](const std::string& prefix, std::size_t assets) {
    TestWorld world("[nodes]\na = { type = 'assembly', file = 'a/camp.glb'" + prefix + " }\n" +
                    "b = { type = 'assembly', file = 'b/camp.glb'" + prefix + " }\n" +
                    "again = { type = 'assembly', file = './a/camp.glb'" + prefix + " }\n" +
                    "out = { type = 'spawn', points = ['@a', '@b', '@again'] }");
    world.write("a/camp.glb", camp().glb());
    world.write("b/camp.glb", other.glb());
    const std::string error = world.error();
    EXPECT_EQ(world.world().settings().assets.size(), assets);
    return error;
  };
  EXPECT_EQ(error_with("", 4), "no error");
  EXPECT_THAT(error_with(", asset_prefix = 'p'", 3), HasSubstr(R"(another asset named "p#Canvas")"));
}

constexpr std::string_view kGlade =
    R"(birds = { marker = "sound", properties = { clip = 'a "wren"', volume = 0.5, loop = true } }
stone = { primitive = "box", properties = { mass = 40 } }
[nodes]
ground = { type = "formula", value = "2" }
land = { type = "terrain", height = "@ground" }
out = { type = "spawn", points = "@things" }
[nodes.things]
type = "points"
at = [
  { at = [10, 20, 3], asset = "birds", volume = 0.25 },
  { at = [30.125, 40, 2], asset = "stone", yaw = 90, scale = [-1, 2, 3], wind = [1, 2, 3], clip = "thud" },
  { at = [70, 80, 2], asset = "pine" },
])";

void bake_glade(const std::filesystem::path& folder) {
  TestWorld world(kGlade);
  world.options.evaluation.tile = 16;
  export_world(world.world(), world.world().whole(), {"glb", "csv"}, folder);
}

TEST(Markers, PropertiesBecomeAttributesUnlessThePointHasItsOwn) {
  const Parts parts(TestWorld(kGlade).points("out"), "asset");
  EXPECT_EQ(parts.text("birds", "marker"), "sound");
  EXPECT_EQ(parts.text("birds", "clip"), R"(a "wren")");
  EXPECT_EQ(parts.text("stone", "clip"), "thud");
  EXPECT_EQ(parts.number("birds", "volume"), 0.25);
  EXPECT_EQ(parts.number("stone", "mass"), 40);
  EXPECT_EQ(parts.number("pine", "mass"), 0);
}

TEST(Markers, TheyAreRowsOfTheCsvAndEmptyNodesOfTheGlb) {
  const ScratchFolder folder;
  bake_glade(folder.path());
  EXPECT_THAT(read_file(folder / "instances.csv"),
              AllOf(HasSubstr("sz,clip,loop,marker,mass,volume,"),
                    HasSubstr(R"(,birds,10,20,3,0,0,0,1,1,1,1,"a ""wren""",1,sound,0,0.25,)")));
  const GlbContents glb(read_file(folder / "world.glb"));
  const auto nodes = glb.json["nodes"];
  const auto node = std::ranges::find_if(nodes, [](const auto& any) { return any["name"] == "out_birds"; });
  ASSERT_NE(node, nodes.end());
  EXPECT_FALSE(node->contains("mesh"));
  EXPECT_EQ((*node)["translation"], nlohmann::json({10, 3, -4}));
  nlohmann::json extras = (*node)["extras"];
  EXPECT_THAT(read_file(folder / "instances.csv"), HasSubstr(extras["id"].get<std::string>() + ",birds"));
  extras.erase("id");
  EXPECT_EQ(extras,
            nlohmann::json::parse(
                R"({"asset": "birds", "marker": "sound", "clip": "a \"wren\"", "loop": true, "volume": 0.25})"));
}

TEST(Markers, APictureLeavesThemOut) {
  TestWorld world(kGlade);
  EXPECT_EQ(scene_of_world(world.world(), {0, 0, 100, 100}).placements().size(), 2U);
}

TEST(Markers, AMistakeIsToldWithARemedy) {
  for (const auto& [entry, remedy] :
       std::vector<std::pair<std::string, std::string>>{{"{ marker = 'sound', primitive = 'box' }", "primitive"},
                                                        {"{ marker = '' }", "say what it is"},
                                                        {"{ marker = 'sound', properties = { x = 1 } }", "use another"},
                                                        {"{ marker = 'sound', properties = 3 }", "is not a table"},
                                                        {"{ parts = [{ marker = 'sound' }] }", "a whole asset"}}) {
    EXPECT_THAT(TestWorld("it = " + entry).error(), AllOf(HasSubstr("world.toml:8:"), HasSubstr(remedy)));
  }
}

TEST(AssemblyNode, ABuiltWorldComesBackWithoutItsTerrain) {
  for (const std::string file : {"world.glb", "instances.csv"}) {
    TestWorld world("[nodes]\nit = { type = 'assembly', file = '" + file +
                    "' }\nout = { type = 'spawn', points = '@it' }");
    bake_glade(world.folder());
    const Parts parts(world.points("out"), "asset");
    ASSERT_EQ(parts.points.size, 3U) << file;
    EXPECT_THAT(parts.position("pine"), lies_at(70, 80, 2));
    EXPECT_THAT(parts.position(file + "#birds"), lies_at(10, 20, 3));
    EXPECT_EQ(parts.text(file + "#birds", "marker"), "sound");
    EXPECT_EQ(parts.number(file + "#birds", "volume"), 0.25);
    const std::size_t stone = parts.rows.at(file + "#stone");
    EXPECT_THAT(Affine::from(parts.points.position(stone), parts.points.rotation(stone), parts.points.scale(stone))
                    .point({1, 1, 1}),
                lies_at(28.125, 39, 5));
  }
}

TEST(AssemblyNode, ACsvIsReadAsASpreadsheetSavesIt) {
  TestWorld world("[nodes]\nit = { type = 'assembly', file = 'a.CSV' }");
  world.write("a.CSV",
              "\xef\xbb\xbfTrees\r\n\r\nAsset;X;Y;note;wind.x;wind.y;wind.z;code\r\n"
              "pine;1,5;2;\"a;\"\"b\"\"\nc\";1;2,5;3;007\r\n;;;\r\noak; 3 ;4\r\n");
  const Parts parts(world.points("it"), "asset");
  EXPECT_THAT(parts.position("pine"), lies_at(1.5, 2, 0));
  EXPECT_THAT(parts.position("oak"), lies_at(3, 4, 0));
  EXPECT_EQ(parts.text("pine", "note"), "a;\"b\"\nc");
  EXPECT_EQ(parts.text("pine", "code"), "007");
  EXPECT_EQ(parts.number("pine", "wind", 1), 2.5);
}

TEST(AssemblyNode, ABadCsvIsToldAtItsLine) {
  for (const auto& [text, problem] :
       std::vector<std::pair<std::string, std::string>>{{"asset,x,y\npine,1,2\npine,1,nan\n", R"(a.csv:3: y is "nan")"},
                                                        {"asset,x,y\npine,1,5,2,5\n", "a.csv:2: column 4"},
                                                        {"asset,x,y\n\"pine,1,2\n", "a.csv:2: a quote"},
                                                        {"asset;x;y\npine;1.234;2,5\n", R"(x is "1.234")"},
                                                        {"asset,x,y\npine,1e300,2\n", "absurdly far"},
                                                        {"pine,1,2\n", "has no columns"},
                                                        {"", "is empty"}}) {
    TestWorld world("[nodes]\nit = { type = 'assembly', file = 'a.csv' }\nout = { type = 'spawn', points = '@it' }");
    world.write("a.csv", text);
    EXPECT_THAT(world.error(), HasSubstr(problem));
  }
}

}  // namespace
}  // namespace croft::test
