#pragma once

#include <vector>

#include "croft/data/map_system.hpp"
#include "croft/data/model.hpp"
#include "croft/graph/layout.hpp"

namespace croft {

class World;

/// What a build's chunks refer to, and what a writer must know before the first of them.
struct Catalog {
  std::vector<Asset> assets;
  std::vector<TerrainMaterial> materials;
  /// Those of instances are without their asset.
  AttributeTypes instance_attributes, volume_attributes;
  /// The furthest that an instance lies from its anchor, along x or y.
  Metres drift = 0;
  MapSystem map;
};

/// Throws an Error if two outputs give one attribute types that cannot share a column, and `strict` is set.
Catalog catalog_of(World& world, bool strict);

}  // namespace croft
