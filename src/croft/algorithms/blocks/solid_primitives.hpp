#pragma once

#include "croft/algorithms/curves/clipping.hpp"
#include "croft/data/solid.hpp"

// Each has the full extents `size`, its pivot at the bottom centre, and one plain material.

namespace croft {

/// Faces: bottom, top, south, east, north, west.
Solid box_solid(Vec3 size);
/// A round shape reaches all four sides of its box if `sides` is a multiple of 4.
Solid cylinder_solid(Vec3 size, int sides);
Solid cone_solid(Vec3 size, int sides);
Solid sphere_solid(Vec3 size, int sides);
/// It rises towards +X.
Solid ramp_solid(Vec3 size);
/// They rise towards +X.
Solid stairs_solid(Vec3 size, int steps);
/// A wall that is passed through along Y. `thickness` is left beside and above the opening, whose top is a half circle
/// of that many sides, flattened if there is no room for it. It must be less than the height, and half the width.
Solid arch_solid(Vec3 size, int sides, Metres thickness);

/// Where the polygon is, from one height to the other. Faces: bottom, top, and then a side for each edge in turn.
Solid prism_solid(const Polygon& polygon, Range heights);

}  // namespace croft
