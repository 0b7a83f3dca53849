#include "support/edited_world.hpp"
#include "support/project_paths.hpp"

namespace croft::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Such as "points: seeds.points", with a ~ for one in an expression.
std::vector<std::string> wires_into(const EditedWorld::Json& node) {
  std::vector<std::string> wires;
  for (const auto& wire : node["wires"]) {
    wires.push_back(wire["key"].get<std::string>() + (wire["inExpression"] ? "~ " : ": ") +
                    wire["from"].get<std::string>() + "." + wire["output"].get<std::string>());
  }
  return wires;
}

TEST(Outline, HasWiresWhereverTheyAreWritten) {
  const EditedWorld world(R"toml([nodes]
"old-hills" = { type = "noise" }
tilt = { type = "aspect", terrain = "@old-hills" }
gap = { type = "value", value = "[1, 2, 3]" }
seeds = { type = "scatter", mask = "@tilt.facing * @tilt.facing", min_distance = "@gap.x" }
kept = { type = "filter", points = "@seeds", where = "kind != '@tilt' and @`old-hills` > 1" }
both = { type = "switch", on = "a", cases = { a = ["@kept", "@kept.rest"] } }
land = { type = "terrain", height = 0, materials.rock = "@tilt" }
marks = { type = "tag", inputs = "@both", add = "@@tilt" }
)toml");
  EXPECT_THAT(wires_into(world.node("tilt")), ElementsAre("terrain: old-hills.noise"));
  EXPECT_THAT(wires_into(world.node("seeds")), ElementsAre("mask~ tilt.facing", "min_distance~ gap.value"));
  EXPECT_THAT(wires_into(world.node("kept")), ElementsAre("points: seeds.points", "where~ old-hills.noise"));
  EXPECT_THAT(wires_into(world.node("both")), ElementsAre("cases: kept.passed", "cases: kept.rest"));
  EXPECT_THAT(wires_into(world.node("land")), ElementsAre("materials~ tilt.aspect"));
  EXPECT_THAT(wires_into(world.node("marks")), ElementsAre("inputs: both.taken"));
  EXPECT_EQ(world.node("marks")["outputs"].dump(), R"([{"name":"tagged","carries":["points"]}])");
}

TEST(Outline, DescribesABrokenWorld) {
  EditedWorld world(R"toml([nodes]
a = { type = "nosuch", points = "@b", where = "@c > 1" }
b = { type = "filter", points = "@c", where = "@missing & (@a" }
c = { type = "filter", points = "@b.nosuch" }
d = { type = "torn", ground = "@a" }
e = 3
f = { type = "self" }
)toml");
  world.write("graphs/torn.toml", "format = 1\n[nodes\n");
  world.write("graphs/self.toml", "format = 1\ninputs = 3\n[outputs]\nout = '@me'\n[nodes]\nme = { type = 'self' }\n");
  world.write("canvas.toml", "<<<<<<< HEAD\n");
  EXPECT_THAT(wires_into(world.node("a")), ElementsAre("points: b.passed", "where~ c.passed"));
  EXPECT_THAT(wires_into(world.node("b")), ElementsAre("points: c.passed", "where~ missing.", "where~ a."));
  EXPECT_THAT(wires_into(world.node("c")), ElementsAre("points: b."));
  EXPECT_EQ(world.node("d")["inside"]["graph"], "torn");
  EXPECT_EQ(world.graph("torn")["file"], "graphs/torn.toml");
  EXPECT_THAT(world.graph("torn")["nodes"], IsEmpty());
  EXPECT_EQ(world.node("e")["type"], "");
  EXPECT_EQ(world.node("f")["outputs"][0]["name"], "out");
}

TEST(Outline, ShowsLayersAsNodesAndNetworksByTheirFirstRun) {
  const auto outline = server::outline_of(source_folder() / "examples/highlands/world.toml", {});
  const auto node = [&](const char* id) { return EditedWorld::named(outline["graphs"][0]["nodes"], "id", id); };
  EXPECT_EQ(node("woodland")["inside"].dump(), R"({"graph":"forest","path":"woodland[oakwood]/"})");
  EXPECT_EQ(node("rocks")["inside"]["path"], "rocks/");
  EXPECT_EQ(node("oakwood")["role"], "layer");
  EXPECT_EQ(node("oakwood")["file"], "layers.toml");
  EXPECT_THAT(wires_into(node("oakwood")), testing::Contains("within: lowland.result"));
  EXPECT_EQ(EditedWorld::named(outline["layers"], "name", "oakwood")["network"], "woodland");
  EXPECT_THAT(node("course")["note"].get<std::string>(), testing::StartsWith("The land: mountains"));
  EXPECT_EQ(EditedWorld::named(outline["graphs"], "name", "forest")["preset"], true);
  EXPECT_THAT(outline.dump(), testing::Not(testing::HasSubstr("/generated")));
}

TEST(Outline, GivesASubgraphAsAGraphAndAsAType) {
  EditedWorld world("[nodes.a]\ntype = 'plants'\nseed = 9007199254740993\n");
  world.write("graphs/plants.toml", R"(format = 1
[inputs]
ground = "raster"
[params]
gap = { default = 5, min = 1 }
trees = ["pine"]
[outputs]
# What grew.
#
#   All of it.
trees = "@inner"
[nodes]
inner = { type = "plants", ground = "@ground" }
)");
  EXPECT_EQ(world.setting("a", "seed"), "9007199254740993");
  EXPECT_EQ(world.node("a")["outputs"][0]["carries"].dump(), R"(["points"])");
  EXPECT_EQ(world.node("ground", "plants")["outputs"][0]["carries"].dump(), R"(["raster"])");
  EXPECT_EQ(world.node(".trees", "plants")["note"], "What grew.\n\n  All of it.");
  EXPECT_THAT(wires_into(world.node(".trees", "plants")), ElementsAre("from: inner.instances"));
  EXPECT_EQ(world.node("inner", "plants")["inside"]["graph"], "presets/plants");
  EXPECT_EQ(world.graph("presets/plants")["preset"], true);
  EXPECT_EQ(world.graph("plants")["parameters"][1]["settings"][0]["key"], "default");
  const auto parameters = world.outline()["types"][0]["parameters"];
  EXPECT_EQ(parameters[0]["default"], 5);
  EXPECT_EQ(parameters[0]["min"], 1);
  EXPECT_FALSE(parameters[0].contains("max"));
  EXPECT_EQ(parameters[1]["default"].dump(), R"(["pine"])");
}

}  // namespace
}  // namespace croft::test
