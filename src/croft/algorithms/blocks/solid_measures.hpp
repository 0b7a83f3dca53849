#pragma once

#include "croft/core/rotation.hpp"
#include "croft/data/solid.hpp"

// These work relative to a vertex, so they are as good 10,000 km out as at the origin.

namespace croft {

/// Places closer than this count as one, and a face within this of a plane lies in it.
constexpr Metres kSolidTolerance = 1e-4;

/// Outwards, and as long as the face's area, less its holes.
Vec3 area_vector(const Solid& solid, const Face& face);
/// Of length 1.
Vec3 normal_of(const Solid& solid, const Face& face);
/// The mean of the vertices of its outline.
Vec3 middle_of(const Solid& solid, const Face& face);
/// Moving a vertex can bend a face. A bent face stands for the triangles that `fill_face` gives.
bool is_flat(const Solid& solid, const Face& face, Metres tolerance = kSolidTolerance / 4);

Box bounds_of(const Solid& solid);
double area_of(const Solid& solid);
/// Negative if it is inside out.
double volume_of(const Solid& solid);

// These two need a solid with no defect.

/// How many separate surfaces it has. A sealed room adds one.
int shell_count(const Solid& solid);
/// How many holes go through it, over all its shells: 0 for a box, 1 for a wall with a window.
int genus_of(const Solid& solid);

/// A mirrored solid still faces outwards.
Solid transformed(Solid solid, const Affine& map);

}  // namespace croft
