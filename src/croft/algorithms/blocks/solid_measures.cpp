#include "croft/algorithms/blocks/solid_measures.hpp"

#include <algorithm>

#include "croft/algorithms/blocks/disjoint_sets.hpp"
#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/half_edges.hpp"

namespace croft {
namespace {

// Calls `add(area vector, a place on it)` for each flat face, and for each triangle of a bent one.
template <class Add>
void for_each_flat_piece(const Solid& solid, const Add& add) {
  constexpr Metres kRounding = 1e-10;
  std::vector<std::uint32_t> corners;
  for (const Face& face : solid.faces) {
    if (is_flat(solid, face, kRounding)) {
      add(area_vector(solid, face), solid.vertices[face.loops[0][0]]);
      continue;
    }
    corners.clear();
    fill_face(solid, face, corners);
    for (std::size_t at = 0; at < corners.size(); at += 3) {
      const Vec3 first = solid.vertices[corners[at]];
      add(cross(solid.vertices[corners[at + 1]] - first, solid.vertices[corners[at + 2]] - first) * 0.5, first);
    }
  }
}

int count_shells(const Solid& solid, const HalfEdges& edges) {
  blocks::DisjointSets shells(solid.faces.size());
  auto count = static_cast<int>(solid.faces.size());
  for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
    count -= shells.join(edges.face(edge), edges.face(edges.twin(edge))) ? 1 : 0;
  }
  return count;
}

}  // namespace

Vec3 area_vector(const Solid& solid, const Face& face) {
  Vec3 sum;
  for (const auto& loop : face.loops) {
    const Vec3 first = solid.vertices[loop[0]];
    for (std::size_t at = 2; at < loop.size(); ++at) {
      sum = sum + cross(solid.vertices[loop[at - 1]] - first, solid.vertices[loop[at]] - first);
    }
  }
  return sum * 0.5;
}

Vec3 normal_of(const Solid& solid, const Face& face) { return normalized(area_vector(solid, face)) + Vec3{}; }

Vec3 middle_of(const Solid& solid, const Face& face) {
  const Vec3 first = solid.vertices[face.loops[0][0]];
  Vec3 sum;
  for (const std::uint32_t vertex : face.loops[0]) {
    sum = sum + (solid.vertices[vertex] - first);
  }
  return first + sum * (1.0 / static_cast<double>(face.loops[0].size()));
}

bool is_flat(const Solid& solid, const Face& face, Metres tolerance) {
  if (face.loops.size() == 1 && face.loops[0].size() == 3) {
    return true;
  }
  const Vec3 normal = normal_of(solid, face), first = solid.vertices[face.loops[0][0]];
  Range heights;
  for (const auto& loop : face.loops) {
    for (const std::uint32_t vertex : loop) {
      const double height = dot(solid.vertices[vertex] - first, normal);
      heights = {std::min(heights.low, height), std::max(heights.high, height)};
    }
  }
  return heights.high - heights.low <= 2 * tolerance;
}

Box bounds_of(const Solid& solid) {
  Box box;
  std::ranges::for_each(solid.vertices, [&](Vec3 vertex) { box.include(vertex); });
  return box;
}

double area_of(const Solid& solid) {
  double area = 0;
  for_each_flat_piece(solid, [&](Vec3 piece, Vec3 /*place*/) { area += length(piece); });
  return area;
}

double volume_of(const Solid& solid) {
  double tripled = 0;
  for_each_flat_piece(solid, [&](Vec3 piece, Vec3 place) { tripled += dot(piece, place - solid.vertices[0]); });
  return tripled / 3;
}

int shell_count(const Solid& solid) { return count_shells(solid, HalfEdges(solid)); }

int genus_of(const Solid& solid) {
  const HalfEdges edges(solid);
  // Euler's characteristic. A vertex counts once for each fan of faces that meets there.
  int characteristic = static_cast<int>(edges.size()) / 2;
  blocks::DisjointSets fans(edges.size());
  for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
    characteristic -= fans.join(edge, edges.turned(edge)) ? 1 : 0;
  }
  for (const Face& face : solid.faces) {
    characteristic += 2 - static_cast<int>(face.loops.size());
  }
  return count_shells(solid, edges) - characteristic / 2;
}

Solid transformed(Solid solid, const Affine& map) {
  for (Vec3& vertex : solid.vertices) {
    vertex = map.point(vertex) + Vec3{};
  }
  if (map.determinant() < 0) {
    for (Face& face : solid.faces) {
      std::ranges::for_each(face.loops, [](auto& loop) { std::reverse(loop.begin() + 1, loop.end()); });
    }
  }
  return solid;
}

}  // namespace croft
