#include "support/edited_world.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

TEST(SettingCommands, SetChangesOneLineOfTheFileThatHasTheNode) {
  EditedWorld world("");
  world.write("world.toml", "format = 1\ninclude = 'more.toml'\n");
  world.write("more.toml", "format = 1\r\n[nodes]\r\na = { type = 'scatter', density = 0.50 } # thin\r\n");
  world.run(R"({"do": "set", "node": "a", "key": ["density"], "value": 0.5})");
  EXPECT_TRUE(world.files.unsaved().empty());
  EXPECT_EQ(world.run(R"({"do": "set", "node": "a", "key": ["density"], "value": 2.0})").label, R"(Set "density")");
  world.run(R"({"do": "set", "node": "a", "key": ["seed"], "toml": "9007199254740993"})");
  EXPECT_EQ(world.text("more.toml"),
            "format = 1\r\n[nodes]\r\na = { type = 'scatter', density = 2, seed = 9007199254740993 } # thin\r\n");
  EXPECT_EQ(world.files.unsaved().size(), 1);
  EXPECT_THAT(world.refusal(R"({"do": "set", "node": "a", "key": ["seed"], "toml": "1\n[world]"})"),
              HasSubstr("more than one value"));
  EXPECT_THAT(world.refusal(R"({"do": "set", "node": "a", "key": ["seed"], "value": null})"), HasSubstr("no null"));
}

TEST(SettingCommands, NamingAnAssetOfTheLibraryDeclaresIt) {
  EditedWorld world("[nodes]\na = { type = 'scatter' }\nb = { type = 'spawn', points = '@a', assets = 'pine' }\n");
  world.run(R"({"do": "set", "node": "b", "key": ["assets"], "value": {"pine": 1, "spruce": 2}})");
  EXPECT_EQ(world.outline()["assets"][1]["name"], "spruce");
  EXPECT_NO_THROW(world.built());
}

TEST(SettingCommands, SectionsThatAreMissingGoAboveTheNodes) {
  EditedWorld world("");
  world.write("world.toml", "format = 1\n\n# Mine.\n[nodes.a]\ntype = 'noise'\n");
  world.run(R"({"do": "set_world", "key": "seed", "value": 3})");
  world.run(R"({"do": "set_parameter", "name": "gap", "key": "default", "value": 3})");
  world.run(R"({"do": "set_material", "name": "wet rock", "key": ["color"], "value": "#888"})");
  world.run(R"({"do": "set_layer", "name": "woods", "key": ["mask"], "value": "@a"})");
  world.run(R"({"do": "set_layer", "name": "glade", "key": [], "value": {"within": ["woods"]}})");
  world.run(R"({"do": "set_layer", "name": "woods", "key": []})");
  EXPECT_EQ(world.text("world.toml"), R"(format = 1

[world]
seed = 3

[params]
gap = { default = 3 }

[materials]
"wet rock" = { color = "#888" }

# Mine.
[nodes.a]
type = 'noise'

[[layers]]
name = "glade"
)");
}

TEST(SettingCommands, ABareParameterStaysBareUntilItNeedsMore) {
  EditedWorld world("[params]\ngap = 3 # metres\n");
  world.run(R"({"do": "set_parameter", "name": "gap", "key": "default", "value": 4})");
  EXPECT_EQ(world.tables(), "[params]\ngap = 4 # metres\n");
  world.run(R"({"do": "set_parameter", "name": "gap", "key": "min", "value": 1})");
  EXPECT_EQ(world.tables(), "[params]\ngap = { default = 4, min = 1 } # metres\n");
  EXPECT_THAT(world.refusal(R"({"do": "set_parameter", "name": "a b", "key": "default", "value": 1})"),
              HasSubstr("cannot be read as"));
}

TEST(SettingCommands, ExposingAndDeletingParametersMovesNothing) {
  EditedWorld world(R"toml([params]
low = -2
kind = "it's"
[nodes]
a = { type = "scatter", density = 0.05, surface = "$low^2" }
b = { type = "set", points = "@a", values = { kind = "$kind", depth = "$low" } }
c = { type = "spawn", points = "@b", assets = { pine = 1 } }
)toml");
  const std::string built = world.built();
  EXPECT_THAT(world.run(R"({"do": "expose", "node": "a", "key": "density"})").made, testing::ElementsAre("a_density"));
  world.run(R"({"do": "expose", "node": "a", "key": "pattern", "name": "pattern"})");
  world.run(R"({"do": "expose", "node": "a", "key": "seed"})");
  world.run(R"({"do": "expose", "node": "c", "key": "assets"})");
  EXPECT_EQ(world.setting("a", "density"), R"("$a_density")");
  EXPECT_THAT(world.tables(), HasSubstr("a_density = { default = 0.05, min = 0, max = "));
  EXPECT_EQ(world.built(), built);
  EXPECT_THAT(world.refusal(R"({"do": "expose", "node": "a", "key": "surface"})"), HasSubstr("only a plain value"));
  for (const char* name : {"low", "kind", "a_density", "pattern", "a_seed", "c_assets"}) {
    world.apply({{"do", "delete_parameter"}, {"name", name}});
    EXPECT_EQ(world.built(), built) << name;
  }
  EXPECT_THAT(world.tables(), testing::Not(HasSubstr("$")));
}

TEST(SettingCommands, NotesAreTheCommentsJustAbove) {
  EditedWorld world("[nodes]\n# Apart.\n\n  # Old.\n  a = { type = 'noise' }\n");
  world.run(R"({"do": "set_note", "node": "a", "note": "One\r\n\n[two]\u0001\n"})");
  EXPECT_EQ(world.tables(), "[nodes]\n# Apart.\n\n  # One\n  #\n  # [two]\n  a = { type = 'noise' }\n");
  EXPECT_EQ(world.node("a")["note"], "One\n\n[two]");
  world.run(R"({"do": "bypass", "nodes": ["a"], "on": true})");
  EXPECT_EQ(world.setting("a", "bypass"), "true");
  world.run(R"({"do": "bypass", "nodes": ["a"], "on": false})");
  world.run(R"({"do": "set_note", "node": "a", "note": ""})");
  EXPECT_EQ(world.tables(), "[nodes]\n# Apart.\n\n  a = { type = 'noise' }\n");
}

TEST(SettingCommands, APresetChangesOnlyOnceItIsCopied) {
  EditedWorld world("[nodes]\na = { type = 'plants', ground = 0 }\n");
  const std::string built = world.built();
  const std::string set = R"({"do": "set", "graph": "plants", "node": "seeds", "key": ["density"], "value": 1})";
  EXPECT_THAT(world.refusal(set), HasSubstr("is a preset"));
  world.run(R"({"do": "copy_preset", "graph": "plants"})");
  EXPECT_EQ(world.built(), built);
  world.run(set);
  EXPECT_NE(world.built(), built);
}

TEST(CanvasCommands, KeepOneSortedLineForEachNode) {
  EditedWorld world("[nodes]\nb = { type = 'noise' }\na = { type = 'noise' }\n");
  world.run(R"({"do": "move_nodes", "positions": [{"node": "b", "at": [10.4, -20]}]})");
  const std::string id = world.run(R"({"do": "set_comment", "text": "A\nB", "at": [0, 0], "size": [9, 9]})").made.at(0);
  world.apply({{"do", "move_nodes"},
               {"positions", {{{"node", "a"}, {"at", {1, 2}}}}},
               {"comments", {{{"id", id}, {"at", {5, 6}}}}}});
  EXPECT_EQ(world.text("canvas.toml"), "format = 1\n\n[world.nodes]\na = [1, 2]\nb = [10, -20]\n\n[world.comments]\n" +
                                           id + " = { text = \"A\\nB\", at = [5, 6], size = [9, 9] }\n");
  EXPECT_EQ(world.files.unsaved().size(), 1);
  world.run(R"({"do": "rename_node", "node": "a", "name": "c", "positions": [{"node": "a", "at": [3, 4]}]})");
  EXPECT_EQ(world.node("c")["at"].dump(), "[3.0,4.0]");
  world.apply({{"do", "delete_nodes"}, {"nodes", {"b"}}, {"comments", {id}}});
  EXPECT_EQ(world.text("canvas.toml"), "format = 1\n\n[world.nodes]\nc = [3, 4]\n\n[world.comments]\n");
}

TEST(CanvasCommands, LeaveABrokenFileAlone) {
  EditedWorld world("");
  world.write("canvas.toml", "format = 1\n[world.nodes]\na = 'here'\n");
  world.run(R"({"do": "add_node", "type": "noise", "at": [0, 0], "positions": [{"node": "a", "at": [3, 4]}]})");
  EXPECT_FALSE(world.node("noise").is_null());
  EXPECT_THAT(world.refusal(R"({"do": "move_nodes", "positions": [{"node": "noise", "at": [3, 4]}]})"),
              HasSubstr(R"(canvas.toml:3: "a" lacks an [x, y])"));
  EXPECT_FALSE(world.files.unsaved().contains(world / "canvas.toml"));
}

}  // namespace
}  // namespace croft::test
