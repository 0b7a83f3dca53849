#pragma once

#include <span>
#include <vector>

#include "croft/data/mesh.hpp"

namespace croft {

/// The closed, outward-facing triangles of the smallest convex solid around the places, to about a millionth of their
/// extent. Places in one plane or line give a solid that thin. By Quickhull (Barber, Dobkin and Huhdanpaa 1996).
std::vector<Triangle> convex_hull(std::span<const Vec3> places);

}  // namespace croft
