#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "croft/data/solid.hpp"

namespace croft {

/// Appends three vertices for each triangle of the face's constrained Delaunay triangulation, as seen along its normal.
/// Every vertex is used, also one in the middle of a straight edge, so no T-junction arises. Loops may touch at
/// corners. If they cross, the triangles overlap, but still have just the face's edges as their border.
void fill_face(const Solid& solid, const Face& face, std::vector<std::uint32_t>& corners);

/// With each bent face cut into flat ones.
Solid with_flat_faces(Solid solid);
Solid with_flat_faces(Solid solid, const std::function<Metres(const Face&)>& tolerance_of);

/// The ways right and up on a face with that normal, seen from outside. On a level face, right is east.
struct FaceAxes {
  Vec3 right, up;

  explicit FaceAxes(Vec3 normal);
  Vec2 place(Vec3 position) const { return {dot(position, right), dot(position, up)}; }
};

}  // namespace croft
