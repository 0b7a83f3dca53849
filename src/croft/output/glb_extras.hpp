#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "croft/data/model.hpp"
#include "croft/engine/chunk.hpp"

// What a GLB tells a game, and no viewer draws.

namespace croft {

/// The JSON of an empty glTF node for each instance of a marker, each volume and each curve, relative to the cell's
/// south-west corner. A marker's `extras` hold its id, asset, marker and properties; a volume's its id, kind,
/// properties and shape.
std::vector<std::string> data_nodes(const Chunk& chunk, std::span<const Asset> assets);

/// An instance as a node of its own, with its id and attributes as `extras`.
struct PlainNode {
  std::size_t asset = 0;
  std::string name;
  /// All but the name and the mesh, after a comma.
  std::string members;
};

/// `assets` gives each asset's index by the code of its name.
std::vector<PlainNode> plain_nodes(const Chunk& chunk, const std::map<double, std::size_t>& assets);

/// The `extras` of an asset's mesh: its collider, with the measures of a box or a capsule.
std::string collider_extras(const Asset& asset);

/// The same for a mesh of the world, with the vertices of any convex pieces relative to `origin`. Empty if it has none.
std::string collider_extras(const Meshes& meshes, std::size_t row, Vec3 origin);

}  // namespace croft
