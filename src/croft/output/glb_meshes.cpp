#include "croft/output/glb_meshes.hpp"

#include <fmt/core.h>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/output/glb_extras.hpp"

namespace croft {

std::vector<GlbMesh> to_glb_meshes(const Chunk& chunk) {
  std::vector<GlbMesh> converted;
  for (const MeshBatch& batch : chunk.meshes) {
    for (std::size_t row = 0; row < batch.meshes.size(); ++row) {
      if (const Mesh& mesh = batch.meshes[row]; mesh.face_count() > 0) {
        converted.push_back({exported_name(batch, row), model_of(mesh, chunk.origin()),
                             collider_extras(batch.meshes, row, chunk.origin())});
      }
    }
  }
  return converted;
}

std::string exported_name(const MeshBatch& batch, std::size_t row) {
  return fmt::format("{}_{:016x}", batch.node, batch.meshes.rows.ids[row]);
}

}  // namespace croft
