#include <gmock/gmock.h>

#include <atomic>
#include <set>

#include "croft/core/text.hpp"
#include "croft/engine/memory_cache.hpp"
#include "nodes/laws.hpp"
#include "support/test_world.hpp"
#include "support/world_folder.hpp"

namespace croft::test {
namespace {

using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSubsetOf;
using testing::UnorderedElementsAre;

constexpr std::string_view kStackScript = R"(node.param("count", "int", { default = 2, max = 9 })
node.attribute("luck", "float")
node.prefab(function()
  for level = 1, params.count do
    outputs.parts:add { key = level, asset = "oak", x = 1, z = level, luck = node.random("luck") }
  end
end))";

class PrefabWorld : public TestWorld {
 public:
  explicit PrefabWorld(const std::string& settings)
      : TestWorld(R"toml([nodes]
ground = { type = "formula", value = "x / 10" }
sites = { type = "points", at = [{ at = [10, 10, 0], floors = 1 }, { at = [50, 10, 0], floors = 3, yaw = 90, scale = 2 }] }
[nodes.it]
type = "spawn"
points = "@sites"
)toml" + settings) {
    write("scripts/stack.lua", kStackScript);
    write("graphs/row.toml", R"(format = 1
params = { length = { default = 2, max = 8 } }
nodes.row = { type = "grid", size = ["$length", 1, 0] }
nodes.posts = { type = "spawn", points = "@row", assets = "pine" })");
  }
};

TEST(Prefab, AScriptIsBuiltAtEachPointWithItsSettings) {
  PrefabWorld world("prefab = \"stack\"\nsettings = { count = \"floors\" }");
  const Points parts = world.points("it");
  EXPECT_THAT(numbers_of(parts, Field::z), UnorderedElementsAre(1, 2, 4, 6));
  EXPECT_THAT(numbers_of(parts, Field::y), testing::Pointwise(testing::DoubleNear(1e-9), [&] {
                std::vector<double> wanted = numbers_of(parts, "floors");
                std::ranges::transform(wanted, wanted.begin(), [](double floors) { return floors == 1 ? 10 : 12; });
                return wanted;
              }()));
  EXPECT_THAT(numbers_of(parts, Field::max_z), Each(4));
  EXPECT_EQ(world.build().instances, 4U);
}

TEST(Prefab, ASubgraphGivesItsInstancesAsParts) {
  PrefabWorld world("prefab = \"row\"\nsettings = { length = \"floors + 1\" }\ninherit_scale = false");
  const Points parts = world.points("it");
  EXPECT_EQ(world.build().instances, 6U);
  EXPECT_THAT(numbers_of(parts, Field::sx), Each(1));
  EXPECT_EQ(parts.attributes.find("asset")->text(0), "pine");
}

TEST(Prefab, PartsKeepTheirIdsAsItGrows) {
  EXPECT_THAT(ids_of(PrefabWorld("prefab = \"stack\"\nsettings = { count = \"floors\" }").points("it")),
              IsSubsetOf(ids_of(PrefabWorld("prefab = \"stack\"\nsettings = { count = 5 }").points("it"))));
}

TEST(Prefab, CopiesDifferOnlyIfTheirSeedsDo) {
  const auto kinds = [](const std::string& settings) {
    const std::vector<double> luck = numbers_of(PrefabWorld("prefab = \"stack\"\n" + settings).points("it"), "luck");
    return std::set(luck.begin(), luck.end()).size();
  };
  EXPECT_EQ(kinds("settings = { count = \"floors\" }"), 1U);
  EXPECT_EQ(kinds("settings = { seed = \"random()\" }"), 2U);
}

TEST(Prefab, TheStepAfterPlacingSeesTheWorld) {
  PrefabWorld world(R"toml(prefab = "stack"
after = { z = "@ground", asset = "if(z > 2.5, '', 'pine')" })toml");
  const Points parts = world.points("it");
  EXPECT_THAT(numbers_of(parts, Field::z), testing::UnorderedPointwise(testing::DoubleNear(1e-6), {1.1, 1.1, 5.0}));
  EXPECT_THAT(numbers_of(parts, Field::max_z), Each(6));
}

std::atomic<int> builds_of_counted;
constexpr Param<double> kCountedSize{"size", "", {.initial = 1}};
constexpr Output<Points> kCountedParts{"points", ""};
const NodeType kCounted{.name = "counted", .pins = {kCountedSize, kCountedParts}, .prepare = [](croft::Setup& setup) {
                          ++builds_of_counted;
                          return setup.give({Points::born_at(Buffer<std::uint64_t>(1, 7), 0.0, 0.0)});
                        }};

TEST(Prefab, EqualSettingsShareOneBuildAcrossTilesAndThreads) {
  TestWorld world(R"toml([nodes]
seeds = { type = "scatter", density = 0.2 }
it = { type = "spawn", points = "@seeds", prefab = "counted", assets = "oak", settings = { size = "floor(random(0, 5))" } })toml");
  std::vector<const NodeType*> types(standard_nodes().begin(), standard_nodes().end());
  types.push_back(&kCounted);
  world.options = {.evaluation = {.threads = 4, .tile = 10}, .node_types = types};
  builds_of_counted = 0;
  EXPECT_GT(world.build().instances, 1500U);
  EXPECT_EQ(builds_of_counted, 1 + 5) << "one trial, and one for each size";
}

TEST(Prefab, MistakesAreToldWithTheirPlace) {
  const auto error = [](const std::string& settings) { return PrefabWorld(settings).error(); };
  EXPECT_THAT(error("prefab = \"stak\""), HasSubstr("world.toml:14: node \"it\": there is no node type \"stak\""));
  EXPECT_THAT(error("prefab = \"stack\"\nsettings = { cont = 1 }"), HasSubstr(R"(did you mean "count")"));
  EXPECT_THAT(error("prefab = \"stack\"\nsettings = { count = \"floors * 4\" }"),
              HasSubstr("world.toml:15: node \"it\": \"count\" is 12"));
  EXPECT_THAT(error("prefab = \"row\"\nsettings = { length = \"floors * 4\" }"), HasSubstr("\"length\" is 12"));
  EXPECT_THAT(error("prefab = \"row\"\nsettings = { length = 8 }\nmax_spill = 3"), HasSubstr("set max_spill = "));
  EXPECT_THAT(error("prefab = \"filter\""), HasSubstr("built from parameters alone"));
  EXPECT_THAT(error("prefab = \"box\""), HasSubstr("gives meshes"));
  EXPECT_THAT(error("prefab = \"grid\"\nsettings = { size = 2 }"), HasSubstr("its parts name no assets"));
  EXPECT_THAT(error("assets = \"oak\"\nsettings = { count = 1 }"), HasSubstr("is for a prefab"));
}

TEST(Prefab, APrefabThatBuildsItselfIsACycle) {
  PrefabWorld world("prefab = \"row\"");
  world.write("graphs/row.toml", R"(format = 1
nodes.one = { type = "points", at = [[0, 0]] }
nodes.again = { type = "spawn", points = "@one", prefab = "row" })");
  EXPECT_THAT(world.error(), HasSubstr("cycle"));
}

TEST(Prefab, CachesFollowWhatOnlySomeCopiesReach) {
  const auto memory = std::make_shared<MemoryCache>();
  const auto digest = [&](const std::string& height, bool remembers) {
    PrefabWorld world("prefab = \"either\"\nsettings = { floors = \"floors\" }");
    world.write("scripts/tall.lua",
                "node.prefab(function() outputs.parts:add { asset = 'oak', z = " + height + " } end)");
    world.write("graphs/either.toml", R"(format = 1
params = { floors = 1 }
nodes.low = { type = "points", at = [{ at = [0, 0], asset = "pine" }] }
nodes.high = { type = "tall" }
nodes.chosen = { type = "switch", on = "$floors > 2", cases = ["@low", "@high"] }
outputs.parts = "@chosen")");
    world.options.evaluation.memory = remembers ? memory : nullptr;
    BuildRequest request = world.world().whole();
    request.take = [](const Chunk& /*chunk*/) { return InOrder(); };
    return world.world().build(request).digest;
  };
  EXPECT_NE(digest("1", true), digest("2", false));
  EXPECT_EQ(digest("2", true), digest("2", false));
}

TEST(Prefab, KeepsTheLaws) {
  NodeType spawn = find_node_type(standard_nodes(), "spawn");
  for (const char* example : {R"toml(points = "@crowd"
prefab = "cairn"
settings = { count = "age / 30", seed = "floor(random(0, 4))" }
after = { z = "z + @patches" })toml",
                              R"toml(points = "@landmarks"
prefab = "copse"
settings = { width = "2 + age / 20", seed = "random()" })toml"}) {
    spawn.example = example;
    EXPECT_THAT(broken_laws(spawn), IsEmpty()) << example;
  }
}

TEST(Prefab, PartsTakePartInOverridesCellsProxiesAndExplain) {
  const WorldFolder folder;
  folder.write("scripts/stack.lua", kStackScript);
  folder.replace(R"(points = "@sites", assets = "oak")", R"(points = "@sites", prefab = "stack")");
  const auto parts = [&] {
    World world(read_document(folder.path()), {});
    return std::get<Points>(world.evaluator().read(world.wire("towers").items[0].slot, world.settings().bounds));
  };
  const Points before = parts();
  const std::string near =
      "--near=" + std::to_string(before.position(0).x) + "," + std::to_string(before.position(0).y);
  EXPECT_THAT(folder.output_of({"explain", ".", "--at" + near.substr(6), "--radius", "2"}), HasSubstr("towers"));
  folder.output_of({"override", ".", id_text(before.ids[0]), "--delete", near});
  folder.replace(R"(prefab = "stack")", R"(prefab = "stack", settings = { count = 4 })");
  EXPECT_EQ(parts().size, 2 * before.size - 1);
  folder.output_of({"build", ".", "-o", "out", "--format", "cells,csv"});
  EXPECT_THAT(folder.read("out/instances.csv"),
              testing::AllOf(HasSubstr(id_text(before.ids[1])), testing::Not(HasSubstr(id_text(before.ids[0])))));
}

}  // namespace
}  // namespace croft::test
