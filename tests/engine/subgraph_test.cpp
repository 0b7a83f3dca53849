#include <gmock/gmock.h>

#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;

constexpr std::string_view kGrove = R"(format = 1
[inputs]
ground = "raster"
mask = { type = "raster", default = 1 }
[params]
density = { default = 0.05, min = 0, max = 1 }
size = [1, 1]
[outputs]
trees = { from = "@grown", type = "points" }
seeds = "@seeds"
[nodes]
seeds = { type = "scatter", surface = "@ground", density = "$density", mask = "@mask" }
grown = { type = "transform", points = "@seeds", scale = "$size" }
)";

const std::string kHill = R"([nodes]
hill = { type = "formula", value = "x / 10" }
)";

TEST(Subgraph, TakesInputsAndParametersAndGivesItsOutputs) {
  TestWorld world(kHill + R"(west = { type = "formula", value = "x < 50" }
two = { type = "value", value = 2 }
wood = { type = "grove", ground = "@hill", mask = "@west", density = "@two / 10", size = ["@two", 2] })");
  world.write("graphs/grove.toml", kGrove);
  const Points trees = world.points("wood");
  EXPECT_NEAR(static_cast<double>(trees.size), 1000, 120);
  EXPECT_THAT(numbers_of(trees, Field::sx), Each(2));
  EXPECT_THAT(numbers_of(world.points("wood.seeds"), Field::sx), Each(1));
  EXPECT_NEAR(trees.position(0).z, trees.position(0).x / 10, 1e-5);
  EXPECT_EQ(ids_of(world.points("wood/grown")), ids_of(trees));
}

TEST(Subgraph, TwoUsesDifferAndAnEmptySeedMovesNothing) {
  TestWorld world(kHill + R"(a = { type = "grove", ground = "@hill" }
b = { type = "grove", ground = "@hill" }
gathered = { type = "grove", ground = "@hill", seed = "" }
seeds = { type = "scatter", density = 0.05 })");
  world.write("graphs/grove.toml", kGrove);
  EXPECT_NE(numbers_of(world.points("a"), Field::x), numbers_of(world.points("b"), Field::x));
  EXPECT_EQ(numbers_of(world.points("gathered"), Field::x), numbers_of(world.points("seeds"), Field::x));
}

TEST(Subgraph, ASeedMayBeItsParameter) {
  TestWorld world(R"([nodes]
a = { type = "sow", variant = 1, seed = "" }
b = { type = "sow", variant = 2, seed = "" })");
  world.write("graphs/sow.toml", R"(format = 1
params.variant = 0
outputs.points = "@seeds"
nodes.seeds = { type = "scatter", seed = "$variant" })");
  EXPECT_NE(ids_of(world.points("a")), ids_of(world.points("b")));
}

TEST(Subgraph, AnErrorGivesThePathThroughIt) {
  TestWorld world(kHill + R"(north = { type = "region", land = "@hill" })");
  world.write("graphs/grove.toml", kGrove);
  world.write("graphs/region.toml", R"(format = 1
inputs.land = "raster"
nodes.canopy = { type = "grove", ground = "@land", size = [-1, 1] })");
  EXPECT_THAT(world.error(), AllOf(HasSubstr(R"(graphs/grove.toml:13: node "north/canopy/grown": "scale" is [-1, 1])"),
                                   HasSubstr("(through world.toml:10, graphs/region.toml:3)"), Not(HasSubstr("\n"))));
}

TEST(Subgraph, ItsPinsAreCheckedLikeThoseOfAnyNode) {
  TestWorld world(kHill + R"(dots = { type = "scatter" }
a = { type = "grove", ground = "@dots" }
b = { type = "grove", ground = "@hill", densty = 0.1 }
c = { type = "grove", ground = "@hill", density = 7 }
d = { type = "grove" }
e = { type = "grvoe" })");
  world.write("graphs/grove.toml", kGrove);
  world.write("graphs/unused.toml", "this is not TOML");
  EXPECT_THAT(world.error(),
              AllOf(HasSubstr(R"(:11: node "a": "ground" takes raster)"), HasSubstr(R"(did you mean "density"?)"),
                    HasSubstr(R"(:13: node "c": "density" is 7; give a number from 0 to 1)"),
                    HasSubstr(R"(:14: node "d": "ground" is missing)"), HasSubstr(R"(did you mean "grove"?)"),
                    Not(HasSubstr("unused"))));
}

TEST(Subgraph, MayWrapAStandardNodeButNotUseItself) {
  TestWorld wrapping(R"([nodes]
seeds = { type = "scatter" })");
  wrapping.write("graphs/scatter.toml", R"(format = 1
outputs.points = "@rows"
nodes.rows = { type = "scatter", pattern = "grid", spacing = 10 })");
  EXPECT_EQ(wrapping.points("seeds").size, 100);

  TestWorld circling("[nodes]\nstart = { type = \"hen\" }");
  circling.write("graphs/hen.toml", "format = 1\nnodes.n = { type = \"egg\" }");
  circling.write("graphs/egg.toml", "format = 1\nnodes.n = { type = \"hen\" }");
  EXPECT_THAT(circling.error(), AllOf(HasSubstr("graphs/egg.toml:2:"), HasSubstr("hen uses egg uses hen")));
}

TEST(Subgraph, AnInputThatIsLeftOutIsLeftOutInside) {
  TestWorld world("[nodes]\nflat = { type = \"sow\" }");
  world.write("graphs/sow.toml", R"(format = 1
inputs.ground = { type = "raster", optional = true }
nodes.seeds = { type = "scatter", surface = "@ground", pattern = "grid", spacing = 10 }
nodes.trees = { type = "spawn", points = "@seeds", assets = "oak" })");
  EXPECT_EQ(world.build().instances, 100);
}

std::string loop_over(const std::string& kinds) {
  return R"toml([nodes]
seeds = { type = "scatter", density = 0.1 }
named = { type = "set", points = "@seeds", values.kind = "if(x < 30, 'a', if(x < 60, 'b', 'c'))" }
few = { type = "pick", points = "@parts", count = 4, loop = "points" }
parts = { type = "partition", inputs = "@named", by = "kind", values = )toml" +
         kinds + " }\n";
}

TEST(Loop, RunsANodeForEachItemAndANewItemMovesNoOther) {
  TestWorld two(loop_over(R"(["b", "c"])"));
  TestWorld three(loop_over(R"(["a", "b", "c"])"));
  EXPECT_EQ(two.points("few").size, 8);
  EXPECT_EQ(three.points("few").size, 12);
  EXPECT_THAT(ids_of(three.points("few")), IsSupersetOf(ids_of(two.points("few"))));
  EXPECT_EQ(three.world().wire("few").items[2].name, "c");
}

TEST(Loop, GivesEachTurnItsOwnIdsAndValues) {
  TestWorld world(R"([nodes]
low = { type = "value", value = 1 }
high = { type = "value", value = 5 }
seeds = { type = "scatter", density = 0.01 }
floors = { type = "lift", points = "@seeds", by = ["@low", "@high"], loop = "by" })");
  world.write("graphs/lift.toml", R"(format = 1
inputs = { points = "points", by = "table" }
outputs.points = "@lifted"
nodes.lifted = { type = "transform", points = "@points", offset = [0, 0, "@by"] })");
  const std::vector<double> heights = numbers_of(world.points("floors"), Field::z);
  EXPECT_EQ(std::ranges::count(heights, 1), world.points("seeds").size);
  EXPECT_EQ(std::ranges::count(heights, 5), world.points("seeds").size);
  EXPECT_THAT(numbers_of(world.points("floors[high]/lifted"), Field::z), AllOf(Each(5), Not(IsEmpty())));
}

TEST(Loop, NamesAWiredInput) {
  TestWorld world(loop_over(R"(["a"])") + R"(bad = { type = "pick", points = "@parts", count = 1, loop = "pionts" })");
  EXPECT_THAT(world.error(), AllOf(HasSubstr(":13:"), HasSubstr(R"(did you mean "points"?)")));
}

TEST(Include, SharesNodesAssetsParametersAndGraphs) {
  TestWorld world("");
  world.write("world.toml", R"(format = 1
include = ["library/library.toml", "parts"]
world.bounds = [0, 0, 100, 100]
params.gap = 20
nodes.trees = { type = "spawn", points = "@rows", assets = "birch" })");
  world.write("parts/rows.toml", R"(format = 1
include = "../library/library.toml"
nodes.rows = { type = "orchard", gap = "$gap" })");
  world.write("library/library.toml", R"(format = 1
params.gap = 5
assets.birch = { primitive = "cone" })");
  world.write("library/graphs/orchard.toml", R"(format = 1
params.gap = 1
outputs.points = "@seeds"
nodes.seeds = { type = "scatter", pattern = "grid", spacing = "$gap" })");
  EXPECT_EQ(world.build().instances, 25);
}

TEST(Include, NamesClashesCyclesAndMissingFiles) {
  TestWorld world("");
  world.write("world.toml", R"(format = 1
include = ["a.toml", "b.toml", "lost.toml"]
world.bounds = [0, 0, 100, 100]
nodes.seeds = { type = "scatter" })");
  world.write("a.toml", "format = 1\nnodes.seeds = { type = \"scatter\" }\nparams.gap = 1");
  world.write("b.toml", "format = 1\ninclude = \"world.toml\"\nparams.gap = 2");
  EXPECT_THAT(world.error(), AllOf(HasSubstr(R"(a.toml:2: there is a node "seeds" at world.toml:4 already)"),
                                   HasSubstr(R"(b.toml:3: there is a parameter "gap" at a.toml:3 already)"),
                                   HasSubstr(R"(b.toml:2: "world.toml" comes to include itself)"),
                                   HasSubstr("world.toml:2: lost.toml")));
}

}  // namespace
}  // namespace croft::test
