#include "croft/algorithms/booleans/shells.hpp"

#include <map>
#include <unordered_map>

#include "croft/algorithms/blocks/disjoint_sets.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"

namespace croft::booleans {

std::vector<Shell> shells_of(const Solid& solid) {
  blocks::DisjointSets sets(solid.vertices.size());
  for (const Face& face : solid.faces) {
    for (const std::vector<std::uint32_t>& loop : face.loops) {
      std::ranges::for_each(loop, [&](std::uint32_t vertex) { sets.join(face.loops[0][0], vertex); });
    }
  }
  std::map<std::uint32_t, std::size_t> numbers;
  std::vector<Shell> shells;
  for (std::uint32_t index = 0; index < solid.faces.size(); ++index) {
    const Face& face = solid.faces[index];
    const std::uint32_t least = sets.least(face.loops[0][0]);
    const std::size_t number = numbers.try_emplace(least, shells.size()).first->second;
    shells.resize(numbers.size());
    Shell& shell = shells[number];
    const Vec3 area = area_vector(solid, face);
    shell.faces.push_back(index);
    shell.area += length(area);
    shell.volume += dot(area, solid.vertices[face.loops[0][0]] - solid.vertices[least]) / 3;
    std::ranges::for_each(face.loops[0], [&](std::uint32_t vertex) { shell.box.include(solid.vertices[vertex]); });
  }
  return shells;
}

Solid solid_from_faces(const Solid& whole, const std::vector<std::uint32_t>& faces) {
  Solid part;
  std::unordered_map<std::uint32_t, std::uint32_t> vertices;
  std::unordered_map<std::uint32_t, std::uint32_t> materials;
  const auto renumber = [](std::uint32_t& index, auto& numbers, const auto& from, auto& to) {
    const auto [number, is_new] = numbers.try_emplace(index, numbers.size());
    if (is_new && !from.empty()) {
      to.push_back(from[index]);
    }
    index = number->second;
  };
  part.faces.reserve(faces.size());
  for (const std::uint32_t index : faces) {
    Face& face = part.faces.emplace_back(whole.faces[index]);
    renumber(face.material, materials, whole.materials, part.materials);
    for (std::vector<std::uint32_t>& loop : face.loops) {
      std::ranges::for_each(loop, [&](std::uint32_t& at) { renumber(at, vertices, whole.vertices, part.vertices); });
    }
  }
  return part;
}

}  // namespace croft::booleans
