#include <gmock/gmock.h>

#include <set>

#include "croft/engine/disk_cache.hpp"
#include "croft/engine/memory_cache.hpp"
#include "support/error_text.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

constexpr std::string_view kChain = R"(
[params]
gap = 3
size = 1
[nodes]
ground = { type = "noise", range = [0, 20] }
seeds = { type = "scatter", surface = "@ground", density = 0.5 }
spaced = { type = "prune", points = "@seeds", min_distance = "$gap" }
sized = { type = "transform", points = "@spaced", scale = "$size" }
trees = { type = "spawn", points = "@sized", assets = "pine" }
)";

std::set<std::string> nodes_that_ran(const std::shared_ptr<MemoryCache>& memory, const std::string& parameter) {
  TestWorld world(kChain);
  world.options = {.parameters = {parameter}, .evaluation = {.memory = memory}};
  TestWorld fresh(kChain);
  fresh.options.parameters = {parameter};
  EXPECT_EQ(world.build().digest, fresh.build().digest);
  std::set<std::string> ran;
  for (const NodeRecord& record : world.world().records()) {
    if (record.seconds > 0) {
      ran.insert(record.node);
    }
  }
  return ran;
}

TEST(MemoryCache, ALateParameterRunsOnlyItsOwnFusedChainAgain) {
  const auto memory = std::make_shared<MemoryCache>();
  EXPECT_EQ(nodes_that_ran(memory, "size=1").size(), 5U);
  EXPECT_THAT(nodes_that_ran(memory, "size=2"), testing::ElementsAre("sized", "trees"));
  EXPECT_THAT(nodes_that_ran(memory, "gap=2.9"), testing::IsSupersetOf({"spaced", "sized", "trees"}));
}

TEST(DiskCache, KeepsWholeAreaResultsUntilWhatTheyReadChanges) {
  const ScratchFolder cache;
  const auto build = [&](double bump_x) {
    TestWorld world(R"(
[params]
bump_x = 0
[nodes]
hills = { type = "noise", range = [0, 80] }
bump = { type = "box", center = ["$bump_x", 50, 0], size = 10 }
bumped = { type = "footprint", of = "@bump" }
ground = { type = "erode", terrain = "@hills + 5 * @bumped", area = [0, 0, 300, 300] }
land = { type = "terrain", height = "@ground" }
)");
    world.options = {.parameters = {"bump_x=" + std::to_string(bump_x)},
                     .evaluation = {.disk = std::make_shared<DiskCache>(cache.path())}};
    const BuildTotals totals = world.build();
    // The node that the erosion reads does no work unless the erosion runs, or cells are evaluated.
    const std::vector<NodeRecord> records = world.world().records();
    return std::tuple(totals.digest, totals.cells_built,
                      std::ranges::find(records, "hills", &NodeRecord::node)->seconds > 0);
  };
  const auto [first, cells, ran] = build(900);
  EXPECT_TRUE(ran && cells == 1);
  EXPECT_EQ(build(1000), std::tuple(first, 0, false)) << "an edit outside the area";
  EXPECT_TRUE(std::get<2>(build(200))) << "an edit inside it, though outside the bounds";
  EXPECT_EQ(build(900), std::tuple(first, 0, false)) << "and back";
}

TEST(Archive, KeepsEveryBitAndRefusesEveryTruncation) {
  TestWorld world(R"toml(
[nodes]
ground = { type = "noise", range = [-20, 20] }
seeds = { type = "scatter", surface = "@ground", density = 0.004 }
named = { type = "set", points = "@seeds", values = { kind = "if(x > 50, 'é', '')", way = "angles(0, 0, y)", big = "x > 9" } }
road = { type = "curve", through = [{ at = [0, 0], wear = 1 }, [9, 9, 1], [0, 20]], closed = true, tags = "paved" }
rows = { type = "table", rows = [{ a = "b", c = [1, 2, 3] }] }
hut = { type = "box", color = "#123" }
)toml");
  const WholeResult made({world.data("named"), world.data("ground", {0, 0, 9, 7}), world.data("road"),
                          world.data("rows"), world.data("hut")});
  ByteWriter writer;
  made.archive(writer);
  ByteReader reader(writer.bytes());
  const std::vector<Data> back = WholeResult::restore(reader);
  EXPECT_TRUE(reader.at_end());
  for (std::size_t part = 0; part < back.size(); ++part) {
    Digest before;
    Digest after;
    before.add_exactly(made.data()[part]);
    after.add_exactly(back[part]);
    EXPECT_EQ(before, after) << part;
  }
  for (std::size_t length = 0; length < writer.bytes().size(); ++length) {
    ByteReader cut(std::string_view(writer.bytes()).substr(0, length));
    ASSERT_THAT(error_text([&] { WholeResult::restore(cut); }), testing::HasSubstr("damaged")) << length;
  }
}

}  // namespace
}  // namespace croft::test
