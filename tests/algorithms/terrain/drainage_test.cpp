#include "croft/algorithms/terrain/drainage.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <mutex>

#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/algorithms/terrain/rows.hpp"
#include "croft/algorithms/terrain/talus.hpp"

namespace croft {
namespace {

TEST(Drainage, WaterLeavesEveryHollowOverItsLowestPass) {
  const Window window{1, -9, 4, 22, 27};
  const auto width = static_cast<int>(window.width());
  const auto size = static_cast<int>(window.size());
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    // With few heights there are many ties.
    const Raster heights = parallel_raster(
        window, [&](auto i, auto j) { return static_cast<float>(hash_square(seed, i, j) % (seed < 4 ? 4 : 1000)); });
    const float* cells = cells_of(heights);
    const Drainage drainage(heights, {.overflow_depth = 1e9, .random = {seed}});
    // The level to which water must rise to get out across the sides of cells, by brute force.
    std::vector<float> brim(size, 1e9F);
    for (int pass = 0; pass < 100; ++pass) {
      for (int cell = 0; cell < size; ++cell) {
        const bool on_edge = cell < width || cell >= size - width || (cell + 1) % width < 2;
        brim[cell] =
            std::max(cells[cell],
                     on_edge ? 0 : std::min({brim[cell - 1], brim[cell + 1], brim[cell - width], brim[cell + width]}));
      }
    }
    std::vector<float> climb(size, -1);
    std::mutex one_at_a_time;
    drainage.for_each_system([&](std::span<const Drainage::Cell> system) {
      const std::scoped_lock lock(one_at_a_time);
      for (const Drainage::Cell cell : system) {
        const Drainage::Cell receiver = drainage.receiver(cell);
        EXPECT_TRUE(climb[cell] < 0 && (drainage.leaves_at(cell) || climb[receiver] >= 0));
        climb[cell] = std::max(cells[cell], climb[receiver]);
      }
    });
    for (int cell = 0; cell < size; ++cell) {
      ASSERT_TRUE(climb[cell] >= 0 && climb[cell] <= brim[cell]) << "seed " << seed << ", cell " << cell;
    }
  }
}

TEST(Drainage, StreamsFollowTheFallLineAndNotTheLattice) {
  for (const double angle : {0.1, 0.39, 0.7, 2.0, 4.1, 5.9}) {
    const Raster plane = parallel_raster({1, 0, 0, 100, 100}, [&](auto i, auto j) {
      return static_cast<float>(-i * std::cos(angle) - j * std::sin(angle));
    });
    const Drainage drainage(plane, {});
    double east = 0;
    double north = 0;
    for (int cell = 0; cell < 100 * 100; ++cell) {
      const int rows = drainage.receiver(cell) / 100 - cell / 100;
      east += drainage.receiver(cell) % 100 - cell % 100;
      north += rows;
    }
    EXPECT_NEAR(std::remainder(std::atan2(north, east) - angle, 2 * M_PI), 0, 0.02) << angle;
  }
}

TEST(Talus, AHeapKeepsItsVolumeAndSettlesIntoARoundCone) {
  const Window window{1, -25, -25, 26, 26};
  const auto column = [](auto i, auto j) { return std::abs(i) < 3 && std::abs(j) < 3 ? 100.0F : 0.0F; };
  Land land{parallel_raster(window, column), parallel_raster(window, column), filled_raster(window)};
  for (int step = 0; step < 3000; ++step) {
    slide(land, {.slope = 0.7F});
  }
  double volume = 0;
  for (const float height : std::span(cells_of(land.heights), window.size())) {
    volume += height;
  }
  EXPECT_NEAR(volume, 2500, 0.1);
  const double peak = std::cbrt(2500 * 3 * 0.7 * 0.7 / M_PI);
  EXPECT_NEAR(land.heights.at(10, 0), peak - 7, 0.15);
  EXPECT_NEAR(land.heights.at(-6, 8), peak - 7, 0.15);
}

}  // namespace
}  // namespace croft
