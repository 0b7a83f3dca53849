#pragma once

#include "croft/core/region.hpp"
#include "croft/core/rotation.hpp"
#include "croft/data/mesh.hpp"

namespace croft {

/// With the vertices of all parts welded. Tangents are dropped.
Mesh mesh_of(const Model& model);

/// A part for each material in use, relative to `origin`, with normals even where the mesh is flat. It has the faces
/// whose bounds touch the region, and so may have no parts.
Model model_of(const Mesh& mesh, Vec3 origin, const Region& region = kEverywhere);

/// Normals follow the surface, and a mirrored mesh still faces outwards.
Mesh transformed(Mesh mesh, const Affine& map);

/// About the origin, with texture coordinates in metres.
Mesh box_mesh(Vec3 size, const Material& material);

}  // namespace croft
