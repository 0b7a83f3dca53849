#include "croft/algorithms/mesh/plan_filling.hpp"

#include <map>

#include "croft/algorithms/blocks/face_filling.hpp"

namespace croft {

std::vector<std::array<std::size_t, 3>> fill_loops(std::span<const std::vector<Vec2>> loops) {
  Solid sheet;
  Face face;
  std::map<std::pair<double, double>, std::uint32_t> numbers;
  for (const std::vector<Vec2>& loop : loops) {
    std::vector<std::uint32_t>& vertices = face.loops.emplace_back();
    for (const Vec2 place : loop) {
      vertices.push_back(numbers.try_emplace({place.x, place.y}, sheet.vertices.size()).first->second);
      sheet.vertices.push_back({place.x, place.y, 0});
    }
  }
  std::vector<std::uint32_t> corners;
  fill_face(sheet, face, corners);
  std::vector<std::array<std::size_t, 3>> triangles;
  for (std::size_t at = 0; at < corners.size(); at += 3) {
    triangles.push_back({corners[at], corners[at + 1], corners[at + 2]});
  }
  return triangles;
}

}  // namespace croft
