#include <random>

#include "support/edited_world.hpp"
#include "support/project_paths.hpp"
#include "support/world_folder.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

// Each line is something that goes by a node's name, or that cannot simply cross into a subgraph.
constexpr std::string_view kTangledNodes = R"toml([params]
amount = { default = 0.02, max = 1 }
seed = 5
kind = "pine"
[nodes]
"low-hills" = { type = "noise", wavelength = 30, range = [0, 9] }
tilt = { type = "aspect", terrain = "@low-hills" }
land = { type = "terrain", height = "@`low-hills` + random() * @tilt.facing" }
seeds = { type = "scatter", surface = "@low-hills", density = "$amount" }
lucky = { type = "filter", points = "@seeds", where = "random() < 0.5 + $amount", seed = "$seed" }
turned = { type = "transform", points = "@seeds", yaw = [0, 360] }
all = { type = "merge", inputs = ["@turned", "@lucky.rest", "@lucky", "@net"] }
stats = { type = "reduce", input = "@seeds", value = "z" }
shift = { type = "value", value = "[1, 2, 3]" }
sized = { type = "set", points = "@all", values = { scale = "@stats.max / 9 + @shift.y", high = "z > 4" } }
parts = { type = "partition", inputs = "@sized", by = "high" }
some = { type = "pick", points = "@parts", count = 9, loop = "points" }
trees = { type = "spawn", points = ["@some", "@sized"], assets = "$kind" }
net = { type = "plants", ground = "@low-hills", mask = "@tilt.facing", layers = "mask" }
again = { type = "spawn", points = ["@net", "@net"], assets = "pine" }
ring = { type = "curve", through = [[5, 5], [60, 5], [30, 60]], closed = true }
[[layers]]
name = "woods"
mask = "random() * (@`low-hills` > 1)"
area = "@ring"
settings = { density = "@stats.min / 50 + 0.1", assets = "pine" }
[[layers]]
name = "glade"
mask = 1
area = [10, 0, 50, 40]
settings = { density = 0.5 }
within = "woods"
network = "net"
)toml";

std::vector<std::string> ids_in(const EditedWorld::Json& graph, bool only_nodes) {
  std::vector<std::string> ids;
  for (const auto& node : graph["nodes"]) {
    if (!only_nodes || (node["role"] == "node" && EditedWorld::named(node["settings"], "key", "layers").is_null())) {
      ids.push_back(node["id"]);
    }
  }
  return ids;
}

// One node, and some of those that it reads.
std::vector<std::string> selection_in(const EditedWorld::Json& graph, std::mt19937& random) {
  const std::vector<std::string> all = ids_in(graph, true);
  std::vector<std::string> chosen{all[random() % all.size()]};
  for (std::size_t at = 0; at < chosen.size() && chosen.size() < 6; ++at) {
    const auto node = EditedWorld::named(graph["nodes"], "id", chosen[at]);
    for (const auto& wire : node["wires"]) {
      if (random() % 3 > 0 && std::ranges::count(all, wire["from"].get<std::string>()) > 0) {
        chosen.push_back(wire["from"]);
      }
    }
  }
  return chosen;
}

// Returns how many were not refused, which only a cycle may be.
int collapse_at_random(EditedWorld& world, int tries, std::mt19937& random, const std::string& start) {
  int done = 0;
  for (int turn = 0; turn < tries; ++turn) {
    const auto graphs = world.outline()["graphs"];
    const auto& inner = graphs[random() % graphs.size()];
    const auto& graph = inner["preset"] || random() % 2 == 0 ? graphs[0] : inner;
    const std::string refusal = error_text([&] {
      world.apply({{"do", "collapse"},
                   {"graph", graph["name"]},
                   {"nodes", selection_in(graph, random)},
                   {"name", start + std::to_string(turn)}});
      ++done;
    });
    EXPECT_THAT(refusal, testing::AnyOf("no error", HasSubstr("would form a cycle")));
  }
  return done;
}

void rename_everything(EditedWorld& world, bool only_nodes) {
  const auto graphs = world.outline()["graphs"];
  for (const auto& graph : graphs) {
    for (const std::string& id : graph["preset"] ? std::vector<std::string>() : ids_in(graph, false)) {
      const std::string role = EditedWorld::named(graph["nodes"], "id", id)["role"];
      if (!only_nodes || role == "node" || role == "layer") {
        const std::string name = role == "output" ? "new_" + id.substr(1) : "l'été " + id + "-2";
        world.apply({{"do", "rename_node"}, {"graph", graph["name"]}, {"node", id}, {"name", name}});
      }
    }
  }
}

TEST(NothingMoves, WhenAnyOneNodeOfATangleIsRenamedOrCollapsed) {
  EditedWorld world(kTangledNodes);
  const std::string built = world.built();
  ASSERT_GT(std::stoi(built), 200);
  for (const std::string& id : ids_in(world.graph(), false)) {
    world.files = {};
    world.apply({{"do", "rename_node"}, {"node", id}, {"name", "a (b)"}});
    EXPECT_EQ(world.built(), built) << id;
  }
  world.files = {};
  for (const std::string& id : ids_in(world.graph(), true)) {
    world.files = {};
    world.apply({{"do", "collapse"}, {"nodes", {id}}, {"name", "a (b)"}});
    EXPECT_EQ(world.built(), built) << id << "\n" << world.text("graphs/a (b).toml");
  }
}

TEST(NothingMoves, ThroughManyCollapsesOfATangle) {
  EditedWorld world(kTangledNodes);
  const std::string built = world.built();
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed)
  int done = 0;
  for (int round = 0; round < 8; ++round) {
    world.files = {};
    done += collapse_at_random(world, 6, random, "part");
    ASSERT_EQ(world.built(), built) << round << "\n" << world.tables();
    rename_everything(world, false);
    ASSERT_EQ(world.built(), built) << round << "\n" << world.tables();
  }
  EXPECT_GT(done, 30);
}

struct ExamplePart {
  std::string name;
  Region region;

  friend std::ostream& operator<<(std::ostream& stream, const ExamplePart& part) { return stream << part.name; }
};

class NothingMovesInAnExample : public testing::TestWithParam<ExamplePart> {
 protected:
  void SetUp() override {
    using std::filesystem::copy_options;
    std::filesystem::copy(source_folder() / "examples" / GetParam().name, world_.path(),
                          copy_options::recursive | copy_options::overwrite_existing);
  }

  std::string built() const {
    World world(read_document(world_.path(), world_.files), {});
    const BuildTotals totals = world.build({.region = GetParam().region, .cell_size = world.settings().cell_size});
    EXPECT_GT(totals.instances, 0);
    return totals.digest.text();
  }

  EditedWorld world_{""};
};

TEST_P(NothingMovesInAnExample, WhenAllIsRenamedAndPartsAreCollapsed) {
  const std::string before = built();
  rename_everything(world_, true);
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  EXPECT_GT(collapse_at_random(world_, 16, random, "part "), 4);
  for (const std::string& id : ids_in(world_.graph(), true)) {
    world_.apply({{"do", "collapse"}, {"nodes", {id}}, {"name", "only " + id}});
  }
  EXPECT_EQ(built(), before);
}

INSTANTIATE_TEST_SUITE_P(Examples, NothingMovesInAnExample,
                         testing::Values(ExamplePart{"valley", {700, 300, 900, 500}},
                                         ExamplePart{"highlands", {600, 300, 850, 550}},
                                         ExamplePart{"fortress", {0, 0, 256, 256}},
                                         ExamplePart{"blockout", {-64, -64, 64, 64}},
                                         ExamplePart{"continent", {0, 0, 128, 128}}),
                         [](const auto& one) { return one.param.name; });

TEST(NothingMoves, HandEditsBakesAndTilesFollow) {
  const WorldFolder folder;
  folder.replace("hut = {",
                 "wet = { type = 'paint' }\nreeds = { type = 'plants', ground = 0, mask = '@wet' }\nhut = {");
  folder.output_of({"paint", ".", "wet", "--at=50,50", "--radius", "20"});
  folder.output_of({"paint", ".", "ground", "--brush", "raise", "--at=90,90", "--radius", "20", "--value", "3"});
  folder.output_of({"bake", ".", "--node", "towers"});
  folder.output_of({"place", ".", "oak", "--at=30,30"});
  folder.replace("spacing = 100", "spacing = 90");
  EditedWorld world("");
  std::filesystem::copy(folder.path(), world.path(),
                        std::filesystem::copy_options::recursive | std::filesystem::copy_options::overwrite_existing);
  const std::string built = world.built();
  world.run(R"({"do": "collapse", "nodes": ["wet", "ground", "sites", "towers", "land", "by_hand"], "name": "mine"})");
  EXPECT_EQ(world.built(), built);
  world.files = world.files.saved();
  rename_everything(world, true);
  EXPECT_EQ(world.built(), built);
  EXPECT_FALSE(world.has("paint/mine/wet/tiles.toml"));
  EXPECT_TRUE(world.has("paint/l'été mine-2/l'été wet-2/tiles.toml"));
}

TEST(NothingMoves, PathsStillLeadToTheirFiles) {
  EditedWorld world(R"toml([params]
map = "a.png"
[nodes]
one = { type = "heightmap", file = "a.png", height = [0, 9] }
two = { type = "heightmap", file = "$map", height = [0, 9] }
three = { type = "reader", map = "a.png" }
wet = { type = "paint" }
land = { type = "terrain", height = "@one + @two + @three + @wet" }
[[layers]]
name = "marsh"
paint = "wet"
)toml");
  world.write("a.png", read_file(source_folder() / "docs/images/highlands-masks.png"));
  world.write("graphs/reader.toml",
              "format = 1\nparams.map = ''\noutputs.heights = '@read'\n"
              "nodes.read = { type = 'heightmap', file = '$map', height = [0, 9] }\n");
  const std::string built = world.built();
  world.run(R"({"do": "collapse", "nodes": ["one", "two", "three", "wet"], "name": "maps"})");
  EXPECT_EQ(world.built(), built);
  EXPECT_EQ(world.setting("wet", "folder", "maps"), R"("../paint/wet")");
  EXPECT_THAT(world.refusal(R"({"do": "collapse", "graph": "maps", "nodes": ["two"], "name": "c"})"),
              HasSubstr("is handed a path"));
}

TEST(NothingMoves, OrElseItIsRefused) {
  EditedWorld world(R"toml([nodes]
a = { type = "scatter" }
b = { type = "scatter" }
looped = { type = "pick", points = "@a", count = 3, loop = "points" }
tagged = { type = "filter_by_tag", inputs = ["@b", "@looped"], tags = "b" }
trees = { type = "spawn", points = "@tagged", assets = "pine" }
season = { type = "switch", on = 1, cases = ["@trees"], otherwise = [] }
net = { type = "plants", ground = 0, layers = "mask" }
)toml");
  EXPECT_THAT(world.refusal(R"({"do": "rename_node", "node": "a", "name": "c"})"),
              HasSubstr(R"(the loop of "looped")"));
  EXPECT_THAT(world.refusal(R"({"do": "rename_node", "node": "b", "name": "c"})"),
              HasSubstr("chooses items by the name"));
  EXPECT_THAT(world.refusal(R"({"do": "collapse", "nodes": ["season"], "name": "c"})"),
              HasSubstr("decides what is built"));
  EXPECT_THAT(world.refusal(R"({"do": "collapse", "nodes": ["net"], "name": "c"})"),
              HasSubstr("must stay where it is"));
  EXPECT_THAT(world.refusal(R"({"do": "collapse", "nodes": ["looped", "trees", "season"], "name": "c"})"),
              HasSubstr("select the nodes between"));
  for (const char* name : {"", " a", "../up", "/etc/x", "a\\b", "..", "a`b", "a\"b", "a\nb", "$a", "a[0]"}) {
    EXPECT_THROW(world.apply({{"do", "collapse"}, {"nodes", {"looped"}}, {"name", name}}), Error) << name;
    EXPECT_THROW(world.apply({{"do", "rename_node"}, {"node", "looped"}, {"name", name}}), Error) << name;
  }
  EXPECT_THAT(world.refusal(R"({"do": "collapse", "nodes": ["looped"], "name": "Forest"})"),
              HasSubstr("there is a type"));
  EXPECT_TRUE(world.files.unsaved().empty());
}

TEST(NothingMoves, AndRenamingBackRestoresTheFile) {
  const std::string tables = "[nodes]\na = { type = 'scatter' } # A\n\n[nodes.b]\ntype = 'prune'\npoints = '@a'\n";
  EditedWorld world(tables);
  world.run(R"({"do": "rename_node", "node": "a", "name": "c"})");
  EXPECT_EQ(world.tables(),
            "[nodes]\nc = { type = 'scatter', seed = \"a\" } # A\n\n[nodes.b]\ntype = 'prune'\npoints = '@c'\n");
  world.run(R"({"do": "rename_node", "node": "c", "name": "a"})");
  EXPECT_EQ(world.tables(), tables);
}

}  // namespace
}  // namespace croft::test
