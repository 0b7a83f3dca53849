#include "croft/algorithms/layout/balance.hpp"

#include <gtest/gtest.h>

#include "croft/core/hash.hpp"

namespace croft::test {
namespace {

Vec2 place_of(std::uint64_t seed, std::uint64_t index, Metres half) {
  return {Range{-half, half}.at(Random{2 * seed}.fraction(index)),
          Range{-half, half}.at(Random{2 * seed + 1}.fraction(index))};
}

TEST(EnclosingCircle, HoldsAllAndNoSmallerOneDoes) {
  for (std::uint64_t seed = 1; seed <= 50; ++seed) {
    std::vector<Vec2> places;
    for (std::uint64_t index = 0; index < 1 + seed % 17; ++index) {
      places.insert(places.end(), 1 + index % 2, place_of(seed, index, 3) + Vec2{100, 7});
    }
    const auto furthest = [&](Vec2 from) {
      return length(std::ranges::max(places, {}, [&](Vec2 place) { return length(place - from); }) - from);
    };
    const Circle circle = enclosing_circle(places);
    EXPECT_NEAR(furthest(circle.center), circle.radius, 1e-6);
    for (std::uint64_t trial = 0; trial < 40; ++trial) {
      EXPECT_GE(furthest(circle.center + place_of(99, trial, 0.1)), circle.radius - 1e-6);
    }
  }
}

TEST(Balance, EachAnswerIsTheBestOfAllPairsOnTheOtherSide) {
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    std::vector<BalanceSite> sites;
    sites.reserve(300);
    for (std::uint64_t index = 0; index < 300; ++index) {
      sites.push_back({place_of(seed, index, 20), index % 5 == 0 ? 0.6 : kInfinity});
    }
    const std::vector<BalanceKind> kinds{{9, 1.5, 4}, {3, 0.8, 9}, {1, 0.4, 14}};
    const BalanceTask task{{{1, 2}, 0.25 * static_cast<double>(seed % 9)}, {30, -5}, sites, kinds};
    CircleSet taken(1.5);
    const std::vector<BalancePlacing> placed = place_in_balance(task, taken);
    ASSERT_EQ(placed.size(), 27U);

    std::vector<BalanceKind> left = kinds;
    CircleSet so_far(1.5);
    Vec2 pull = task.pull;
    int answers = 0;
    for (const auto [site, kind, is_answer] : placed) {
      double best = kInfinity;
      for (const BalanceSite& other : sites) {
        for (const BalanceKind& one : left) {
          if (one.count > 0 && one.radius <= other.room && dot(task.law.pull(other.place), pull) <= 0 &&
              !so_far.overlaps({other.place, one.radius})) {
            best = std::min(best, length(pull + task.law.pull(other.place) * one.weight));
          }
        }
      }
      EXPECT_FALSE(so_far.overlaps({sites[site].place, kinds[kind].radius}));
      EXPECT_LE(kinds[kind].radius, sites[site].room);
      pull = pull + task.law.pull(sites[site].place) * kinds[kind].weight;
      EXPECT_TRUE(!is_answer || std::abs(length(pull) - best) < 1e-9) << seed;
      answers += is_answer ? 1 : 0;
      so_far.add({sites[site].place, kinds[kind].radius});
      --left[kind].count;
    }
    EXPECT_GE(answers, 13);
  }
}

}  // namespace
}  // namespace croft::test
