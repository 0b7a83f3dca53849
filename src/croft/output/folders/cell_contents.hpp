#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "croft/data/mesh.hpp"
#include "croft/engine/chunk.hpp"
#include "croft/graph/layout.hpp"
#include "croft/output/cells/proxy.hpp"
#include "croft/output/ground_looks.hpp"

// A cell as engines want it. Models are in Croft's axes, relative to the cell's south-west corner.

namespace croft {

/// The instances that one spawn has of one asset.
struct InstanceGroup {
  std::string spawn;
  const Asset* asset = nullptr;
  Points points;

  Affine placement(std::size_t row, Vec3 origin) const {
    return Affine::from(points.position(row) - origin, points.rotation(row), points.scale(row));
  }
  /// The attributes that the asset's `properties` name, under the names of those.
  Attributes properties(Engine engine) const;
  /// The asset's `instance_data`, with 0 for the rest.
  std::array<float, 4> instance_data(Engine engine, std::size_t row) const;
};

/// By spawn and asset, and then in the order of the batches.
std::vector<InstanceGroup> instance_groups(const Chunk& chunk, std::span<const Asset> assets);

/// Throws an Error, at the asset, unless the attributes that it names for that engine can serve.
void check_engine_use(const Asset& asset, Engine engine, const AttributeTypes& attributes);

/// Its square, and all of its meshes and volumes, in plan.
Region extent_of(const Chunk& cell);

struct TerrainModel {
  /// Safe, and distinct in the cell.
  std::string name;
  const TerrainPatch* patch = nullptr;
  Model model;
};

/// Those that have triangles. Without `tinted`, a texture is the material's own, and needs no vertex colours.
std::vector<TerrainModel> terrain_models(const Chunk& chunk, const GroundLooks& looks, bool tinted = true);

/// It has no parts if the proxy is empty.
Model model_of(const Proxy& proxy);

/// Convex pieces of a volume; or its hull, if it cannot be cut.
std::vector<Mesh> volume_pieces(const Mesh& volume);

}  // namespace croft
