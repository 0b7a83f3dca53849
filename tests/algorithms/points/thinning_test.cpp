#include "croft/algorithms/points/thinning.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "croft/core/instruction_sets.hpp"
#include "support/point_clouds.hpp"

namespace croft {
namespace {

using RowList = std::vector<std::uint32_t>;

RowList thinned(const PointCloud& cloud, Metres min_distance = 1) {
  const Rows rows = thin_by_rank(cloud.x, cloud.y, cloud.ranks, min_distance);
  return {rows.begin(), rows.end()};
}

RowList thinned_by_brute_force(const PointCloud& cloud) {
  RowList live(cloud.x.size());
  std::iota(live.begin(), live.end(), 0);
  RowList kept;
  for (int round = 0; round < kThinningRounds; ++round) {
    for (const std::uint32_t a : live) {
      if (std::ranges::none_of(
              live, [&](auto b) { return cloud.ranks[b] < cloud.ranks[a] && cloud.squared_distance(a, b) < 1; })) {
        kept.push_back(a);
      }
    }
    std::erase_if(live, [&](auto a) {
      return std::ranges::any_of(kept, [&](auto b) { return cloud.squared_distance(a, b) < 1; });
    });
  }
  std::ranges::sort(kept);
  return kept;
}

TEST(Thinning, AgreesWithBruteForceInAnyOrderOnEveryInstructionSet) {
  for (const PointCloud& cloud : awkward_clouds()) {
    const RowList expected = thinned_by_brute_force(cloud);
    const PointCloud reversed{"",
                              {cloud.x.rbegin(), cloud.x.rend()},
                              {cloud.y.rbegin(), cloud.y.rend()},
                              {cloud.ranks.rbegin(), cloud.ranks.rend()}};
    RowList mirrored(expected.rbegin(), expected.rend());
    for (std::uint32_t& row : mirrored) {
      row = cloud.x.size() - 1 - row;
    }
    for (const InstructionSet& set : instruction_sets()) {
      const ForcedInstructionSet forced(set);
      EXPECT_EQ(thinned(cloud), expected) << cloud.name << ", " << set.name;
      EXPECT_EQ(thinned(reversed), mirrored) << cloud.name << ", " << set.name;
    }
  }
}

TEST(Thinning, AChainOfRisingRanksIsDecidedOnlyAsFarAsTheReach) {
  PointCloud chain;
  for (int link = 0; link < 20; ++link) {
    chain.add(0.99 * link, 0);
  }
  std::ranges::sort(chain.ranks);
  EXPECT_EQ(thinned(chain), (RowList{0, 2, 4, 6}));
}

TEST(Thinning, NothingBeyondTheReachChangesAPointsFate) {
  const PointCloud whole = PointCloud{}.scatter(13'000, {0, 0, 60, 60});
  const Region middle{15, 15, 45, 45};
  PointCloud part;
  for (std::size_t row = 0; row < whole.x.size(); ++row) {
    if (middle.grown(thinning_reach(1)).contains(whole.x[row], whole.y[row])) {
      part.add(whole.x[row], whole.y[row]);
      part.ranks.back() = whole.ranks[row];
    }
  }
  const auto kept_in_middle = [&](const PointCloud& cloud) {
    std::vector<std::uint64_t> ranks;
    for (const std::uint32_t row : thinned(cloud)) {
      if (middle.contains(cloud.x[row], cloud.y[row])) {
        ranks.push_back(cloud.ranks[row]);
      }
    }
    return ranks;
  };
  EXPECT_EQ(kept_in_middle(part), kept_in_middle(whole));
}

TEST(Thinning, KeepsAboutAsManyAsGreedyThinning) {
  // Greedy thinning of 3.6 points per square of the distance keeps 0.526. The edges, which keep more, are left out.
  const PointCloud cloud = PointCloud{}.scatter(144'000, {0, 0, 400, 400});
  const auto inside = [&](std::uint32_t row) { return Region{10, 10, 390, 390}.contains(cloud.x[row], cloud.y[row]); };
  EXPECT_NEAR(std::ranges::count_if(thinned(cloud, 2), inside) / (190.0 * 190), 0.526, 0.005);
}

TEST(Thinning, OfAHugeClumpOnlyTheLowestRankIsKept) {
  for (const Metres side : {0.0, 0.7}) {
    PointCloud cloud = PointCloud{}.scatter(200'000, {0, 0, side, side});
    const auto lowest = static_cast<std::uint32_t>(std::ranges::min_element(cloud.ranks) - cloud.ranks.begin());
    cloud.add(-9e7, 9e7);
    EXPECT_EQ(thinned(cloud), (RowList{lowest, 200'000}));
  }
}

TEST(Thinning, ADistanceOfZeroKeepsEverything) {
  EXPECT_EQ(thinned(PointCloud{}.scatter(3, {1, 1, 1, 1}), 0), (RowList{0, 1, 2}));
}

}  // namespace
}  // namespace croft
