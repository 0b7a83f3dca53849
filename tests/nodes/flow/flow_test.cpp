#include <gmock/gmock.h>

#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string kRows = R"([params]
season = "summer"
off = true
[nodes]
rows = { type = "scatter", pattern = "grid", spacing = 10 }
west = { type = "filter", points = "@rows", where = "x < 30" }
)";

std::vector<std::string> item_names(TestWorld& world, std::string_view node) {
  std::vector<std::string> names;
  for (const Item& item : world.world().wire(node).items) {
    names.push_back(item.name);
  }
  return names;
}

TEST(Merge, KeepsTheIdsOfAFiltersTwoOutputs) {
  TestWorld world(kRows + R"(marked = { type = "set", points = "@west", values.mark = 3 }
again = { type = "merge", inputs = ["@marked", "@west.rest"] }
twice = { type = "merge", inputs = ["@again", "@west"] })");
  EXPECT_EQ(ids_of(world.points("again")), ids_of(world.points("rows")));
  EXPECT_EQ(std::ranges::count(numbers_of(world.points("again"), "mark"), 3), 30);
  EXPECT_EQ(world.points("twice").size, 130);
}

TEST(Merge, JoinsTheRowsOfTables) {
  TestWorld world(R"([nodes]
a = { type = "value", value = 1 }
b = { type = "value", value = 2 }
both = { type = "merge", inputs = ["@a", "@b"] }
doubled = { type = "set", points = "@both", values.twice = "2 * value", remove = "value" }
large = { type = "filter", points = "@doubled", where = "twice > 2" }
last = { type = "value", value = "@large + 1" })");
  EXPECT_THAT(numbers_of(rows_of(world.data("doubled")), "twice"), ElementsAre(2, 4));
  EXPECT_THAT(numbers_of(rows_of(world.data("last")), "value"), ElementsAre(5));
}

TEST(Partition, GivesAnItemForEachValueThatOccursOrIsListed) {
  TestWorld world(kRows + R"t(banded = { type = "set", points = "@rows", values.band = "floor(x / 40)" }
all = { type = "partition", inputs = "@banded", by = "band" }
some = { type = "partition", inputs = "@banded", by = "band", values = [2, 9] }
last = { type = "filter_by_tag", inputs = "@all", tags = "2" })t");
  EXPECT_THAT(item_names(world, "all"), ElementsAre("0", "1", "2"));
  EXPECT_EQ(ids_of(world.points("all")), ids_of(world.points("rows")));
  EXPECT_THAT(item_names(world, "some"), ElementsAre("2", "9"));
  EXPECT_EQ(world.points("some.rest").size, 80);
  EXPECT_THAT(numbers_of(world.points("last"), "band"), AllOf(Each(2), testing::SizeIs(20)));
}

TEST(Tags, FollowItemsThroughNodes) {
  TestWorld world(kRows + R"(near = { type = "tag", inputs = "@west", add = ["near", "low"] }
far = { type = "tag", inputs = "@west.rest", add = "low" }
moved = { type = "transform", points = ["@near", "@far"], yaw = 5 }
any = { type = "filter_by_tag", inputs = "@moved", tags = ["near", "low"] }
all = { type = "filter_by_tag", inputs = "@moved", tags = ["near", "low"], match = "all" }
none = { type = "filter_by_tag", inputs = "@moved", tags = "naer" })");
  EXPECT_EQ(world.points("any").size, 100);
  EXPECT_EQ(world.points("all").size, 30);
  EXPECT_EQ(world.points("all.rest").size, 70);
  EXPECT_EQ(world.points("none").size, 0);
  EXPECT_THAT(world.warnings(), HasSubstr("low, near"));
}

const std::string kSeasons = kRows + R"(lost = { type = "heightmap", file = "missing.png" }
snowy = { type = "scatter", surface = "@lost" }
leaves = { type = "spawn", points = "@west", assets = "oak" }
twigs = { type = "spawn", points = "@rows", assets = "pine" }
year = { type = "switch", on = "$season", cases = { summer = "@leaves", autumn = "@twigs", winter = "@snowy" } }
)";

TEST(Switch, PlansAndBuildsOnlyTheCaseTaken) {
  TestWorld summer(kSeasons);
  EXPECT_EQ(summer.build().instances, 30);
  EXPECT_EQ(summer.world().records().size(), 3);
  TestWorld autumn(kSeasons);
  autumn.options.parameters = {"season=autumn"};
  EXPECT_EQ(autumn.build().instances, 100);
  TestWorld winter(kSeasons);
  winter.options.parameters = {"season=winter"};
  EXPECT_THAT(winter.error(), HasSubstr("missing.png"));
  TestWorld misspelt(kSeasons);
  misspelt.options.parameters = {"season=sumer"};
  EXPECT_THAT(misspelt.error(), AllOf(HasSubstr(":18:"), HasSubstr(R"(did you mean "summer"?)")));
}

TEST(Switch, TakesAWiredNumberOrOtherwise) {
  TestWorld world(kRows + R"(one = { type = "value", value = 1 }
second = { type = "switch", on = "@one", cases = ["@rows", "@west"] }
neither = { type = "switch", on = "@one + 4", cases = ["@rows", "@west"], otherwise = [] }
none = { type = "spawn", points = "@neither", assets = "oak" })");
  EXPECT_EQ(world.points("second").size, 30);
  EXPECT_EQ(world.build().instances, 0);
}

TEST(Bypass, HandsOnTheInputAndBuildsNothing) {
  TestWorld world(kRows + R"(lost = { type = "heightmap", file = "missing.png", bypass = true }
flat = { type = "formula", value = "@lost + 2" }
same = { type = "formula", value = "@flat * 100", bypass = "$off" }
kept = { type = "filter", points = "@rows", where = "@lost > 5", bypass = "$off" }
active = { type = "filter", points = "@rows", where = "x < 10", bypass = "not $off" }
gone = { type = "scatter", bypass = true }
hidden = { type = "spawn", points = "@rows", assets = "oak", bypass = true }
shown = { type = "spawn", points = ["@active", "@gone"], assets = "oak" })");
  EXPECT_EQ(world.raster("same").at(3, 3), 2);
  EXPECT_EQ(ids_of(world.points("kept")), ids_of(world.points("rows")));
  EXPECT_EQ(world.points("kept.rest").size, 0);
  EXPECT_EQ(world.build().instances, 10);
}

TEST(Spill, OfAScaleFollowsFromItsExpression) {
  const auto limit_of = [](const std::string& scale) {
    TestWorld world(kRows + R"(sized = { type = "set", points = "@rows", values.scale = ")" + scale + "\" }");
    const double limit = world.world().plan().layout(world.world().wire("sized").items[0].slot).spill.scale;
    EXPECT_THAT(numbers_of(world.points("sized"), Field::sx), Each(AllOf(testing::Le(limit), testing::Ge(-limit))));
    return limit;
  };
  EXPECT_EQ(limit_of("random(20, 30)"), 30);
  EXPECT_EQ(limit_of("scale * if(x > 5, 2, -3)"), 3);
  EXPECT_EQ(limit_of("clamp(sqrt(50 - x), 1, 4)"), 4);
  EXPECT_NEAR(limit_of("1 + smoothstep(0, 9, x) ^ 2 + sin(y)"), 11, 1e-6);
  EXPECT_EQ(limit_of("x / 20"), 10);
}

}  // namespace
}  // namespace croft::test
