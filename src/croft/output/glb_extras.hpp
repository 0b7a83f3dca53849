#pragma once

#include <span>
#include <string>
#include <vector>

#include "croft/data/model.hpp"
#include "croft/engine/chunk.hpp"

// What a GLB tells a game, and no viewer draws.

namespace croft {

/// The JSON of an empty glTF node for each instance of a marker and for each volume, relative to the cell's south-west
/// corner. A marker's `extras` hold its id, asset, marker and properties; a volume's its id, kind, properties and
/// shape.
std::vector<std::string> data_nodes(const Chunk& chunk, std::span<const Asset> assets);

/// The `extras` of an asset's mesh: its collider, with the measures of a box or a capsule.
std::string collider_extras(const Asset& asset);

/// The same for a mesh of the world, with the vertices of any convex pieces relative to `origin`. Empty if it has none.
std::string collider_extras(const Meshes& meshes, std::size_t row, Vec3 origin);

}  // namespace croft
