#pragma once

#include "croft/data/mesh.hpp"
#include "croft/data/solid.hpp"

namespace croft {

/// Flat-shaded triangles on the same vertices, in the order of the faces. Texture coordinates are in metres, and line
/// up between all faces in one plane. A solid with no materials gets a plain one.
Mesh mesh_of(const Solid& solid);

/// Triangles that lie in one plane and share a material become one face, and vertices that shape nothing go. Unless the
/// mesh is closed as it stands, vertices are welded first, and parted again where it only touches itself.
///
/// Throws an Error that says where, if the mesh is open or its faces disagree on which side is out. Whether it crosses
/// itself or is inside out is left to `find_defect` and `find_crossing`.
Solid solid_of(const Mesh& mesh);

}  // namespace croft
