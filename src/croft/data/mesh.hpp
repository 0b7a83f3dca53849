#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "croft/data/model.hpp"
#include "croft/data/shapes.hpp"

namespace croft {

using Triangle = std::array<Vec3, 3>;

inline Box bounds_of(const Triangle& triangle) {
  Box box{triangle[0], triangle[0]};
  box.include(triangle[1]);
  box.include(triangle[2]);
  return box;
}
double area_of(const Triangle& triangle);
/// Of length 1, and straight up if it has no area.
Vec3 normal_of(const Triangle& triangle);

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
  std::vector<std::array<float, 2>> uvs, second_uvs;
  std::vector<std::array<float, 4>> colors;
  /// Convex pieces that it collides as, whatever its own shape. Most meshes have none.
  std::vector<Mesh> collision;
  /// A finished model that `output_mesh` gives in its place, while all other nodes see the mesh itself. Or null.
  std::shared_ptr<const Mesh> look;

  std::size_t face_count() const { return corners.size() / 3; }
  Triangle face(std::size_t index) const {
    return {positions[corners[3 * index]], positions[corners[3 * index + 1]], positions[corners[3 * index + 2]]};
  }
};

Box bounds_of(const Mesh& mesh);
double area_of(const Mesh& mesh);
/// The middle of its bounds in plan. A mesh belongs whole to the cell and the region that hold this place.
Vec2 home_of(const Mesh& mesh);
/// Whether every edge is run along as often one way as the other, so that it has an inside.
bool is_closed(const Mesh& mesh);

/// Of its corners, its materials' names and colours, its collision and its look. The order of faces and of vertices
/// does not matter.
std::uint64_t content_hash(const Mesh& mesh);

/// A list of the wrong length, an index out of range, or a position that is not finite.
std::optional<std::string> find_defect(const Mesh& mesh);

}  // namespace croft
