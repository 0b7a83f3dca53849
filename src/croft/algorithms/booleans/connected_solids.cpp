#include <map>
#include <numeric>

#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/algorithms/booleans/booleans.hpp"
#include "croft/algorithms/booleans/near_boxes.hpp"
#include "croft/algorithms/mesh/triangle_queries.hpp"

namespace croft {
namespace {

struct Shell {
  std::vector<std::uint32_t> faces;
  double volume = 0;  // Negative for a cavity.
  Box box;
  std::vector<Triangle> triangles;  // Once they are needed.
};

std::vector<Shell> shells_of(const Solid& solid) {
  std::vector<std::uint32_t> leaders(solid.vertices.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](std::uint32_t vertex) {
    while (leaders[vertex] != vertex) {
      vertex = leaders[vertex] = leaders[leaders[vertex]];
    }
    return vertex;
  };
  for (const Face& face : solid.faces) {
    const std::uint32_t leader = leader_of(face.loops[0][0]);
    for (const std::vector<std::uint32_t>& loop : face.loops) {
      std::ranges::for_each(loop, [&](std::uint32_t vertex) { leaders[leader_of(vertex)] = leader; });
    }
  }
  std::map<std::uint32_t, std::size_t> numbers;
  std::vector<Shell> shells;
  for (std::uint32_t index = 0; index < solid.faces.size(); ++index) {
    const Face& face = solid.faces[index];
    const std::uint32_t leader = leader_of(face.loops[0][0]);
    const std::size_t number = numbers.try_emplace(leader, shells.size()).first->second;
    shells.resize(numbers.size());
    Shell& shell = shells[number];
    shell.faces.push_back(index);
    shell.volume += dot(area_vector(solid, face), solid.vertices[face.loops[0][0]] - solid.vertices[leader]) / 3;
    std::ranges::for_each(face.loops[0], [&](std::uint32_t vertex) { shell.box.include(solid.vertices[vertex]); });
  }
  return shells;
}

const std::vector<Triangle>& triangles_of_shell(const Solid& solid, Shell& shell) {
  std::vector<std::uint32_t> corners;
  for (std::size_t face = 0; shell.triangles.empty() && face < shell.faces.size(); ++face) {
    fill_face(solid, solid.faces[shell.faces[face]], corners);
  }
  for (std::size_t at = 0; at < corners.size(); at += 3) {
    shell.triangles.push_back(
        {solid.vertices[corners[at]], solid.vertices[corners[at + 1]], solid.vertices[corners[at + 2]]});
  }
  return shell.triangles;
}

// The smallest shell round a cavity, or the cavity itself if there is none.
std::size_t host_of(const Solid& solid, std::vector<Shell>& shells, std::size_t cavity,
                    const booleans::NearBoxes& near) {
  const Triangle largest = std::ranges::max(triangles_of_shell(solid, shells[cavity]), {},
                                            [](const Triangle& triangle) { return area_of(triangle); });
  const Vec3 place = lerp(largest[0], lerp(largest[1], largest[2], 0.47), 0.63);
  std::pair smallest{kInfinity, cavity};
  near.touching({place, place}, [&](std::uint32_t other) {
    if (shells[other].volume <= -shells[cavity].volume) {
      return;
    }
    int winding = 0;
    for (const Triangle& triangle : triangles_of_shell(solid, shells[other])) {
      winding += crossing_above(triangle, place);
    }
    smallest = winding > 0 ? std::min(smallest, {shells[other].volume, other}) : smallest;
  });
  return smallest.second;
}

Solid solid_from_faces(const Solid& whole, std::span<const std::uint32_t> faces, std::vector<std::int64_t>& numbers) {
  Solid part;
  std::map<std::uint32_t, std::uint32_t> materials;
  for (const std::uint32_t index : faces) {
    Face& face = part.faces.emplace_back(whole.faces[index]);
    const auto [material, is_new] = materials.try_emplace(face.material, materials.size());
    if (is_new && !whole.materials.empty()) {
      part.materials.push_back(whole.materials[face.material]);
    }
    face.material = material->second;
    for (std::vector<std::uint32_t>& loop : face.loops) {
      for (std::uint32_t& vertex : loop) {
        if (numbers[vertex] < 0) {
          numbers[vertex] = std::ssize(part.vertices);
          part.vertices.push_back(whole.vertices[vertex]);
        }
        vertex = static_cast<std::uint32_t>(numbers[vertex]);
      }
    }
  }
  return part;
}

}  // namespace

std::vector<Solid> connected_solids(const Solid& solid) {
  std::vector<Shell> shells = shells_of(solid);
  if (shells.size() == 1) {
    return {solid};
  }
  const booleans::NearBoxes near(shells.size(), [&](std::size_t shell) { return shells[shell].box; });
  std::map<std::size_t, std::vector<std::uint32_t>> parts;
  for (std::size_t shell = 0; shell < shells.size(); ++shell) {
    std::vector<std::uint32_t>& faces = parts[shells[shell].volume < 0 ? host_of(solid, shells, shell, near) : shell];
    faces.insert(faces.end(), shells[shell].faces.begin(), shells[shell].faces.end());
  }
  std::vector<std::int64_t> numbers(solid.vertices.size(), -1);
  std::vector<Solid> solids;
  solids.reserve(parts.size());
  for (const auto& [shell, faces] : parts) {
    solids.push_back(solid_from_faces(solid, faces, numbers));
  }
  return solids;
}

}  // namespace croft
