#pragma once

#include <cstdint>
#include <vector>

#include "croft/data/raster.hpp"

namespace croft {

/// A terrain's triangles at one level of detail. Level n has squares 2^n samples wide, but keeps every vertex of the
/// outer edge, so patches meet without cracks whatever their levels. Level 0 is the terrain itself.
struct TerrainLod {
  /// Three for each triangle, counter-clockwise from above. Vertices are numbered row by row from the south-west.
  std::vector<std::uint32_t> indices;
  /// The most by which it lies above or below a vertex.
  Metres error = 0;
};

/// The last has at least two squares along the shorter side.
int terrain_lod_count(const Window& vertices);

/// A square whose south-west sample is 1 in `holes`, which may be null, is left out. A wide square that holds a hole is
/// not simplified.
TerrainLod terrain_lod(const Raster& heights, const Raster* holes, const Window& vertices, int level);

}  // namespace croft
