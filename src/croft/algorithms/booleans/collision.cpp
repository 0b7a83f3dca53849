#include "croft/algorithms/booleans/collision.hpp"

#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/algorithms/booleans/convex_pieces.hpp"
#include "croft/algorithms/booleans/operand.hpp"

namespace croft {

MeshCollider collider_of(const Meshes& meshes, std::size_t row) {
  const Values* names = meshes.rows.attributes.find(kColliderAttribute);
  if (names == nullptr || names->type != ValueType::text) {
    return MeshCollider::none;
  }
  const auto index = std::ranges::find(kMeshColliderNames, names->text(row)) - kMeshColliderNames.begin();
  return index < std::ssize(kMeshColliderNames) ? static_cast<MeshCollider>(index) : MeshCollider::none;
}

void check_has_pieces(const Mesh& mesh) {
  if (mesh.collision.empty()) {
    const booleans::Operand checked({.solid = std::make_shared<const Solid>(solid_of(mesh)), .name = "a mesh"});
  }
}

std::vector<Mesh> collision_pieces(const Mesh& mesh) {
  if (!mesh.collision.empty()) {
    return mesh.collision;
  }
  std::vector<Mesh> meshes;
  for (const Solid& piece : convex_pieces(solid_of(mesh))) {
    meshes.push_back(mesh_of(piece));
  }
  return meshes;
}

}  // namespace croft
