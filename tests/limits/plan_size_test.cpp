#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "croft/core/files.hpp"
#include "support/croft_process.hpp"
#include "support/test_world.hpp"

namespace croft::test::plan_size {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// In the pattern, % stands for each number from 1, and ^ for the one before it.
std::string numbered(int count, std::string_view pattern) {
  std::string text;
  for (int number = 1; number <= count; ++number) {
    for (const char letter : pattern) {
      text += letter == '%'   ? std::to_string(number)
              : letter == '^' ? std::to_string(number - 1)
                              : std::string(1, letter);
    }
  }
  return text;
}

class PlanSize : public testing::Test {
 protected:
  // The first node is on line 7.
  Ending build(const std::string& nodes, int side = 64) const {
    write_file(
        folder_ / "world.toml",
        fmt::format(
            "format = 1\n[world]\nbounds = [0, 0, {0}, {0}]\n[assets]\na = {{ primitive = 'box' }}\n[nodes]\n{1}\n",
            side, nodes));
    return run_capped(folder_.path(), {"build", ".", "--format", "none", "--no-cache"});
  }

  std::string refusal(const std::string& nodes, int side = 64) const {
    const Ending ending = build(nodes, side);
    EXPECT_EQ(ending.status, 2) << ending.errors;
    EXPECT_EQ(std::ranges::count(ending.errors, '\n'), 1) << ending.errors;
    return ending.errors;
  }

  // Subgraphs g0 to g30. In all but the last, NEXT names the next.
  void nest(const std::string& each, const std::string& last) const {
    create_folder(folder_ / "graphs");
    for (int depth = 0; depth <= 30; ++depth) {
      std::string text = "format = 1\n" + (depth < 30 ? each : last);
      while (text.find("NEXT") != std::string::npos) {
        text.replace(text.find("NEXT"), 4, fmt::format("g{}", depth + 1));
      }
      write_file(folder_ / fmt::format("graphs/g{}.toml", depth), text);
    }
  }

 private:
  ScratchFolder folder_;
};

std::string spawned(std::string_view node) {
  return fmt::format("out = {{ type = 'spawn', points = '@{}', assets = 'a' }}\n", node);
}

// From n0 on, each node has twice what the one before has.
std::string doubled(int times) { return numbered(times, "n% = { type = 'merge', inputs = ['@n^', '@n^'] }\n"); }

// The node n0, which has that many items, on line 9.
std::string items(int count) {
  return "s = { type = 'scatter' }\nk = { type = 'set', points = '@s', values = { k = 1 } }\n"
         "n0 = { type = 'partition', inputs = '@k', by = 'k', values = [" +
         numbered(count, "%,") + "] }\n";
}

// The node n0, which has 100,000 points above one place.
const std::string kPile = "n0 = { type = 'grid', size = [0.01, 0.01, 1000], spacing = 0.01, center = [5, 5, 0] }\n";
const std::string kSeeds = "n0 = { type = 'scatter' }\n";
const std::string kOnePart = "[nodes]\np = { type = 'points', at = [[0, 0]] }\n";

TEST_F(PlanSize, AChainHasAThousandNodes) {
  const std::string_view link = "n% = { type = 'transform', points = '@n^' }\n";
  EXPECT_THAT(refusal(kSeeds + numbered(1001, link)),
              HasSubstr(R"(world.toml:1007: node "n1000": it ends a chain of more than 1000 nodes)"));
  EXPECT_EQ(build(kSeeds + numbered(990, link) + spawned("n990")).status, 0);
}

TEST_F(PlanSize, TooManyStepsAreToldOnce) {
  EXPECT_THAT(refusal(items(10'000) + numbered(14, "n% = { type = 'filter', points = '@n0', where = 1 }\n")),
              AllOf(HasSubstr("world.toml:"), HasSubstr("nodes run more than 100000 times in all")));
}

TEST_F(PlanSize, ASubgraphThatDoublesThirtyTimesIsRefusedAtItsUse) {
  nest("[nodes]\nl = { type = 'NEXT' }\nr = { type = 'NEXT' }\n", kOnePart);
  EXPECT_THAT(refusal("t = { type = 'g0' }"),
              HasSubstr(R"(world.toml:7: node "t": subgraphs are used more than 100000 times in all)"));
}

TEST_F(PlanSize, UsesThatMightBeBypassedAreCountedAsTheyCome) {
  nest("[nodes]\nl = { type = 'NEXT', bypass = false }\nr = { type = 'NEXT', bypass = false }\n", "[nodes]\n");
  EXPECT_THAT(refusal("t = { type = 'g0' }"), HasSubstr("subgraphs are used more than 100000 times in all"));
}

TEST_F(PlanSize, APrefabThatDoublesThirtyTimesIsRefused) {
  nest(kOnePart + numbered(2, "n% = { type = 'spawn', points = '@p', prefab = 'NEXT' }\n"), kOnePart + spawned("p"));
  EXPECT_THAT(refusal("p = { type = 'points', at = [[1, 1]] }\nt = { type = 'spawn', points = '@p', prefab = 'g0' }"),
              AllOf(HasSubstr("world.toml:8:"), HasSubstr("subgraphs are used more than 100000 times in all")));
}

TEST_F(PlanSize, UsesThatASwitchLeavesOutCostNothing) {
  nest(
      "outputs.points = '@one'\n[nodes]\nl = { type = 'NEXT' }\nr = { type = 'NEXT' }\n"
      "one = { type = 'switch', on = 1, cases = ['@l', '@r'] }\n",
      "outputs.points = '@p'\n" + kOnePart);
  const Ending ending = build(
      "p = { type = 'points', at = [[1, 1]] }\nt = { type = 'spawn', points = '@p', prefab = 'g0', assets = 'a' }");
  EXPECT_EQ(ending.status, 0) << ending.errors;
  EXPECT_THAT(ending.output + ending.errors, HasSubstr("Built 1 instance "));
}

TEST_F(PlanSize, WiresThatKeepDoublingAreRefused) {
  EXPECT_THAT(refusal(kSeeds + doubled(40)),
              HasSubstr(R"(world.toml:24: node "n17": it joins more than 100000 items)"));
  EXPECT_THAT(refusal("n0 = { type = 'noise' }\n" + numbered(40, "n% = { type = 'tag', inputs = ['@n^', '@n^'] }\n")),
              HasSubstr(R"(world.toml:24: node "n17": a wire would carry more than 100000 items)"));
}

TEST_F(PlanSize, ATableThatKeepsDoublingIsRefused) {
  EXPECT_THAT(refusal("n0 = { type = 'table', rows = [{ v = 1 }] }\n" + doubled(40) +
                      "r = { type = 'reduce', input = '@n40' }\ns = { type = 'scatter', density = '@r.min' }\n"),
              AllOf(HasSubstr("world.toml:31:"), HasSubstr("it would join 16777216 rows, curves or meshes")));
}

TEST_F(PlanSize, CopiesOfCopiesOfShapesAreRefused) {
  EXPECT_THAT(
      refusal("n0 = { type = 'block', shape = 'sphere', sides = 64 }\n" + doubled(12) +
              "m = { type = 'mirror', meshes = '@n12', copy = true }\no = { type = 'output_mesh', meshes = '@m' }"),
      AllOf(HasSubstr(R"(world.toml:20: node "m")"), HasSubstr("one node makes at most 10 million")));
  EXPECT_THAT(refusal("c = { type = 'curve', through = [[0, 0], [50, 0]] }\nn0 = { type = 'resample', curves = '@c', "
                      "count = 1000 }\n" +
                      doubled(11) +
                      "m = { type = 'offset_curve', curves = '@n11', side = 'both' }\no = { type = 'output_curve', "
                      "curves = '@m' }"),
              AllOf(HasSubstr(R"(world.toml:20: node "m")"), HasSubstr("one node makes at most 4000000")));
}

TEST_F(PlanSize, AMeshThatKeepsDoublingIsRefused) {
  EXPECT_THAT(refusal("n0 = { type = 'block', shape = 'sphere', sides = 64 }\n" + doubled(16) +
                      "o = { type = 'output_mesh', meshes = '@n16' }"),
              AllOf(HasSubstr(R"(world.toml:22: node "n15")"), HasSubstr("faces or points of curves")));
}

TEST_F(PlanSize, PointsThatAreSortedByManyFiltersAreNotTakenForCopies) {
  std::string stage = "k% = { type = 'set', points = '@n^', values = { c = 'floor(random() * 8)' } }\n", all;
  for (int kind = 0; kind < 8; ++kind) {
    stage += fmt::format("f%_{0} = {{ type = 'filter', points = '@k%', where = 'c == {0}' }}\n", kind);
    all += fmt::format("'@f%_{}',", kind);
  }
  TestWorld world("[nodes]\nn0 = { type = 'scatter', density = 2 }\n" +
                  numbered(2, stage + "n% = { type = 'merge', inputs = [" + all + "] }\n"));
  const auto density = [&](const char* node) {
    return world.world().plan().layout(world.world().wire(node).items[0].slot).density;
  };
  EXPECT_NEAR(density("n2") / density("n0"), 8, 1e-9) << "between 1, if no two pass the same point, and 64";
}

TEST_F(PlanSize, ItemsThatAreWorkedOnTogetherAreFew) {
  EXPECT_THAT(refusal(items(2001) + "p = { type = 'prune', points = '@n0', min_distance = 1 }"),
              HasSubstr(R"(world.toml:10: node "p": it works on all its items together, and 2001 are more than 2000)"));
}

TEST_F(PlanSize, PointsThatArePartedAndMergedAgainAreNoDenser) {
  const Ending ending = build("n0 = { type = 'scatter', pattern = 'grid', spacing = 2 }\n" +
                              numbered(40,
                                       "f% = { type = 'filter', points = '@n^', where = 'random() < 0.5' }\n"
                                       "t% = { type = 'transform', points = '@f%', yaw = [0, 9] }\n"
                                       "n% = { type = 'merge', inputs = ['@t%', '@f%.rest'] }\n") +
                              spawned("n40"));
  EXPECT_EQ(ending.status, 0) << ending.errors;
  EXPECT_THAT(ending.output + ending.errors, HasSubstr("Built 1,024 instances"));
}

TEST_F(PlanSize, AWideGraphBuilds) {
  const std::string sources = numbered(5000, "s% = { type = 'points', at = [[1, 1]] }\n");
  const Ending ending = build(sources + numbered(5000, "p% = { type = 'pick', points = '@s%', count = 1 }\n") +
                              "m = { type = 'merge', inputs = [" + numbered(5000, "'@p%',") + "] }\n" + spawned("m"));
  EXPECT_EQ(ending.status, 0) << ending.errors;
  EXPECT_THAT(ending.output + ending.errors, HasSubstr("Built 5,000 instances"));
}

TEST_F(PlanSize, SummedReachIsHeldToTheMemoryBudget) {
  EXPECT_THAT(
      refusal("n0 = { type = 'noise' }\n" + numbered(4, "n% = { type = 'grow', mask = '@n^', radius = 5000 }\n") +
              "o = { type = 'terrain', height = '@n4' }"),
      HasSubstr(R"(world.toml:7: node "n0": more than the memory budget of 1024 MiB)"));
}

TEST_F(PlanSize, AReachBeyondAnyWorldIsRefusedAtItsNode) {
  EXPECT_THAT(
      refusal(kSeeds + numbered(9, "n% = { type = 'transform', points = '@n^', scale = [1e4, 1e4] }\n") +
              "f = { type = 'footing', points = '@n9', surface = '@g' }\ng = { type = 'noise' }\n" + spawned("f")),
      HasSubstr(R"(world.toml:17: node "f": it reaches, or moves points, more than 200000 km)"));
}

TEST_F(PlanSize, AbsurdAmountsOfPointsAreRefused) {
  EXPECT_THAT(refusal("n0 = { type = 'scatter', density = 10000 }\n" + spawned("n0"), 4096),
              AllOf(HasSubstr(R"(world.toml:7: node "n0")"), HasSubstr("one build makes at most 1e+10")));
  EXPECT_THAT(refusal("g = { type = 'grid', size = [10, 10, 1], spacing = [0.1, 0.1, 1] }\nn0 = { type = 'points', at "
                      "= [[9, 9]] }\n" +
                      numbered(2, "n% = { type = 'copy_points', source = '@g', targets = '@n^' }\n") + spawned("n2")),
              AllOf(HasSubstr(R"(world.toml:10: node "n2")"), HasSubstr("would get 100000000 points")));
}

TEST_F(PlanSize, TooManyPointsAlongCurvesAreRefused) {
  EXPECT_THAT(refusal("c = { type = 'curve', through = [[0, 0], [1e6, 0]] }\ns = { type = 'sample_curve', curves = "
                      "'@c', spacing = 0.001 }"),
              AllOf(HasSubstr(R"(world.toml:8: node "s")"), HasSubstr("one node makes at most 4000000")));
  EXPECT_THAT(refusal("c = { type = 'curve', closed = true, through = [[0, 0], [60, 0], [0, 60]], holes = [" +
                      numbered(4, "[[%, 1], [%.5, 1], [%, 2]],") +
                      "] }\nr = { type = 'resample', curves = '@c', count = 1000000 }\no = { type = 'output_curve', "
                      "curves = '@r' }"),
              AllOf(HasSubstr(R"(world.toml:8: node "r")"), HasSubstr("about 5000000 points along curves")));
}

TEST_F(PlanSize, PointsInOnePlaceAreThinnedButNotPushedOrAveraged) {
  EXPECT_EQ(build(kPile + "p = { type = 'prune', points = '@n0', min_distance = 1 }\n" + spawned("p")).status, 0);
  EXPECT_THAT(refusal(kPile + "p = { type = 'relax', points = '@n0', spacing = 1 }\n" + spawned("p")),
              HasSubstr(R"(world.toml:8: node "p": more than 5000 points crowd)"));
  EXPECT_THAT(
      refusal(kPile + "p = { type = 'neighbors', points = '@n0', radius = 1, plan = true, averages = { h = 'z' } }\n" +
              spawned("p")),
      HasSubstr(R"(world.toml:8: node "p": a point has more than 50000 neighbours to average)"));
}

TEST_F(PlanSize, TooManySamplesOrCellsAreRefused) {
  EXPECT_THAT(refusal("g = { type = 'noise' }\no = { type = 'terrain', height = '@g' }", 1'000'000),
              HasSubstr(R"(world.toml:7: node "g": this would be 1e+12 samples)"));
  EXPECT_THAT(
      refusal(kSeeds + "o = { type = 'spawn', points = '@n0', assets = 'a', cell_size = 1 }", 9000),
      HasSubstr(
          R"(world.toml:8: node "o": 9000 by 9000 m is too many cells for one build, which makes at most 20 million)"));
  EXPECT_THAT(
      refusal("g = { type = 'noise' }\nr = { type = 'reduce', input = '@g', value = '@g', area = [0, 0, 1e7, 1e7] }"),
      HasSubstr(R"(world.toml:8: node "r": this would read 1e+14 points or samples)"));
  EXPECT_THAT(refusal("h = { type = 'hub', area = [0, 0, 1e8, 1e-5], grid = 0.1 }\n" + spawned("h")),
              HasSubstr(R"(world.toml:7: node "h": its area has 1e+09 cells)"));
}

}  // namespace
}  // namespace croft::test::plan_size
