#pragma once

#include <string>
#include <vector>

#include "croft/data/model.hpp"
#include "croft/engine/chunk.hpp"

namespace croft {

/// One mesh, relative to its cell's south-west corner.
struct GlbMesh {
  std::string name;
  Model model;
  /// JSON that names its collider, or empty.
  std::string extras;
};

/// The chunk's meshes that have faces.
std::vector<GlbMesh> to_glb_meshes(const Chunk& chunk);

/// What a mesh is called in an exported file: "NODE_ID", which is the same in every build.
std::string exported_name(const MeshBatch& batch, std::size_t row);

}  // namespace croft
