#include "croft/algorithms/raster/terrain_lod.hpp"

#include <gtest/gtest.h>

#include <map>

namespace croft::test {
namespace {

template <class Height>
Raster raster_of(const Window& window, const Height& height) {
  Raster raster(window);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      raster.row(j)[i - window.west] = static_cast<float>(height(i, j));
    }
  }
  return raster;
}

// An edge that no triangle runs back along is a border. Those must be just the borders of the full terrain.
TEST(TerrainLod, HasNoCracksWithinOrAtItsEdges) {
  for (const Window& window : {Window{2, -5, 3, 28, 36}, Window{1, 0, 0, 38, 18}, Window{1, 0, 0, 2, 2}}) {
    const Raster heights = raster_of(window, [](auto i, auto j) { return i * i + j; });
    const Raster holes = raster_of(window, [](auto i, auto j) { return i == 9 && j == 12; });
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> full;
    std::size_t before = window.size() * 6;
    for (int level = 0; level < terrain_lod_count(window); ++level) {
      const std::vector<std::uint32_t> indices = terrain_lod(heights, &holes, window, level).indices;
      std::map<std::pair<std::uint32_t, std::uint32_t>, int> borders;
      for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        const std::pair edge(indices[corner], indices[corner / 3 * 3 + (corner + 1) % 3]);
        if (borders.erase({edge.second, edge.first}) == 0) {
          ++borders[edge];
        }
      }
      full = level == 0 ? borders : full;
      EXPECT_EQ(borders, full) << level;
      EXPECT_TRUE(level > 2 || std::exchange(before, indices.size()) > indices.size());
    }
  }
}

TEST(TerrainLod, MeasuresItsError) {
  const Window window{1, 0, 0, 33, 33};
  EXPECT_NEAR(terrain_lod(raster_of(window, [](auto i, auto j) { return 3 * i - j; }), nullptr, window, 3).error, 0,
              1e-9);
  // A chord of length 4 misses x squared by 4.
  EXPECT_NEAR(terrain_lod(raster_of(window, [](auto i, auto /*j*/) { return i * i; }), nullptr, window, 2).error, 4,
              1e-9);
}

}  // namespace
}  // namespace croft::test
