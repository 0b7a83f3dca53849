#include "croft/algorithms/points/neighbourhoods.hpp"

#include <gtest/gtest.h>

#include <set>

#include "support/point_clouds.hpp"

namespace croft {
namespace {

TEST(Neighbourhoods, EveryNeighbourIsInExactlyOneRun) {
  for (const PointCloud& cloud : awkward_clouds()) {
    const Neighbourhoods sorted = find_neighbourhoods(cloud.x, cloud.y, 1);
    ASSERT_EQ(std::set(sorted.rows.begin(), sorted.rows.end()).size(), cloud.x.size()) << cloud.name;
    for (std::uint32_t place = 0; place < cloud.x.size(); place += 3) {
      const auto [runs, cell_end] = sorted.around[place];
      ASSERT_TRUE(place < cell_end && cell_end <= runs[1].end) << cloud.name;
      for (std::uint32_t other = 0; other < cloud.x.size(); ++other) {
        if (cloud.squared_distance(sorted.rows[place], sorted.rows[other]) <= 1) {
          ASSERT_EQ(std::ranges::count_if(runs, [=](auto run) { return run.begin <= other && other < run.end; }), 1)
              << cloud.name;
        }
      }
    }
  }
}

TEST(Neighbourhoods, AStrayPointDoesNotMakeRunsLong) {
  for (const Metres stray : {0.0, 300.0, 1e4, 9e7}) {
    PointCloud cloud = PointCloud{}.scatter(10'000, {0, 0, 100, 100});
    cloud.add(stray, -stray);
    for (const Neighbourhoods::Around& around : find_neighbourhoods(cloud.x, cloud.y, 1).around) {
      ASSERT_LT(around.runs[1].end - around.runs[1].begin, 200) << stray;
    }
  }
}

}  // namespace
}  // namespace croft
