#pragma once

#include <cstdint>
#include <vector>

#include "croft/data/mesh.hpp"

// The first half of `solid_of`.

namespace croft::blocks {

/// A closed mesh's triangles, and how they meet. Side `3 * t + i` leaves corner `i` of triangle `t`.
struct TriangleLinks {
  /// Each has one fan of triangles around it.
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> corners, twins;
  /// One for each triangle.
  std::vector<std::uint32_t> materials;

  /// Throws an Error that says where the mesh is not closed.
  explicit TriangleLinks(const Mesh& mesh);

  static std::uint32_t next(std::uint32_t side) { return side % 3 == 2 ? side - 2 : side + 1; }
  Triangle triangle(std::size_t index) const {
    return {vertices[corners[3 * index]], vertices[corners[3 * index + 1]], vertices[corners[3 * index + 2]]};
  }
};

}  // namespace croft::blocks
