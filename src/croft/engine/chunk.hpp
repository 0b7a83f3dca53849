#pragma once

#include <string>
#include <vector>

#include "croft/core/region.hpp"
#include "croft/data/points.hpp"
#include "croft/data/raster.hpp"
#include "croft/data/shapes.hpp"

namespace croft {

/// A rectangle of terrain.
struct TerrainPatch {
  std::string node;
  /// Neighbouring patches share the vertices of their common edge.
  Window vertices;
  /// Covers `vertices` and one sample more on each side, so that normals agree across edges.
  Raster heights;
};

/// Instances of one spawn. Their text attribute `kAssetAttribute` names each one's asset.
struct InstanceBatch {
  std::string node;
  Points points;
};

/// Meshes of one output node. Each belongs whole to one cell.
struct MeshBatch {
  std::string node;
  Meshes meshes;
};

/// A finished part of the world: a cell, or a part of a cell too full to hold at once.
struct Chunk {
  std::int64_t cell_x = 0, cell_y = 0;
  /// The whole cell. Instances are anchored in it, and may lie outside.
  Region cell;
  std::vector<TerrainPatch> terrain;
  std::vector<InstanceBatch> instances;
  std::vector<MeshBatch> meshes;
};

}  // namespace croft
