#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "croft/core/hash.hpp"
#include "croft/core/region.hpp"

namespace croft {

/// Places in plan, with distinct random ranks.
struct PointCloud {
  std::string name;
  std::vector<double> x, y;
  std::vector<std::uint64_t> ranks;

  void add(double east, double north) {
    x.push_back(east);
    y.push_back(north);
    ranks.push_back(Random{7}.bits(ranks.size()));
  }
  PointCloud& scatter(std::size_t count, const Region& region) {
    for (std::size_t added = 0; added < count; ++added) {
      add(region.west + region.width() * Random{1ULL << 40}.fraction(x.size()),
          region.south + region.height() * Random{1ULL << 41}.fraction(x.size()));
    }
    return *this;
  }
  double squared_distance(std::size_t a, std::size_t b) const {
    return (x[a] - x[b]) * (x[a] - x[b]) + (y[a] - y[b]) * (y[a] - y[b]);
  }
};

/// Every kind of crowding, for searches of radius 1. Each is small enough for brute force.
inline std::vector<PointCloud> awkward_clouds() {
  PointCloud lattice{"exactly the radius apart"};
  for (int j = 0; j < 20; ++j) {
    for (int i = 0; i < 20; ++i) {
      lattice.add(i * 0.5 - 3, j - 7);
    }
  }
  return {
      lattice,
      PointCloud{"empty"},
      PointCloud{"single"}.scatter(1, {0, 0, 1, 1}),
      PointCloud{"usual"}.scatter(700, {-7, -7, 7, 7}),
      PointCloud{"far out"}.scatter(400, {-9e7, 9e7, -9e7 + 12, 9e7 + 12}),
      PointCloud{"sparse"}.scatter(500, {0, 0, 90, 90}),
      PointCloud{"crowded"}.scatter(800, {0, 0, 3.1, 3.1}),
      PointCloud{"one place"}.scatter(100, {5, 5, 5, 5}),
      PointCloud{"a line"}.scatter(300, {3, 0, 3, 2000}),
      PointCloud{"small clumps far apart"}.scatter(40, {0, 0, 3, 3}).scatter(40, {1e6, -1e6, 1e6 + 3, -1e6 + 3}),
      PointCloud{"large clumps far apart"}.scatter(300, {0, 0, 4, 4}).scatter(300, {9e7, -9e7, 9e7 + 9, -9e7 + 9}),
  };
}

}  // namespace croft
