#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "croft/data/model.hpp"
#include "croft/data/shapes.hpp"

namespace croft {

/// Triangles in the world's coordinates, counter-clockwise from outside. Faces that touch share their vertices, and all
/// that may differ across an edge is stored for each corner.
struct Mesh {
  std::vector<Vec3> positions;
  /// The vertex at each corner: three for each face.
  std::vector<std::uint32_t> corners;
  /// For each face, its place in `materials`.
  std::vector<std::uint32_t> face_materials;
  std::vector<Material> materials;
  /// One for each corner, or none. Without normals, faces are flat.
  std::vector<std::array<float, 3>> normals;
  std::vector<std::array<float, 2>> uvs;
  std::vector<std::array<float, 4>> colors;

  std::size_t face_count() const { return corners.size() / 3; }
  std::array<Vec3, 3> face(std::size_t index) const {
    return {positions[corners[3 * index]], positions[corners[3 * index + 1]], positions[corners[3 * index + 2]]};
  }
};

/// Of its faces' places and the names of their materials. The order of faces and of vertices does not matter.
std::uint64_t content_hash(const Mesh& mesh);

/// A list of the wrong length, an index out of range, or a position that is not finite.
std::optional<std::string> find_defect(const Mesh& mesh);

}  // namespace croft
