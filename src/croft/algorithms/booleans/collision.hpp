#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "croft/data/mesh.hpp"

namespace croft {

/// What stands for a mesh of the world in a game's physics: nothing, its own triangles, or convex pieces.
enum class MeshCollider { none, mesh, pieces };
inline constexpr std::array<std::string_view, 3> kMeshColliderNames{"none", "mesh", "pieces"};

/// A mesh carries its collider's name in this attribute, and the pieces are made as it is exported.
inline constexpr std::string_view kColliderAttribute = "collider";

MeshCollider collider_of(const Meshes& meshes, std::size_t row);

/// Throws an Error that says where, unless the mesh has its own collision, or is a solid.
void check_has_pieces(const Mesh& mesh);

/// Its own `collision`, or else the `convex_pieces` of a closed mesh.
std::vector<Mesh> collision_pieces(const Mesh& mesh);

}  // namespace croft
