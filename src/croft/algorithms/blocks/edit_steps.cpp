#include "croft/algorithms/blocks/edit_steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/core/error.hpp"
#include "croft/core/region.hpp"

namespace croft {
namespace {

void check_part_exists(std::uint32_t number, std::size_t count, std::string_view noun) {
  if (number >= count) {
    throw Error(fmt::format("there is no {} {}; there are {}, numbered from 0", noun, number, count));
  }
}

// Its length, and its middle.
std::pair<Metres, Vec3> shortest_edge(const Solid& solid) {
  std::pair<Metres, Vec3> shortest{kInfinity, {}};
  for (const Face& face : solid.faces) {
    for (const auto& loop : face.loops) {
      for (std::size_t at = 0; at < loop.size(); ++at) {
        const Vec3 from = solid.vertices[loop[at]], to = solid.vertices[loop[(at + 1) % loop.size()]];
        shortest = length(to - from) < shortest.first ? std::pair{length(to - from), lerp(from, to, 0.5)} : shortest;
      }
    }
  }
  return shortest;
}

}  // namespace

Vec3 to_micrometres(Vec3 place) {
  const auto rounded = [](double metres) { return std::round(metres * 1e6) / 1e6 + 0.0; };
  return {rounded(place.x), rounded(place.y), rounded(place.z)};
}

std::vector<std::uint32_t> vertices_of(const Solid& solid, const Selection& selection) {
  std::vector<std::uint32_t> vertices = selection.vertices;
  if (selection.empty()) {
    vertices.resize(solid.vertices.size());
    std::iota(vertices.begin(), vertices.end(), 0);
  }
  std::ranges::for_each(vertices, [&](auto vertex) { check_part_exists(vertex, solid.vertices.size(), "vertex"); });
  if (!selection.edges.empty()) {
    const HalfEdges edges(solid);
    for (const auto& ends : selection.edges) {
      blocks::chosen_edge(solid, edges, ends);
      vertices.insert(vertices.end(), ends.begin(), ends.end());
    }
  }
  for (const std::uint32_t face : selection.faces) {
    check_part_exists(face, solid.faces.size(), "face");
    for (const auto& loop : solid.faces[face].loops) {
      vertices.insert(vertices.end(), loop.begin(), loop.end());
    }
  }
  std::ranges::sort(vertices);
  vertices.erase(std::ranges::unique(vertices).begin(), vertices.end());
  return vertices;
}

namespace blocks {

void refuse_edit(const SolidDefect& defect, std::string_view remedy) {
  throw Error(fmt::format("that would break the solid: {}; {}", defect.text(), remedy));
}

Solid checked_edit(Solid edited, const Solid& before, std::string_view remedy) {
  if (edited.faces.empty()) {
    refuse_edit({"nothing is left", bounds_of(before).center()}, remedy);
  }
  for (const Vec3 vertex : edited.vertices) {
    if (!std::ranges::all_of(std::array{vertex.x, vertex.y, vertex.z},
                             [](double at) { return std::abs(at) <= kWorldLimit; })) {
      refuse_edit({"a vertex is beyond the limits of a world", vertex}, remedy);
    }
  }
  std::optional<SolidDefect> defect = find_defect(edited);
  if (!defect) {
    defect = find_crossing(edited, FaceContact::refused);
    defect = defect && find_crossing(before, FaceContact::refused) ? find_crossing(edited) : defect;
  }
  if (defect) {
    refuse_edit(*defect, remedy);
  }
  if (const auto [size, place] = shortest_edge(edited);
      size < kSolidTolerance && shortest_edge(before).first >= kSolidTolerance) {
    refuse_edit({"an edge is shorter than 0.1 mm", place}, remedy);
  }
  return edited;
}

void check_edge_survives(const Solid& edited, std::array<std::uint32_t, 2> was, std::array<std::uint32_t, 2> now) {
  const Vec3 from = edited.vertices[was[0]], to = edited.vertices[was[1]];
  if (was != now && dot(edited.vertices[now[1]] - edited.vertices[now[0]], normalized(to - from)) < kSolidTolerance) {
    refuse_edit({fmt::format("the edge from vertex {} to {} is too short", was[0], was[1]), lerp(from, to, 0.5)},
                "give a smaller width");
  }
}

std::vector<bool> chosen_faces(const Solid& solid, const Selection& selection) {
  if (!selection.vertices.empty() || !selection.edges.empty()) {
    throw Error("this is done to faces; choose no vertices or edges");
  }
  std::vector<bool> chosen(solid.faces.size(), selection.empty());
  for (const std::uint32_t face : selection.faces) {
    check_part_exists(face, solid.faces.size(), "face");
    chosen[face] = true;
  }
  return chosen;
}

std::uint32_t chosen_edge(const Solid& solid, const HalfEdges& edges, std::array<std::uint32_t, 2> ends) {
  std::ranges::for_each(ends, [&](auto vertex) { check_part_exists(vertex, solid.vertices.size(), "vertex"); });
  const std::uint32_t edge = edges.between(ends[0], ends[1]);
  if (edge == HalfEdges::kNone) {
    throw Error(fmt::format("no edge joins vertices {} and {}; name two that follow each other round a face", ends[0],
                            ends[1]));
  }
  return edge;
}

std::uint32_t add_vertex(Solid& solid, Vec3 place) {
  solid.vertices.push_back(to_micrometres(place));
  return solid.vertices.size() - 1;
}

std::vector<Vec3> face_normals(const Solid& solid) {
  std::vector<Vec3> normals(solid.faces.size());
  std::ranges::transform(solid.faces, normals.begin(), [&](const Face& face) { return normal_of(solid, face); });
  return normals;
}

Vec3 way_inwards(const Solid& solid, const HalfEdges& edges, std::uint32_t edge, Vec3 normal) {
  return normalized(cross(normal, solid.vertices[edges.to(edge)] - solid.vertices[edges.from(edge)]));
}

// Least squares by conjugate gradients, which from a start of 0 never moves where nothing is demanded.
Vec3 move_meeting(std::span<const Demand> demands) {
  Vec3 move, lacking;
  std::ranges::for_each(demands, [&](const Demand& demand) { lacking = lacking + demand.way * demand.distance; });
  const double enough = 1e-16 * dot(lacking, lacking);
  Vec3 heading = lacking;
  for (int round = 0; round < 3 && dot(lacking, lacking) > enough; ++round) {
    Vec3 effect;
    std::ranges::for_each(demands,
                          [&](const Demand& demand) { effect = effect + demand.way * dot(demand.way, heading); });
    // Ways that differ by rounding alone would send it far off.
    if (dot(heading, effect) < 1e-7 * dot(heading, heading)) {
      break;
    }
    const double before = dot(lacking, lacking), step = before / dot(heading, effect);
    move = move + heading * step;
    lacking = lacking - effect * step;
    heading = lacking + heading * (dot(lacking, lacking) / before);
  }
  return move;
}

}  // namespace blocks
}  // namespace croft
