#pragma once

#include <functional>
#include <span>
#include <vector>

#include "croft/algorithms/booleans/planes.hpp"

namespace croft::booleans {

/// An edge, as the numbers of the vertices that it runs from and to.
using Arrow = std::pair<std::uint32_t, std::uint32_t>;
/// An outline, and then its holes.
using Loops = std::vector<std::vector<std::uint32_t>>;

/// Joins sorted arrows in one plane into faces, whose loops list the arrows' places. As many must leave each vertex as
/// reach it. Faces that touch at a corner stay apart; a hole that touches its outline becomes part of it.
std::vector<Loops> trace_faces(std::span<const Arrow> arrows, std::span<const Vec3> vertices, const Plane& plane);

/// Shows each vertex of a face that is within `kFlushDistance` of one of its edges that does not end there.
void find_pinches(const Loops& face, std::span<const Vec3> vertices,
                  const std::function<void(std::uint32_t, Arrow)>& see);

/// From a place to the nearest place between two others.
Metres distance_to_edge(Vec3 place, Vec3 from, Vec3 to);

/// Grows with the angle counter-clockwise from +X, from 0 to 4.
double turn_of(Vec2 direction);

}  // namespace croft::booleans
