#include "croft/algorithms/blocks/solid_triangles.hpp"

#include <limits>
#include <numeric>
#include <utility>

#include "croft/algorithms/blocks/face_filling.hpp"

namespace croft {
namespace {

// A side of a triangle is known by the corner that it starts from.
std::size_t end_of_side(std::size_t side) { return side % 3 == 2 ? side - 2 : side + 1; }

// From one vertex to another, once for each time that it is run along again in that direction.
std::vector<std::pair<std::uint32_t, std::uint32_t>> repeated_sides(const SolidTriangles& all) {
  std::vector<std::uint32_t> starts(all.positions.size() + 2);
  for (const std::uint32_t vertex : all.corners) {
    ++starts[vertex + 2];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> ends(all.corners.size());
  for (std::size_t side = 0; side < ends.size(); ++side) {
    ends[starts[all.corners[side] + 1]++] = all.corners[end_of_side(side)];
  }
  std::vector<std::uint32_t> reached_from(all.positions.size(), std::numeric_limits<std::uint32_t>::max());
  std::vector<std::pair<std::uint32_t, std::uint32_t>> repeated;
  for (std::uint32_t from = 0; from < all.positions.size(); ++from) {
    for (std::uint32_t at = starts[from]; at < starts[from + 1]; ++at) {
      if (std::exchange(reached_from[ends[at]], from) == from && from < ends[at]) {
        repeated.emplace_back(from, ends[at]);
      }
    }
  }
  return repeated;
}

// The first cut between those vertices: two sides that lie against each other in one face.
void halve_cut(SolidTriangles& all, std::uint32_t from, std::uint32_t to) {
  std::vector<std::size_t> forwards, backwards;
  for (std::size_t side = 0; side < all.corners.size(); ++side) {
    const std::pair ends(all.corners[side], all.corners[end_of_side(side)]);
    if (ends == std::pair(from, to) || ends == std::pair(to, from)) {
      (ends.first == from ? forwards : backwards).push_back(side);
    }
  }
  for (const std::size_t one : forwards) {
    for (const std::size_t other : backwards) {
      if (all.faces[one / 3] != all.faces[other / 3]) {
        continue;
      }
      const auto middle = static_cast<std::uint32_t>(all.positions.size());
      all.positions.push_back(lerp(all.positions[from], all.positions[to], 0.5));
      for (const std::size_t side : {one, other}) {
        const std::uint32_t end = std::exchange(all.corners[end_of_side(side)], middle);
        all.corners.insert(all.corners.end(), {middle, end, all.corners[end_of_side(end_of_side(side))]});
        all.faces.push_back(all.faces[side / 3]);
      }
      return;
    }
  }
}

}  // namespace

SolidTriangles triangles_of(const Solid& solid) {
  SolidTriangles all{solid.vertices};
  for (std::uint32_t face = 0; face < solid.faces.size(); ++face) {
    fill_face(solid, solid.faces[face], all.corners);
    all.faces.resize(all.corners.size() / 3, face);
  }
  for (const auto& [from, to] : repeated_sides(all)) {
    halve_cut(all, from, to);
  }
  return all;
}

}  // namespace croft
