#include <map>

#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/booleans/booleans.hpp"
#include "croft/algorithms/booleans/near_boxes.hpp"
#include "croft/algorithms/booleans/shells.hpp"
#include "croft/algorithms/mesh/triangle_queries.hpp"

namespace croft {
namespace booleans {
namespace {

class ShellNesting {
 public:
  ShellNesting(const Solid& solid, std::span<const Shell> shells)
      : solid_(solid),
        shells_(shells),
        near_(shells.size(), [&](std::size_t shell) { return shells[shell].box; }),
        triangles_(shells.size()) {}

  // The smallest shell round a cavity, or the cavity itself if there is none.
  std::size_t host_of(std::size_t cavity) {
    const Triangle largest = std::ranges::max(triangles(cavity), {}, [](const Triangle& one) { return area_of(one); });
    const Vec3 place = lerp(largest[0], lerp(largest[1], largest[2], 0.47), 0.63);
    std::pair smallest{kInfinity, cavity};
    near_.touching({place, place}, [&](std::uint32_t other) {
      if (shells_[other].volume <= -shells_[cavity].volume) {
        return;
      }
      int winding = 0;
      std::ranges::for_each(triangles(other), [&](const Triangle& one) { winding += crossing_above(one, place); });
      smallest = winding > 0 ? std::min(smallest, {shells_[other].volume, other}) : smallest;
    });
    return smallest.second;
  }

 private:
  const std::vector<Triangle>& triangles(std::size_t shell) {
    if (triangles_[shell].empty()) {
      std::vector<std::uint32_t> corners;
      for (const std::uint32_t face : shells_[shell].faces) {
        fill_face(solid_, solid_.faces[face], corners);
      }
      for (std::size_t at = 0; at < corners.size(); at += 3) {
        triangles_[shell].push_back(
            {solid_.vertices[corners[at]], solid_.vertices[corners[at + 1]], solid_.vertices[corners[at + 2]]});
      }
    }
    return triangles_[shell];
  }

  const Solid& solid_;
  std::span<const Shell> shells_;
  NearBoxes near_;
  std::vector<std::vector<Triangle>> triangles_;
};

}  // namespace
}  // namespace booleans

std::vector<Solid> connected_solids(const Solid& solid) {
  const std::vector<booleans::Shell> shells = booleans::shells_of(solid);
  if (shells.size() == 1) {
    return {solid};
  }
  booleans::ShellNesting nesting(solid, shells);
  std::map<std::size_t, std::vector<std::uint32_t>> parts;
  for (std::size_t shell = 0; shell < shells.size(); ++shell) {
    std::vector<std::uint32_t>& faces = parts[shells[shell].volume < 0 ? nesting.host_of(shell) : shell];
    faces.insert(faces.end(), shells[shell].faces.begin(), shells[shell].faces.end());
  }
  std::vector<Solid> solids;
  solids.reserve(parts.size());
  for (const auto& [shell, faces] : parts) {
    solids.push_back(booleans::solid_from_faces(solid, faces));
  }
  return solids;
}

}  // namespace croft
