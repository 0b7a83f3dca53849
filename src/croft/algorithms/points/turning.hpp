#pragma once

#include <span>

#include "croft/data/points.hpp"

namespace croft {

/// Turns each point about its own up axis, counter-clockwise from above.
void yaw_points(Points& points, std::span<const double> degrees);

/// Leans each point about a level axis of its own, which points `bearings` degrees from its x axis.
void tilt_points(Points& points, std::span<const double> bearings, std::span<const double> degrees);

/// Turns each point's up axis through `share` of the angle to the normal of ground that rises by that much for each
/// metre east and north.
void lean_to_ground(Points& points, std::span<const double> east, std::span<const double> north, double share);
/// The same, given the normals, which may be of any length.
void lean_to_normals(Points& points, std::span<const Vec3> normals, double share);

}  // namespace croft
