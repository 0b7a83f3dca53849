#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "croft/data/mesh.hpp"

namespace croft {

/// The lists that the faces of an OBJ share, in Croft's axes.
struct ObjLists {
  /// Places in the lists, from 0.
  struct Corner {
    static constexpr std::uint32_t kNone = ~std::uint32_t{0};
    std::uint32_t position = 0, uv = kNone, normal = kNone;
  };

  std::vector<Vec3> positions, normals;
  std::vector<std::array<float, 2>> uvs;
  /// One for each position, or none.
  std::vector<std::array<float, 4>> colors;
  std::vector<Corner> corners;
  std::vector<Material> materials;
};

struct ObjFace {
  std::size_t first_corner = 0;
  std::uint32_t corner_count = 0, material = 0;
  /// 0 for none.
  std::uint32_t smoothing_group = 0;
  int line = 0;
};

/// Fills the faces, which may be concave or bent, with triangles. A corner with no normal takes its face's, or the mean
/// of those around it in its smoothing group.
Mesh mesh_of(const ObjLists& lists, std::span<const ObjFace> faces);

}  // namespace croft
