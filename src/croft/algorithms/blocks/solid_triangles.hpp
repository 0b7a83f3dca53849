#pragma once

#include <cstdint>
#include <vector>

#include "croft/data/solid.hpp"

namespace croft {

struct SolidTriangles {
  /// The solid's vertices, and perhaps a few more.
  std::vector<Vec3> positions;
  /// Three for each triangle.
  std::vector<std::uint32_t> corners;
  /// For each triangle, the face that it is part of.
  std::vector<std::uint32_t> faces;
};

/// Every edge has just two triangles. Where a solid touches itself, a cut across a face may have the same ends as an
/// edge, and is then given a vertex in its middle.
SolidTriangles triangles_of(const Solid& solid);

}  // namespace croft
