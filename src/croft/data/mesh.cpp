#include "croft/data/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "croft/core/hash.hpp"

namespace croft {
namespace {

Vec3 doubled_area(const Triangle& triangle) { return cross(triangle[1] - triangle[0], triangle[2] - triangle[0]); }

std::uint64_t corner_hash(const Mesh& mesh, std::size_t corner) {
  const Vec3 place = mesh.positions[mesh.corners[corner]];
  std::uint64_t hash = combine_number(combine_number(combine_number(0, place.x), place.y), place.z);
  const auto fold = [&](const auto& list) {
    if (!list.empty()) {
      std::ranges::for_each(list[corner], [&](float number) { hash = combine_number(hash, number); });
    }
  };
  fold(mesh.normals);
  fold(mesh.uvs);
  fold(mesh.second_uvs);
  fold(mesh.colors);
  return hash;
}

std::uint64_t material_hash(const Material& material) {
  return std::accumulate(
      material.color.begin(), material.color.end(),
      combine_number(combine(hash_text(material.name), hash_text(material.surface)), material.roughness),
      combine_number);
}

}  // namespace

double area_of(const Triangle& triangle) { return length(doubled_area(triangle)) / 2; }

Vec3 normal_of(const Triangle& triangle) { return normalized(doubled_area(triangle)) + Vec3{}; }

Box bounds_of(const Mesh& mesh) {
  Box box;
  std::ranges::for_each(mesh.positions, [&](Vec3 position) { box.include(position); });
  return box;
}

double area_of(const Mesh& mesh) {
  double area = 0;
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    area += area_of(mesh.face(face));
  }
  return area;
}

Vec2 home_of(const Mesh& mesh) { return mesh.positions.empty() ? Vec2{} : bounds_of(mesh).center().plan(); }

bool is_closed(const Mesh& mesh) {
  std::vector<std::uint64_t> edges;
  std::vector<std::uint64_t> reversed;
  for (std::size_t corner = 0; corner < mesh.corners.size(); ++corner) {
    const std::uint64_t from = mesh.corners[corner];
    const std::uint64_t to = mesh.corners[corner % 3 == 2 ? corner - 2 : corner + 1];
    edges.push_back(from << 32 | to);
    reversed.push_back(to << 32 | from);
  }
  std::ranges::sort(edges);
  std::ranges::sort(reversed);
  return edges == reversed;
}

std::uint64_t content_hash(const Mesh& mesh) {
  std::vector<std::uint64_t> materials(mesh.materials.size());
  std::ranges::transform(mesh.materials, materials.begin(), material_hash);
  std::uint64_t sum = 0;
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    std::array corners{corner_hash(mesh, 3 * face), corner_hash(mesh, 3 * face + 1), corner_hash(mesh, 3 * face + 2)};
    std::ranges::rotate(corners, std::ranges::min_element(corners));
    sum += combine(combine(combine(materials[mesh.face_materials[face]], corners[0]), corners[1]), corners[2]);
  }
  for (const Mesh& piece : mesh.collision) {
    sum += combine(1, content_hash(piece));
  }
  return mesh.look ? combine(sum, content_hash(*mesh.look)) : sum;
}

std::optional<std::string> find_defect(const Mesh& mesh) {
  const auto per_corner = [&](std::size_t size) { return size == 0 || size == mesh.corners.size(); };
  if (mesh.corners.size() != 3 * mesh.face_materials.size() || !per_corner(mesh.normals.size()) ||
      !per_corner(mesh.uvs.size()) || !per_corner(mesh.second_uvs.size()) || !per_corner(mesh.colors.size())) {
    return "a list has the wrong length";
  }
  const auto below = [](std::size_t limit) { return [limit](std::uint32_t index) { return index < limit; }; };
  if (!std::ranges::all_of(mesh.corners, below(mesh.positions.size())) ||
      !std::ranges::all_of(mesh.face_materials, below(mesh.materials.size()))) {
    return "an index is out of range";
  }
  if (!std::ranges::all_of(mesh.positions, [](Vec3 place) { return std::isfinite(place.x + place.y + place.z); })) {
    return "a position is not finite";
  }
  return std::nullopt;
}

}  // namespace croft
