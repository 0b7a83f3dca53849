#include <gmock/gmock.h>

#include <cfenv>
#include <ranges>

#include "croft/engine/schedule.hpp"
#include "croft/world/verify.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr std::string_view kForest = R"(
[nodes]
ground = { type = "noise", wavelength = 40, range = [0, 20] }
land = { type = "terrain", height = "@ground" }
seeds = { type = "scatter", surface = "@ground", density = 0.5 }
low = { type = "filter", points = "@seeds", where = "z < 12" }
spaced = { type = "prune", points = "@low", min_distance = 2 }
moved = { type = "transform", points = "@spaced", offset = [30, -20, 0], yaw = [0, 360] }
trees = { type = "spawn", points = "@moved", assets = ["pine", "oak"] }
)";

TEST(Build, CellsAndThreadsChangeNothing) {
  const BuildTotals usual = TestWorld(kForest).build();
  EXPECT_EQ(usual.terrain_samples, 101 * 101);
  for (const double cell : {7.0, 33.3, 1e6}) {
    TestWorld other(kForest);
    other.options.evaluation = {.threads = 3, .tile = cell};
    const BuildTotals totals = other.build();
    EXPECT_EQ(totals.digest, usual.digest) << cell;
    EXPECT_EQ(totals.instances, usual.instances);
  }
}

// This pins the bits for every machine and compiler. Other tests show that they are right.
TEST(Build, TheDigestIsTheSameEverywhere) {
  EXPECT_EQ(TestWorld(kForest).build().digest.text(), "da3d98e220ea0d4ac61a821ab19b8448");
}

TEST(Build, AHostsRoundingModeChangesNothingAndIsKept) {
  const Digest usual = TestWorld(kForest).build().digest;
  std::fesetround(FE_UPWARD);
  const Digest upward = TestWorld(kForest).build().digest;
  const int after = std::fegetround();
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(upward, usual);
  EXPECT_EQ(after, FE_UPWARD);
}

TEST(Build, RecordsCountEachPointOnce) {
  TestWorld world(R"(
[nodes]
seeds = { type = "scatter", density = 0.5 }
spaced = { type = "prune", points = "@seeds", min_distance = 2 }
trees = { type = "spawn", points = "@spaced", assets = "pine" })");
  world.options.evaluation.tile = 16;
  world.build();
  for (const NodeRecord& record : world.world().records()) {
    EXPECT_EQ(record.count, world.points(record.node).size) << record.node;
  }
}

TEST(Build, AnEmptyResultWarnsWhereTheCountFell) {
  TestWorld world(R"([nodes]
seeds = { type = "scatter", density = 0.5 }
fine = { type = "filter", points = "@seeds", where = "x > 50" }
none = { type = "filter", points = "@fine", where = "x < 50" }
later = { type = "transform", points = "@none", yaw = 5 }
trees = { type = "spawn", points = "@later", assets = "pine" })");
  EXPECT_EQ(world.build().instances, 0);
  EXPECT_THAT(world.warnings(), testing::MatchesRegex("world.toml:11: node \"none\": the count falls from 2... points "
                                                      "to 0 here, so \"trees\" is empty\n"));
}

TEST(Build, OneEmptyItemAmongOthersIsNoCauseForWarning) {
  TestWorld world(R"([nodes]
seeds = { type = "scatter", density = 0.1 }
far = { type = "filter", points = "@seeds", where = "x > 1000" }
trees = { type = "spawn", points = ["@far", "@far.rest"], assets = "pine" })");
  EXPECT_GT(world.build().instances, 0);
  EXPECT_EQ(world.warnings(), "");
}

TEST(Build, CancellingStopsBeforeTheEnd) {
  std::stop_source stop;
  TestWorld world(kForest);
  world.options.evaluation = {.threads = 2, .tile = 8, .stop = stop.get_token()};
  BuildRequest request = world.world().whole();
  double done = 0;
  request.progress = [&](double share) {
    done = share;
    stop.request_stop();
  };
  EXPECT_THROW(world.world().build(request), Cancelled);
  EXPECT_LT(done, 0.5);
}

TEST(Build, CellsComeNearestToTheFocusFirst) {
  TestWorld world(kForest);
  BuildRequest request = world.world().whole();
  request.cell_size = 10;
  request.focus = {75, 35};
  std::vector<double> distances;
  request.take = [&](const Chunk& chunk) -> InOrder {
    return [&, middle = chunk.cell.region().center()] { distances.push_back(length(middle - *request.focus)); };
  };
  const BuildTotals totals = world.world().build(request);
  EXPECT_EQ(totals.cells, distances.size());
  EXPECT_EQ(distances.front(), 0);
  EXPECT_TRUE(std::ranges::is_sorted(distances));
}

TEST(Build, ManySmallCellsEachComeOnceAndInOrder) {
  TestWorld world(kForest);
  BuildRequest request = world.world().whole();
  request.cell_size = 2;
  std::vector<std::array<double, 4>> order;
  std::vector<double> shares;
  request.take = [&](const Chunk& chunk) -> InOrder {
    return [&, at = usual_order(chunk.cell)] { order.push_back(at); };
  };
  request.progress = [&](double share) { shares.push_back(share); };
  const BuildTotals totals = world.world().build(request);
  EXPECT_EQ(totals.digest, TestWorld(kForest).build().digest);
  EXPECT_EQ(order.size(), totals.cells);
  EXPECT_GE(order.size(), 50 * 50);
  EXPECT_EQ(std::ranges::adjacent_find(order, std::greater_equal()), order.end());
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_EQ(shares.back(), 1);
}

TEST(Build, AFullCellComesInChunks) {
  TestWorld world(R"([nodes]
seeds = { type = "scatter", density = 100 }
grass = { type = "spawn", points = "@seeds", assets = "pine" })");
  BuildRequest request = world.world().whole();
  std::size_t fullest = 0;
  request.take = [&](const Chunk& chunk) -> InOrder {
    std::size_t count = 0;
    for (const InstanceBatch& batch : chunk.instances) {
      count += batch.points.size;
    }
    return [&, count] { fullest = std::max(fullest, count); };
  };
  const BuildTotals totals = world.world().build(request);
  EXPECT_EQ(totals.cells, 1);
  EXPECT_LT(fullest, totals.instances / 3);
}

TEST(Build, NeedingMoreThanTheBudgetIsAnErrorThatNamesTheNode) {
  TestWorld world(R"([nodes]
seeds = { type = "scatter", density = 5 }
spaced = { type = "prune", points = "@seeds", min_distance = 30 }
trees = { type = "spawn", points = "@spaced", assets = "pine" })");
  world.options.evaluation.memory_budget = 2 << 20;
  EXPECT_THAT(world.error(), AllOf(HasSubstr(":9: node \"seeds\""), HasSubstr("--memory")));
}

TEST(Schedule, ChainsFuseAndNeighbourQueriesGetWideTiles) {
  TestWorld world(kForest);
  const auto step = [&](std::string_view node) { return world.world().wire(node).items[0].slot.step; };
  const std::array demands{Demand{{step("trees"), 0}, {0, 0, 1000, 1000}}};
  const ByStep<Stage> stages = schedule(world.world().plan(), demands, std::nullopt);
  for (const std::string_view fused : {"seeds", "low", "moved", "trees"}) {
    EXPECT_FALSE(stages[step(fused)].cached) << fused;
  }
  EXPECT_TRUE(stages[step("spaced")].cached);
  EXPECT_GE(stages[step("spaced")].tile, 8 * 14);
  EXPECT_NEAR(stages[step("seeds")].needed->west, -14, 0.001);
}

TEST(Schedule, AForcedTileIsGatheredFromFewOthers) {
  TestWorld world(kForest);
  const auto step = [&](std::string_view node) { return world.world().wire(node).items[0].slot.step; };
  const std::array demands{Demand{{step("trees"), 0}, {0, 0, 100, 100}}};
  const ByStep<Stage> stages = schedule(world.world().plan(), demands, 1);
  EXPECT_EQ(stages[step("spaced")].tile, 1);
  EXPECT_EQ(stages[step("low")].tile, 8) << "a quarter of 1 m with 14 m on each side";
  EXPECT_EQ(stages[step("seeds")].tile, 8);
}

TEST(TileCache, KeepsWithinItsBudgetAndDropsTheLeastRecentlyUsed) {
  TileCache cache(100'000);
  int made = 0;
  const auto get = [&](std::size_t step) {
    cache.get({step}, [&] {
      ++made;
      return Tile{{Raster(Window{1, 0, 0, 100, 100}), {0, 0, 100, 100}, 100}};
    });
  };
  for (const std::size_t step : {0, 1, 0, 2, 0}) {
    get(step);
  }
  EXPECT_EQ(made, 3);
  EXPECT_LE(cache.bytes(), 100'000);
  get(1);
  EXPECT_EQ(made, 4);
}

TEST(TileCache, ATileOutlastsThoseThatItWasMadeFrom) {
  TileCache cache(50'000, 100'000);
  cache.reserve(1'000'000);
  int made = 0;
  const auto get = [&](std::size_t step, const std::function<void()>& inputs) {
    cache.get({step}, [&] {
      ++made;
      inputs();
      return Tile{{Raster(Window{1, 0, 0, 100, 100}), {0, 0, 100, 100}, 100}};
    });
  };
  get(0, [&] { get(1, [] {}); });
  get(2, [] {});
  get(0, [] {});
  EXPECT_EQ(made, 3);
  EXPECT_LE(cache.bytes(), 100'000);
}

constexpr Output<Raster> kCounted{"raster", ""};

// One cell reads far more rows of tiles than a cache starts with room for.
TEST(TileCache, HasRoomForAllThatReadersReach) {
  static std::map<std::pair<double, double>, int> times;
  const NodeType counted{.name = "counted", .pins = {kCounted}, .prepare = [](croft::Setup& setup) {
                           return Evaluate([value = setup.formula(Setting::of_number(1))](croft::Run& run) {
                             ++times[{run.region().west, run.region().south}];
                             run.set(kCounted, run.compute(value, run.window()));
                           });
                         }};
  std::vector<const NodeType*> types(standard_nodes().begin(), standard_nodes().end());
  types.push_back(&counted);
  TestWorld world(R"([nodes]
ones = { type = "counted" }
wide = { type = "grow", mask = "@ones", radius = 900 }
wider = { type = "grow", mask = "@ones", radius = 910 }
land = { type = "terrain", height = "@wide + @wider" })");
  world.options = {.evaluation = {.threads = 1}, .node_types = types};
  world.build();
  EXPECT_EQ(std::ranges::max(times | std::views::values), 1);
}

constexpr Input<Points> kSeamy{"points", "", {.items = Items::each}};
constexpr Output<Points> kSeamyResult{"points", ""};

TEST(Verify, NamesTheFirstNodeThatDiffers) {
  const NodeType seamy{.name = "seamy", .pins = {kSeamy, kSeamyResult}, .prepare = [](croft::Setup&) -> Evaluate {
                         return [](croft::Run& run) {
                           Points points = run[kSeamy];
                           points[Field::z] = run.region().west;
                           run.set(kSeamyResult, points);
                         };
                       }};
  std::vector<const NodeType*> types(standard_nodes().begin(), standard_nodes().end());
  types.push_back(&seamy);
  const TestWorld world(R"([nodes]
seeds = { type = "scatter", density = 0.1 }
culprit = { type = "seamy", points = "@seeds" }
trees = { type = "spawn", points = "@culprit", assets = "pine" })");
  std::string named;
  EXPECT_FALSE(verify(read_document(world.folder()), {.node_types = types}, {0, 0, 100, 100}, [&](const Trial& trial) {
    named += trial.first_difference ? trial.first_difference->text() : "";
  }));
  EXPECT_THAT(named, HasSubstr(":10: node \"culprit\": it is the first to differ, with cells of"));
}

}  // namespace
}  // namespace croft::test
