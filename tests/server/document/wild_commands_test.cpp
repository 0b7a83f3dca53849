#include <random>

#include "croft/graph/toml_settings.hpp"
#include "support/edited_world.hpp"

namespace croft::test {
namespace {

/// Commands with every field, of which most make no sense.
class WildCommands {
 public:
  using Json = EditedWorld::Json;

  Json next(const Json& outline) {
    const Json graph = random_() % 2 == 0 ? outline["graphs"][0] : one_of(outline["graphs"]);
    Json ids{"", "nosuch"};
    std::ranges::for_each(graph["nodes"], [&](const Json& node) { ids.insert(ids.end(), 2, node["id"]); });
    const Json end{{"node", one_of(ids)}, {"key", one_of(keys_)}, {"reference", random_() % 4 == 0 ? one_of(ids) : ""}};
    Json command{{"do", one_of(verbs_)},
                 {"graph", graph["name"]},
                 {"node", one_of(ids)},
                 {"on", random_() % 2 == 0},
                 {"nodes", Json::array({one_of(ids), one_of(ids)})},
                 {"name", one_of(random_() % 3 == 0 ? ids : names_)},
                 {"type", one_of(types_)},
                 {"from", one_of(ids)},
                 {"output", ""},
                 {"to", end},
                 {"add", random_() % 2 == 0},
                 {"text", one_of(texts_)},
                 {"note", one_of(texts_)},
                 {"at", {1e300, -2}},
                 {"size", {1, 2}},
                 {"value", one_of(values_)},
                 {"key", one_of(keys_)}};
    command["wires"] = Json::array({{{"from", command["from"]}, {"output", ""}, {"to", end}}});
    const std::string verb = command["do"];
    if (verb == "set" || verb == "set_layer" || verb == "set_asset") {
      command["key"] = Json::array();
      for (unsigned depth = random_() % 4; depth > 0; --depth) {
        command["key"].push_back(one_of(keys_));
      }
    } else if (verb == "add_node") {
      command["from"] = random_() % 2 == 0 ? Json() : Json{{"node", one_of(ids)}, {"output", ""}};
      command["to"] = random_() % 4 == 0 ? end : Json();
    }
    if (random_() % 8 == 0) {
      command.erase("value");
    }
    if (random_() % 8 == 0) {
      *std::next(command.begin(), random_() % command.size()) = one_of(values_);
    }
    return command;
  }

 private:
  const Json& one_of(const Json& list) { return list[random_() % list.size()]; }

  std::mt19937 random_{11};  // NOLINT(bugprone-random-generator-seed)
  Json verbs_{"add_node",         "set",         "set",          "set",         "connect",
              "connect",          "disconnect",  "delete_nodes", "bypass",      "rename_node",
              "set_note",         "paste",       "collapse",     "expose",      "set_parameter",
              "delete_parameter", "copy_preset", "move_nodes",   "set_comment", "set_world",
              "set_asset",        "set_layer"};
  Json keys_{"points", "where", "mask", "from",    "type",     "values",
             "cases",  "seed",  "loop", "layers",  "settings", "settings.density",
             "within", "area",  "name", "network", "default",  "density",
             "0",      "1",     "",     "a.b"};
  Json names_{"p", "q", "r r", "é", "'", "__proto__", "type", "0", "", "../x", "gap"};
  Json types_{"filter", "switch", "set", "plants", "sub", "p", "formula", "paint", "nosuch"};
  Json texts_{"[nodes]\na = { type = 'filter', points = '@a', where = '@`b` > $gap' }\n[params]\ngap = 1",
              "nodes = { '' = {}, 'x.y' = { type = 3 } }\npositions = { '' = ['a', nan] }", "[[nodes.a]]", "\x7f\"\"\"",
              ""};
  Json values_ =
      Json::parse(R"([1, 1e300, 18446744073709551615, true, null, "", "@a", "@", "$gap", "$", "@a +", "@`", "mask",
      "sub", "\u0000", [], {}, ["@a", "@b"], [[1, 2]], [{"a": 1}], {"": {"0": "@a"}}, {"name": 3}])");
};

TEST(WildCommands, AreRefusedOrLeaveFilesThatCanBeRead) {
  EditedWorld world("");
  world.write("world.toml", R"toml(format = 1
include = "more.toml"
params.gap = 3
layers = [{ name = "woods", mask = "@hills", settings.density = "$gap" }, 4, { name = "b" }, { mask = "@a" }]
nodes = { a = { type = "scatter" }, hills.type = "noise", odd = [1], net = { type = "sub", layers = "mask" } })toml");
  world.write("more.toml", R"toml(format = 1
[nodes.b]
type = "set"
points = "@a"
[nodes.b.values]
x = """@hills +
  $gap"""
[[nodes.b.cases]]
k = "@a"
[[placements]]
name = "spot"
within = "woods"
)toml");
  world.write("graphs/sub.toml",
              "format = 1\ninputs.mask = 'raster'\nparams = { density = 1 }\noutputs = { out = ['@a'] }\n"
              "[nodes]\na = { type = 'plants', ground = '@mask', density = '$density' }\n");
  WildCommands commands;
  int applied = 0;
  for (int turn = 0; turn < 800; ++turn) {
    world.files = turn % 50 == 0 ? FileView() : world.files;
    const auto command = commands.next(world.outline());
    SCOPED_TRACE(command.dump());
    try {
      world.apply(command);
      ++applied;
    } catch (const Error& error) {
      ASSERT_TRUE(command["do"] == "paste" ||
                  std::string_view(error.what()).find("not valid TOML") == std::string_view::npos)
          << error.what();
    } catch (const nlohmann::json::exception&) {
      continue;
    }
    for (const auto& [file, bytes] : world.files.unsaved()) {
      ASSERT_TRUE(lies_in(file, world.path()));
      ASSERT_NO_THROW(parse_toml(*bytes, file));
    }
  }
  EXPECT_GT(applied, 250);
}

}  // namespace
}  // namespace croft::test
