#include "croft/algorithms/terrain/spillways.hpp"

#include <algorithm>
#include <numeric>

namespace croft {
namespace {

// Lets the water rise in all basins at once, and keeps the saddles at which two lakes join: Kruskal's algorithm.
// Returns the basins in which water ends. Each is the root of one tree of those saddles.
std::vector<std::int32_t> join_lakes(std::vector<Saddle>& saddles, std::span<const float> floors, float deepest) {
  std::ranges::sort(saddles);
  // Leads to the lowest basin of a lake, or to 0 if the lake drains.
  std::vector<std::int32_t> lower(floors.size());
  std::iota(lower.begin(), lower.end(), 0);
  const auto lake_of = [&](std::int32_t basin) {
    while (lower[basin] != basin) {
      basin = lower[basin] = lower[lower[basin]];
    }
    return basin;
  };
  std::vector<std::int32_t> ends{0};
  const auto lake_at = [&](std::int32_t basin, float level) {
    const std::int32_t lake = lake_of(basin);
    if (lake != 0 && level - floors[lake] > deepest) {
      ends.push_back(lake);
      return lower[lake] = 0;
    }
    return lake;
  };
  std::size_t kept = 0;
  for (const Saddle& saddle : saddles) {
    const std::int32_t a = lake_at(saddle.from_basin, saddle.height);
    const std::int32_t b = lake_at(saddle.to_basin, saddle.height);
    if (a != b) {
      const bool into_a = a == 0 || (b != 0 && floors[a] < floors[b]);
      lower[into_a ? b : a] = into_a ? a : b;
      saddles[kept++] = saddle;
    }
  }
  saddles.resize(kept);
  return ends;
}

}  // namespace

std::vector<Saddle> spillways(std::vector<Saddle> saddles, std::span<const float> floors, float deepest) {
  const std::vector<std::int32_t> ends = join_lakes(saddles, floors, deepest);
  // Leaves are plucked until only the roots remain. A leaf's one saddle is the exclusive or of all that it has left.
  std::vector<std::int32_t> counts(floors.size());
  std::vector<std::size_t> remaining(floors.size());
  const auto toggle = [&](std::size_t index, std::int32_t change) {
    for (const std::int32_t basin : {saddles[index].from_basin, saddles[index].to_basin}) {
      counts[basin] += change;
      remaining[basin] ^= index;
    }
  };
  for (std::size_t index = 0; index < saddles.size(); ++index) {
    toggle(index, 1);
  }
  for (const std::int32_t root : ends) {
    counts[root] += 2;
  }
  for (std::int32_t first = 0; first < std::ssize(floors); ++first) {
    for (std::int32_t basin = first; counts[basin] == 1;) {
      Saddle& saddle = saddles[remaining[basin]];
      if (saddle.from_basin != basin) {
        std::swap(saddle.from, saddle.to);
        std::swap(saddle.from_basin, saddle.to_basin);
      }
      toggle(remaining[basin], -1);
      basin = saddle.to_basin;
    }
  }
  return saddles;
}

}  // namespace croft
