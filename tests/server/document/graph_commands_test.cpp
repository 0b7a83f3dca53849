#include "croft/engine/call.hpp"
#include "support/edited_world.hpp"
#include "support/project_paths.hpp"

namespace croft::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kLooseNodes = R"toml([nodes]
"low hills" = { type = "noise" }
tilt = { type = "aspect", terrain = "@low hills" }
gap = { type = "value", value = "2" }
a = { type = "scatter" }
kept = { type = "filter", points = "@a", where = "true" }
line = { type = "curve", through = [[0, 0], [9, 9]] }
all = { type = "merge", inputs = "@a" }
choice = { type = "switch", on = 0 }
marked = { type = "set", points = "@a" }
net = { type = "plants", ground = 0, layers = "mask" }
[[layers]]
name = "woods"
settings = { density = 0.01 }
)toml";

EditedWorld::Json wire_json(const std::string& from, const std::string& node, const std::string& key) {
  const std::size_t dot = std::min(from.find('.'), from.size());
  return {{"from", from.substr(0, dot)},
          {"output", from.substr(std::min(dot + 1, from.size()))},
          {"to", {{"node", node}, {"key", key}}}};
}

// Returns the setting, or else why it is refused.
std::string connected(EditedWorld& world, const std::string& from, const std::string& node, const std::string& key,
                      bool add = false, const std::string& reference = "") {
  EditedWorld::Json command = wire_json(from, node, key);
  command.update({{"do", "connect"}, {"add", add}});
  command["to"]["reference"] = reference;
  const std::string error = error_text([&] { world.apply(command); });
  return error == "no error" ? world.setting(node, key) : error;
}

std::string disconnected(EditedWorld& world, const std::string& from, const std::string& node, const std::string& key) {
  const std::string error =
      error_text([&] { world.apply({{"do", "disconnect"}, {"wires", {wire_json(from, node, key)}}}); });
  return error == "no error" ? world.setting(node, key) : error;
}

TEST(GraphCommands, ConnectWritesWhatEachKindOfPinTakes) {
  EditedWorld world(kLooseNodes);
  EXPECT_EQ(connected(world, "low hills", "a", "surface"), R"("@`low hills`")");
  EXPECT_EQ(connected(world, "tilt.facing", "a", "surface", true), R"("@`low hills` + @tilt.facing")");
  EXPECT_EQ(connected(world, "gap", "a", "density"), R"("@gap")");
  EXPECT_EQ(connected(world, "kept.rest", "all", "inputs", true), R"(["@a", "@kept.rest"])");
  EXPECT_EQ(connected(world, "all", "choice", "cases"), R"(["@all"])");
  EXPECT_EQ(connected(world, "low hills", "marked", "values"), R"({ low_hills = "@`low hills`" })");
  EXPECT_EQ(connected(world, "tilt", "kept", "where"), R"("@tilt")");
  world.run(R"({"do": "set", "node": "kept", "key": ["where"], "value": "@tilt < 9 * @tilt.facing"})");
  EXPECT_EQ(connected(world, "gap", "kept", "where"), R"("@tilt < 9 * @tilt.facing and @gap")");
  EXPECT_EQ(connected(world, "woods", "kept", "where", false, "tilt"), R"("@woods < 9 * @tilt.facing and @gap")");
  EXPECT_EQ(connected(world, "tilt", "woods", "mask"), R"("@tilt")");
  EXPECT_EQ(connected(world, "low hills", "net", "mask"), R"("@`low hills`")");
  world.run(R"({"do": "set", "node": "gap", "key": ["value"], "value": 0.01})");
  EXPECT_NO_THROW(world.built());
}

TEST(GraphCommands, ConnectRefusesWrongKindsAndCycles) {
  EditedWorld world(kLooseNodes);
  EXPECT_THAT(connected(world, "kept", "tilt", "terrain"),
              HasSubstr(R"("terrain" takes raster, but "kept" gives points)"));
  EXPECT_THAT(connected(world, "tilt", "a", "density"), HasSubstr(R"("density" takes table)"));
  EXPECT_THAT(connected(world, "line", "all", "inputs", true), HasSubstr(R"(takes points, but "line" gives curves)"));
  EXPECT_THAT(connected(world, "kept.nosuch", "all", "inputs"), HasSubstr("has no output"));
  EXPECT_THAT(connected(world, "kept", "kept", "points"), HasSubstr(R"(cycle: "kept" reads "kept")"));
  EXPECT_TRUE(world.files.unsaved().empty());
  connected(world, "tilt", "woods", "mask");
  EXPECT_THAT(connected(world, "woods", "tilt", "terrain"), HasSubstr(R"("woods" reads "tilt" reads "woods")"));
}

TEST(GraphCommands, DisconnectTakesAwayOnlyWholeWires) {
  EditedWorld world(kLooseNodes);
  connected(world, "kept", "all", "inputs", true);
  EXPECT_EQ(disconnected(world, "a", "all", "inputs"), R"(["@kept"])");
  EXPECT_EQ(disconnected(world, "kept", "all", "inputs"), "");
  connected(world, "tilt", "kept", "where");
  EXPECT_EQ(disconnected(world, "tilt", "kept", "where"), R"("true")");
  connected(world, "tilt", "kept", "where");
  connected(world, "gap", "kept", "where");
  EXPECT_THAT(disconnected(world, "tilt", "kept", "where"), HasSubstr("edit that setting"));
}

TEST(GraphCommands, BuildAForestFromNothingAndTakeItAwayAgain) {
  EditedWorld world("");
  const std::string empty = "format = 1\n\n[world]\nbounds = [0, 0, 64, 64]\n";
  world.write("world.toml", empty);
  world.run(R"({"do": "add_node", "type": "scatter"})");
  world.run(R"({"do": "add_node", "type": "noise", "to": {"node": "scatter", "key": "surface"}})");
  EXPECT_EQ(world.text("world.toml"),
            empty + "\n[nodes.scatter]\ntype = \"scatter\"\nsurface = \"@noise\"\n\n[nodes.noise]\ntype = \"noise\"\n");
  world.run(
      R"({"do": "add_node", "type": "spawn", "name": "tall trees", "from": {"node": "scatter", "output": "points"}})");
  EXPECT_GT(std::stoi(world.built()), 20);
  world.run(R"({"do": "delete_nodes", "nodes": ["noise"]})");
  EXPECT_EQ(world.setting("scatter", "surface"), "");
  world.run(R"({"do": "delete_nodes", "nodes": ["scatter", "tall trees"]})");
  EXPECT_THAT(world.text("world.toml"), testing::Not(HasSubstr("nodes")));
}

TEST(GraphCommands, ANewNodeNeverSharesTheSaltOfAnOldOne) {
  EditedWorld world("[nodes]\nscatter = { type = 'scatter' }\nscatter_2 = { type = 'scatter' }\n");
  world.run(R"({"do": "rename_node", "node": "scatter", "name": "oaks"})");
  world.run(R"({"do": "collapse", "nodes": ["scatter_2"], "name": "sown"})");
  EXPECT_THAT(world.run(R"({"do": "add_node", "type": "scatter"})").made, ElementsAre("scatter_3"));
  world.run(R"({"do": "add_node", "type": "scatter", "name": "scatter"})");
  EXPECT_EQ(world.setting("scatter", "seed"), R"("scatter_4")");
  EXPECT_THAT(world.refusal(R"({"do": "add_node", "graph": "sown", "type": "sown"})"), HasSubstr("use itself"));
}

TEST(GraphCommands, EveryTypeWorksOnceItsInputsAreWired) {
  EditedWorld world(R"toml([nodes]
raster_in = { type = "noise", wavelength = 30 }
sown = { type = "scatter", surface = "@raster_in", area = "@curves_in" }
marked = { type = "set", points = "@sown", values = { kind = "'pine'" } }
points_in = { type = "spawn", points = "@marked", assets = "pine" }
curves_in = { type = "curve", through = [[9, 9], [50, 9], [50, 50]], closed = true, width = 2 }
meshes_in = { type = "box", center = [32, 32, 2], size = 4 }
table_in = { type = "table", rows = [{ kind = "pine", value = 1 }] }
)toml");
  const std::filesystem::path playground = source_folder() / "tests/nodes/playground";
  world.write("island.png", read_file(source_folder() / "docs/images/highlands-masks.png"));
  world.write("camp.gltf", read_file(playground / "camp.gltf"));
  world.write("plan.svg", "<svg viewBox='0 0 40 40'><line x2='30'/></svg>");
  world.write("survey.csv", "x,y\n3,4\n");
  std::filesystem::copy(playground / "curves", world / "curves");
  std::filesystem::copy(playground / "blocks", world / "blocks");
  const FileView start = world.files;
  NodeLibrary library(standard_nodes(), read_document(world.path()).subgraphs);
  for (const NodeType* type : library.standard_types()) {
    world.files = start;
    const std::string name = world.apply({{"do", "add_node"}, {"type", type->name}}).made.at(0);
    for (const Pin* pin : type->pins_in_role(Pin::Role::input)) {
      if (pin->is_required() || pin->is_main() || (name == "project" && pin->name == "surface")) {
        connected(world, std::string(kind_name(first_kind(*pin))) + "_in", name, std::string(pin->name));
      }
    }
    const Pin* area = type->find_setting("area");
    EXPECT_TRUE(type->reach.find("whole") == std::string::npos || area == nullptr ||
                world.setting(name, "area") == "[0, 0, 64, 64]")
        << name;
    EXPECT_EQ(error_text([&] { world.built(); }), "no error") << name;
  }
}

TEST(GraphCommands, AWireStandsInForAStartingPlace) {
  EditedWorld world(kLooseNodes);
  world.run(R"({"do": "add_node", "type": "look_at", "from": {"node": "a", "output": "points"}})");
  EXPECT_EQ(world.setting("look_at", "at"), "[32, 32, 0]");
  connected(world, "line", "look_at", "to");
  EXPECT_EQ(world.setting("look_at", "at"), "");
}

TEST(GraphCommands, DeletingAnInputOrAnOutputFreesTheUses) {
  EditedWorld world(kLooseNodes);
  connected(world, "kept", "all", "inputs", true);
  world.run(R"({"do": "collapse", "nodes": ["kept"], "name": "part"})");
  EXPECT_EQ(world.setting("part", "a"), R"("@a")");
  world.run(R"({"do": "delete_nodes", "graph": "part", "nodes": ["a", ".kept"]})");
  EXPECT_EQ(world.setting("part", "a"), "");
  EXPECT_EQ(world.setting("all", "inputs"), R"(["@a"])");
}

TEST(GraphCommands, PastedNodesAreWiredToEachOtherAndDrawTheirOwnNumbers) {
  EditedWorld world(R"toml([params]
amount = 0.02
[nodes]
ground = { type = "noise" }
# Thin.
a = { type = "scatter", surface = "@ground", density = "$amount", seed = "old" }
b = { type = "spawn", points = "@a", assets = "pine" }
map = { type = "heightmap", file = "maps/a.png" }
)toml");
  world.write("graphs/inner.toml", "format = 1\n");
  world.run(R"({"do": "move_nodes", "positions": [{"node": "a", "at": [100, 50]}, {"node": "b", "at": [300, 20]}]})");
  const auto paste = [&](const std::string& graph, const std::vector<std::string>& nodes) {
    const std::string text = server::copy_nodes(world / "world.toml", world.files, "", nodes);
    return world.apply({{"do", "paste"}, {"graph", graph}, {"text", text}, {"at", {0, 0}}}).made;
  };
  EXPECT_THAT(paste("", {"b", "a"}), ElementsAre("a_2", "b_2"));
  EXPECT_EQ(world.setting("b_2", "points"), R"("@a_2")");
  EXPECT_EQ(world.setting("a_2", "surface"), R"("@ground")");
  EXPECT_EQ(world.setting("a_2", "seed"), "");
  EXPECT_EQ(world.node("a_2")["note"], "Thin.");
  EXPECT_EQ(world.node("a_2")["at"].dump(), "[0.0,30.0]");
  EXPECT_THAT(paste("inner", {"a", "map"}), ElementsAre("a", "map"));
  EXPECT_EQ(world.setting("map", "file", "inner"), R"("../maps/a.png")");
  EXPECT_EQ(world.graph("inner")["parameters"][0]["name"], "amount");
  EXPECT_THAT(world.refusal(R"({"do": "paste", "text": "a = 1", "at": [0, 0]})"), HasSubstr("no nodes to paste"));
}

}  // namespace
}  // namespace croft::test
