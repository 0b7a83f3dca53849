#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "croft/core/region.hpp"
#include "croft/data/points.hpp"
#include "croft/data/raster.hpp"
#include "croft/data/shapes.hpp"
#include "croft/engine/cell_name.hpp"
#include "croft/engine/totals.hpp"

namespace croft {

/// A rectangle of terrain.
struct TerrainPatch {
  std::string node;
  /// Neighbouring patches share the vertices of their common edge.
  Window vertices;
  /// Covers `vertices` and one sample more on each side, so that normals agree across edges.
  Raster heights;
  /// Each material's place among the world's, and its weights, which cover the same and sum to 1. It may have none.
  std::vector<std::pair<std::size_t, Raster>> weights;
  /// A square is left out where this is 1 at its south-west corner.
  std::optional<Raster> holes;
};

/// Instances of one spawn, in order of id, with only their ids, transforms and attributes. Their text attribute
/// `kAssetAttribute` names each one's asset.
struct InstanceBatch {
  std::string node;
  Points points;
};

/// Meshes of one output node. Each belongs whole to one cell.
struct MeshBatch {
  std::string node;
  Meshes meshes;
};

struct CurveBatch {
  std::string node;
  Curves curves;
};

/// A finished part of the world: a cell, or a part of a cell too full to hold at once.
struct Chunk {
  /// Instances are anchored in it, and may lie outside.
  CellName cell;
  bool on_main_grid = true;
  /// Which of its cell's chunks it is, and how many they are.
  std::size_t part = 0, parts = 1;
  /// Of a chunk that has just been built. They count no cells.
  BuildTotals totals;
  std::vector<TerrainPatch> terrain;
  std::vector<InstanceBatch> instances;
  std::vector<MeshBatch> meshes;
  /// Closed meshes that are not solid or seen, with their properties as attributes.
  std::vector<MeshBatch> volumes;
  std::vector<CurveBatch> curves;

  bool empty() const {
    return terrain.empty() && instances.empty() && meshes.empty() && volumes.empty() && curves.empty();
  }
  /// What its meshes and instances are written relative to.
  Vec3 origin() const { return {cell.region().west, cell.region().south, 0}; }
};

}  // namespace croft
