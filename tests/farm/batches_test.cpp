#include "croft/farm/batches.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "croft/core/hash.hpp"

namespace croft::farm {
namespace {

TEST(Batches, TheyAreBalancedByCostAndNotByArea) {
  const Window all{256, -5, 3, 59, 51};
  std::vector<double> costs(all.size());
  for (std::size_t index = 0; index < costs.size(); ++index) {
    costs[index] = (index % 64 < 20 ? 50 : 1) * (1 + static_cast<double>(mix(index) % 100) / 100);
  }
  const std::vector<Batch> batches = balanced_batches(all, costs, 13);
  ASSERT_EQ(batches.size(), 13U);
  EXPECT_LT(std::ranges::max(batches, {}, &Batch::cost).cost,
            1.15 * std::accumulate(costs.begin(), costs.end(), 0.0) / 13);
}

TEST(Batches, EachCellOfAnyGridIsInJustOne) {
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    const auto number = [&](std::uint64_t which, std::uint64_t below) {
      return static_cast<double>(combine(seed, which) % below);
    };
    const Region region{-number(1, 300), -number(2, 300), 1 + number(3, 300), 1 + number(4, 300)};
    const Window all = Window::squares(region, 20 + number(5, 900) / 10);
    const Metres size = 7 + number(6, 3000) / 10;
    const Grid grid{.cell_size = size, .chunks = Window::squares(region.grown(number(7, 40)), size)};
    std::map<std::pair<std::int64_t, std::int64_t>, int> times;
    for (const Batch& batch : balanced_batches(all, std::vector(all.size(), 1.0), 1 + seed % 30)) {
      const Window cells = cells_in(grid, batch.squares, all);
      for (std::int64_t index = 0; !cells.empty() && std::cmp_less(index, cells.size()); ++index) {
        ASSERT_EQ(++times[std::pair(cells.west + index % cells.width(), cells.south + index / cells.width())], 1)
            << seed;
      }
    }
    ASSERT_EQ(times.size(), grid.cells().size()) << seed;
  }
}

}  // namespace
}  // namespace croft::farm
