#include <gmock/gmock.h>

#include "croft/algorithms/points/thinning.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsSupersetOf;

const std::string kSeeds = R"(
[nodes]
seeds = { type = "scatter", density = 0.1 }
)";

TEST(Planner, AWiredValueSetsAReach) {
  TestWorld wired(kSeeds + R"(
half = { type = "value", value = 1.5 }
gap = { type = "value", value = "2 * @half" }
spaced = { type = "prune", points = "@seeds", min_distance = "@gap" })");
  TestWorld literal(kSeeds + R"(spaced = { type = "prune", points = "@seeds", min_distance = 3 })");
  wired.options.evaluation.tile = 9;
  const Slot slot = wired.world().wire("spaced").items[0].slot;
  EXPECT_EQ(wired.world().plan().steps[slot.step].inputs[0].reach, thinning_reach(3));
  EXPECT_EQ(ids_of(wired.points("spaced")), ids_of(literal.points("spaced")));
}

TEST(Planner, AWiredValueIsHeldToTheParametersLimits) {
  TestWorld world(kSeeds + R"(gap = { type = "value", value = -2 }
spaced = { type = "prune", points = "@seeds", min_distance = "@gap" })");
  EXPECT_THAT(world.error(), AllOf(HasSubstr("world.toml:12:"), HasSubstr(R"("min_distance" is -2)")));
}

TEST(Planner, ListedWiresAreItemsWithDistinctIds) {
  TestWorld world(kSeeds + R"(
moved = { type = "transform", points = "@seeds", offset = [0, 0, 5] }
one = { type = "filter", points = "@seeds", where = "1" }
both = { type = "filter", points = ["@seeds", "@moved", "@moved"], where = "1" })");
  EXPECT_EQ(world.world().wire("both").items.size(), 3);
  EXPECT_EQ(world.points("both").size, 3 * world.points("seeds").size);
  EXPECT_THAT(ids_of(world.points("both")), IsSupersetOf(ids_of(world.points("one"))));
}

TEST(Planner, PruneAndPickSeeAllItemsAndKeepThemApart) {
  TestWorld world(kSeeds + R"(
others = { type = "scatter", density = 0.1 }
marked = { type = "set", points = "@others", values = { mark = 7 } }
spaced = { type = "prune", points = ["@seeds", "@marked"], min_distance = 4 }
few = { type = "pick", points = "@spaced", count = 25 })");
  const Points spaced = world.points("spaced");
  for (std::size_t a = 0; a < spaced.size; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      ASSERT_GE(length(spaced.position(a) - spaced.position(b)), 4);
    }
  }
  EXPECT_EQ(world.points("few").size, 25);
  const Wire few = world.world().wire("few");
  ASSERT_EQ(few.items.size(), 2);
  EXPECT_TRUE(world.world().plan().layout(few.items[0].slot).attributes.empty());
  const auto marked = std::get<Points>(world.world().evaluator().read(few.items[1].slot, {0, 0, 100, 100}));
  EXPECT_THAT(numbers_of(marked, "mark"), AllOf(testing::Each(7), testing::Not(testing::IsEmpty())));
}

TEST(Planner, TellsEveryProblemAtOnceAndNoEchoes) {
  TestWorld world(kSeeds + R"(bad = { type = "filter", points = "@seeds", where = "heigth > 3" }
after = { type = "prune", points = "@bad", min_distance = -1 }
quiet = { type = "prune", points = "@after", min_distance = 1 }
a = { type = "prune", points = "@b", min_distance = 1 }
b = { type = "prune", points = "@a", min_distance = 1 }
slope = { type = "slope", terrain = "@seeds" })");
  const std::string error = world.error();
  EXPECT_THAT(error, AllOf(HasSubstr(":11: node \"bad\""), HasSubstr(":12: node \"after\""),
                           HasSubstr(R"(:14: node "a": the wires form a cycle: "a" reads "b" reads "a")"),
                           HasSubstr(R"(:16: node "slope": "terrain" takes raster, but "seeds" gives points)")));
  EXPECT_EQ(std::ranges::count(error, '\n'), 3);
}

TEST(Planner, RefusesTwoSpawnsThatWouldShareIds) {
  TestWorld world(kSeeds + R"(a = { type = "spawn", points = "@seeds", assets = "pine", seed = 4 }
b = { type = "spawn", points = "@seeds", assets = "oak", seed = 4 })");
  EXPECT_THAT(world.error(), HasSubstr("give it another seed"));
}

TEST(Planner, ASeedOfTextKeepsARenamedNodeInPlace) {
  TestWorld before(kSeeds);
  TestWorld after(R"(
[nodes]
renamed = { type = "scatter", density = 0.1, seed = "seeds" })");
  EXPECT_EQ(numbers_of(before.points("seeds"), Field::x), numbers_of(after.points("renamed"), Field::x));
}

std::string chain_of(int length) {
  std::string text = "[nodes]\n";
  // Written from its end, so that planning recurses the whole way.
  for (int link = length - 1; link > 0; --link) {
    text +=
        "n" + std::to_string(link) + R"( = { type = "formula", value = "1 + @n)" + std::to_string(link - 1) + "\" }\n";
  }
  return text + R"(n0 = { type = "formula", value = 1 })";
}

TEST(Planner, TheLongestChainFitsTheStack) {
  TestWorld longest(chain_of(1000));
  longest.options.evaluation.tile = 2;
  EXPECT_EQ(longest.raster("n999", {0, 0, 12, 12}).at(11, 11), 1000);
  EXPECT_THAT(TestWorld(chain_of(5000)).error(), HasSubstr("more than 1000 nodes"));
}

}  // namespace
}  // namespace croft::test
