#include "croft/algorithms/blocks/solid_defects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/algorithms/blocks/half_edges.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"

namespace croft {
namespace {

std::optional<SolidDefect> find_list_defect(const Solid& solid) {
  for (std::size_t vertex = 0; vertex < solid.vertices.size(); ++vertex) {
    if (const Vec3 place = solid.vertices[vertex]; !std::isfinite(place.x + place.y + place.z)) {
      return SolidDefect{fmt::format("vertex {} is not finite", vertex)};
    }
  }
  const auto exists = [&](std::uint32_t vertex) { return vertex < solid.vertices.size(); };
  for (std::size_t index = 0; index < solid.faces.size(); ++index) {
    const Face& face = solid.faces[index];
    const bool has_start = !face.loops.empty() && !face.loops[0].empty() && exists(face.loops[0][0]);
    const auto defect = [&](std::string_view what) {
      return SolidDefect{fmt::format("face {} {}", index, what), has_start ? solid.vertices[face.loops[0][0]] : Vec3{},
                         index};
    };
    if (face.loops.empty() || std::ranges::any_of(face.loops, [](const auto& loop) { return loop.size() < 3; })) {
      return defect("has a loop of fewer than 3 vertices");
    }
    if (!std::ranges::all_of(face.loops, [&](const auto& loop) { return std::ranges::all_of(loop, exists); })) {
      return defect("names a vertex that is not there");
    }
    if (face.material >= std::max<std::size_t>(solid.materials.size(), 1)) {
      return defect("names a material that is not there");
    }
  }
  return std::nullopt;
}

std::optional<SolidDefect> find_edge_defect(const Solid& solid) {
  const HalfEdges edges(solid);
  for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
    const std::uint32_t from = edges.from(edge), to = edges.to(edge);
    const auto defect = [&](std::string_view opening, std::string_view what) {
      return SolidDefect{fmt::format("{}the edge from vertex {} to {} {}", opening, from, to, what),
                         lerp(solid.vertices[from], solid.vertices[to], 0.5), edges.face(edge)};
    };
    if (solid.vertices[from] == solid.vertices[to]) {
      return defect("", "has no length");
    }
    if (edges.twin(edge) != HalfEdges::kNone) {
      continue;
    }
    if (edges.between(to, from) != HalfEdges::kNone) {
      return defect("", "has more than two faces");
    }
    const auto alike =
        std::ranges::count(edges.leaving(from), to, [&](std::uint32_t other) { return edges.to(other); });
    return alike > 1 ? defect("a face is the wrong way round: ", "is run along twice the same way")
                     : defect("it is open: ", "has only one face");
  }
  for (std::uint32_t vertex = 0; vertex < solid.vertices.size(); ++vertex) {
    if (edges.leaving(vertex).empty()) {
      return SolidDefect{fmt::format("vertex {} is on no face", vertex), solid.vertices[vertex]};
    }
  }
  return std::nullopt;
}

std::optional<SolidDefect> find_face_defect(const Solid& solid) {
  constexpr double kLeastArea = 1e-14;
  for (std::size_t index = 0; index < solid.faces.size(); ++index) {
    const Face& face = solid.faces[index];
    const Vec3 area = area_vector(solid, face);
    if (length(area) < kLeastArea) {
      return SolidDefect{fmt::format("face {} has no area", index), middle_of(solid, face), index};
    }
    for (std::size_t loop = 1; loop < face.loops.size(); ++loop) {
      if (const Face hole{{face.loops[loop]}}; dot(area_vector(solid, hole), area) >= 0) {
        return SolidDefect{fmt::format("a hole in face {} runs the wrong way", index), middle_of(solid, hole), index};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::string SolidDefect::text() const {
  const auto shown = [](double metres) { return std::round(metres * 1e4) / 1e4 + 0.0; };
  return fmt::format("{}, at ({}, {}, {})", what, shown(place.x), shown(place.y), shown(place.z));
}

std::optional<SolidDefect> find_defect(const Solid& solid) {
  for (const auto find : {find_list_defect, find_edge_defect, find_face_defect}) {
    if (std::optional<SolidDefect> defect = find(solid)) {
      return defect;
    }
  }
  constexpr double kLeastVolume = 1e-18;
  if (const double volume = volume_of(solid); volume < kLeastVolume && !solid.faces.empty()) {
    return SolidDefect{volume > -kLeastVolume ? "it has no volume" : "it is inside out", bounds_of(solid).center()};
  }
  return std::nullopt;
}

}  // namespace croft
