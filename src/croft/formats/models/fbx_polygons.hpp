#pragma once

#include "croft/data/mesh.hpp"
#include "croft/formats/models/fbx_tree.hpp"

namespace croft {

/// The faces of a "Geometry", in its own axes. `materials` are those of its model, of which there is at least one.
/// Throws an Error at the file.
Mesh fbx_polygons(const FbxNode& geometry, std::vector<Material> materials, const Location& file);

}  // namespace croft
