#include "croft/algorithms/blocks/triangle_links.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>

#include "croft/algorithms/blocks/disjoint_sets.hpp"
#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/solid_defects.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/core/error.hpp"
#include "croft/core/maths.hpp"

namespace croft::blocks {
namespace {

// For each position, the first that is within `distance` of it, and has itself not been moved to another.
std::vector<std::uint32_t> welded_numbers(const std::vector<Vec3>& positions, Metres distance) {
  // Along this, the vertices of walls and floors are spread out.
  constexpr Vec3 kAskew{0.7236, 0.5878, 0.3618};
  std::vector<std::pair<double, std::uint32_t>> order;
  order.reserve(positions.size());
  for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex) {
    order.emplace_back(dot(positions[vertex] - positions[0], kAskew), vertex);
  }
  std::ranges::sort(order);
  std::vector<std::uint32_t> numbers(positions.size());
  std::vector<std::pair<double, std::uint32_t>> kept;
  for (const auto& [along, vertex] : order) {
    numbers[vertex] = vertex;
    for (auto other = kept.rbegin(); other != kept.rend() && along - other->first <= distance; ++other) {
      numbers[vertex] =
          length(positions[vertex] - positions[other->second]) <= distance ? other->second : numbers[vertex];
    }
    if (numbers[vertex] == vertex) {
      kept.emplace_back(along, vertex);
    }
  }
  return numbers;
}

// Leaves out the triangles that have a vertex twice.
void take_triangles(TriangleLinks& links, const Mesh& mesh, const std::vector<std::uint32_t>& numbers) {
  links.corners.clear();
  links.materials.clear();
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    const auto corner = [&](std::size_t at) { return numbers[mesh.corners[3 * face + at]]; };
    if (corner(0) != corner(1) && corner(1) != corner(2) && corner(2) != corner(0)) {
      links.corners.insert(links.corners.end(), {corner(0), corner(1), corner(2)});
      links.materials.push_back(mesh.face_materials[face]);
    }
  }
}

// Sorts the sides along one edge by where their triangles stand around it. Turning counter-clockwise about the edge as
// it runs from its lower vertex, one goes in through a triangle that runs against it, and out through the next.
void sort_around_edge(const TriangleLinks& links, std::span<std::uint32_t> sides) {
  const auto [low, high] = std::minmax(links.corners[sides[0]], links.corners[TriangleLinks::next(sides[0])]);
  const FaceAxes axes(normalized(links.vertices[high] - links.vertices[low]));
  const auto wing = [&, start = links.vertices[low]](std::uint32_t side) {
    return axes.place(links.vertices[links.corners[TriangleLinks::next(TriangleLinks::next(side))]] - start);
  };
  const Vec2 first = wing(sides[0]);
  const auto key = [&, start = low](std::uint32_t side) {
    // Of two triangles that lie against each other, the way out comes first.
    const double nudge = links.corners[side] == start ? -1e-6 : 1e-6;
    const double angle = maths::atan2(cross(first, wing(side)), dot(first, wing(side))) + nudge;
    return std::pair{angle < -1e-3 ? angle + 2 * kPi : angle, side};
  };
  std::ranges::sort(sides, {}, key);
}

// Pairs each way in with the next way out.
void pair_around_edge(TriangleLinks& links, std::span<std::uint32_t> sides) {
  sort_around_edge(links, sides);
  std::vector<std::uint32_t> open, early;
  for (const std::uint32_t side : sides) {
    if (links.corners[side] > links.corners[TriangleLinks::next(side)]) {
      open.push_back(side);
    } else if (open.empty()) {
      early.push_back(side);
    } else {
      links.twins[links.twins[side] = open.back()] = side;
      open.pop_back();
    }
  }
  for (const std::uint32_t side : early) {
    links.twins[links.twins[side] = open.back()] = side;
    open.pop_back();
  }
}

std::optional<SolidDefect> pair_sides(TriangleLinks& links) {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> order;
  for (std::uint32_t side = 0; side < links.corners.size(); ++side) {
    const auto [low, high] = std::minmax(links.corners[side], links.corners[TriangleLinks::next(side)]);
    order.emplace_back(std::uint64_t{low} << 32 | high, side);
  }
  std::ranges::sort(order);
  links.twins.resize(order.size());
  std::vector<std::uint32_t> sides;
  for (std::size_t at = 0; at < order.size();) {
    const std::uint64_t edge = order[at].first;
    int balance = 0;
    for (sides.clear(); at < order.size() && order[at].first == edge; ++at) {
      sides.push_back(order[at].second);
      balance += links.corners[sides.back()] == edge >> 32 ? 1 : -1;
    }
    if (balance != 0) {
      return SolidDefect{sides.size() == 1 ? "it is open: an edge has only one face"
                         : sides.size() % 2 == 1
                             ? "it is not one closed surface: an odd number of faces meet at an edge"
                             : "a face is the wrong way round",
                         lerp(links.vertices[edge >> 32], links.vertices[static_cast<std::uint32_t>(edge)], 0.5)};
    }
    if (sides.size() == 2) {
      links.twins[links.twins[sides[0]] = sides[1]] = sides[0];
    } else {
      pair_around_edge(links, sides);
    }
  }
  return std::nullopt;
}

void part_fans(TriangleLinks& links) {
  DisjointSets fans(links.corners.size());
  for (std::uint32_t side = 0; side < links.corners.size(); ++side) {
    fans.join(side, TriangleLinks::next(links.twins[side]));
  }
  std::vector<bool> used(links.vertices.size());
  for (std::uint32_t side = 0; side < links.corners.size(); ++side) {
    std::uint32_t& vertex = links.corners[side];
    if (fans.least(side) != side) {
      vertex = links.corners[fans.least(side)];
    } else if (used[vertex]) {
      links.vertices.push_back(links.vertices[vertex]);
      vertex = links.vertices.size() - 1;
    } else {
      used[vertex] = true;
    }
  }
}

bool has_edge_of_no_length(const TriangleLinks& links) {
  for (std::uint32_t side = 0; side < links.corners.size(); ++side) {
    if (links.vertices[links.corners[side]] == links.vertices[links.corners[TriangleLinks::next(side)]]) {
      return true;
    }
  }
  return false;
}

}  // namespace

TriangleLinks::TriangleLinks(const Mesh& mesh) : vertices(mesh.positions) {
  std::vector<std::uint32_t> own(vertices.size());
  std::iota(own.begin(), own.end(), 0);
  take_triangles(*this, mesh, own);
  std::optional<SolidDefect> defect = has_edge_of_no_length(*this) ? SolidDefect{} : pair_sides(*this);
  // No more is welded than is needed, since small details may be meant.
  for (const Metres distance : {0.0, kSolidTolerance / 100, kSolidTolerance}) {
    if (defect) {
      take_triangles(*this, mesh, welded_numbers(vertices, distance));
      defect = pair_sides(*this);
    }
  }
  if (defect) {
    throw Error(defect->text() + "; make the mesh a closed surface whose faces all look outwards");
  }
  part_fans(*this);
}

}  // namespace croft::blocks
