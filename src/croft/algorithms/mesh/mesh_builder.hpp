#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "croft/data/mesh.hpp"

namespace croft {

/// All that a mesh knows at one corner of a face.
struct Corner {
  Vec3 position;
  Vec3 normal;  ///< Of any length. With none, the face's own is used.
  Vec2 uv, second_uv;
  std::array<float, 4> color{1, 1, 1, 1};
};

Corner corner_of(const Mesh& mesh, std::size_t corner);
Corner lerp(const Corner& a, const Corner& b, double t);

/// Makes a mesh a face at a time. Corners at just the same place become one vertex.
class MeshBuilder {
 public:
  explicit MeshBuilder(std::vector<Material> materials) { mesh_.materials = std::move(materials); }

  /// A convex polygon, counter-clockwise from outside. A triangle with two corners at one place is left out.
  void add_polygon(std::span<const Corner> corners, std::uint32_t material = 0);
  std::size_t face_count() const { return mesh_.face_count(); }
  Mesh finish();

 private:
  struct PlaceHash {
    std::size_t operator()(Vec3 place) const;
  };

  void add_corner(const Corner& corner);

  Mesh mesh_;
  std::unordered_map<Vec3, std::uint32_t, PlaceHash> vertices_;
};

}  // namespace croft
