#pragma once

#include <cstdint>
#include <vector>

#include "croft/data/mesh.hpp"

namespace croft {

struct Walker {
  Metres radius = 0, height = 0, step = 0;
  double max_slope = 0;
  /// The most that a voxel measures in plan.
  Metres resolution = 0;

  /// How far beyond a tile what it collides with must be known.
  Metres border() const { return radius + 4 * resolution; }
};

enum class ObstacleKind : std::uint8_t { ground, solid, sheet };

struct Obstacle {
  Triangle corners;
  /// Only a solid has an inside, and only a sheet can be stood on from behind.
  ObstacleKind kind = ObstacleKind::ground;
};

/// Where the walker's middle can be, in one square.
struct WalkableTile {
  Region square;
  /// Counter-clockwise from above.
  std::vector<Triangle> triangles;
  /// For each. Those with one number can reach each other.
  std::vector<std::uint32_t> islands;
};

/// By Recast. The order of the obstacles does not matter. The islands count from 0.
WalkableTile walkable_tile(const Region& square, std::vector<Obstacle> obstacles, const Walker& walker);

/// Numbers the islands across tiles of one size, from 0 for that with the most area.
void join_islands(std::vector<WalkableTile>& tiles, const Walker& walker);

}  // namespace croft
