#include "croft/data/mesh.hpp"

#include <algorithm>
#include <cmath>

#include "croft/core/hash.hpp"

namespace croft {

std::uint64_t content_hash(const Mesh& mesh) {
  const auto place_hash = [](Vec3 place) {
    return combine_number(combine_number(combine_number(0, place.x), place.y), place.z);
  };
  std::uint64_t sum = 0;
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    std::array<std::uint64_t, 3> corners{};
    std::ranges::transform(mesh.face(face), corners.begin(), place_hash);
    std::ranges::rotate(corners, std::ranges::min_element(corners));
    const std::uint64_t material = hash_text(mesh.materials[mesh.face_materials[face]].name);
    sum += combine(combine(combine(material, corners[0]), corners[1]), corners[2]);
  }
  return sum;
}

std::optional<std::string> find_defect(const Mesh& mesh) {
  const auto per_corner = [&](std::size_t size) { return size == 0 || size == mesh.corners.size(); };
  if (mesh.corners.size() != 3 * mesh.face_materials.size() || !per_corner(mesh.normals.size()) ||
      !per_corner(mesh.uvs.size()) || !per_corner(mesh.colors.size())) {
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
