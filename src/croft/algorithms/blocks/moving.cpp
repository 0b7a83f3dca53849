#include <algorithm>
#include <cmath>

#include "croft/algorithms/blocks/edit_steps.hpp"
#include "croft/core/error.hpp"

namespace croft {
namespace {

constexpr std::string_view kMoveRemedy = "move it less far, or merge the vertices that meet";

double on_grid(double metres, Metres grid) { return std::round(metres / grid) * grid; }

}  // namespace

Vec3 moved_place(Vec3 place, Vec3 by, Metres snap) {
  by = to_micrometres(by);
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    if (snap > 0 && by.*axis != 0) {
      // Measured from the grid line, so that a move of half a step and its opposite cancel.
      const double line = on_grid(place.*axis, snap), off_line = to_micrometres({place.*axis - line}).x;
      place.*axis = line + on_grid(off_line + by.*axis, snap);
    } else {
      place.*axis += by.*axis;
    }
  }
  return to_micrometres(place);
}

Solid move_parts(const Solid& solid, const Selection& selection, Vec3 by, Metres snap) {
  const std::vector<std::uint32_t> vertices = vertices_of(solid, selection);
  Solid edited = solid;
  for (const std::uint32_t vertex : vertices) {
    const Vec3 first = solid.vertices[vertices[0]];
    edited.vertices[vertex] = moved_place(solid.vertices[vertex], moved_place(first, by, snap) - first, 0);
  }
  return blocks::checked_edit(std::move(edited), solid, kMoveRemedy);
}

Solid push_faces(const Solid& solid, const Selection& selection, Metres distance, Metres snap) {
  const std::vector<bool> chosen = blocks::chosen_faces(solid, selection);
  const std::vector<Vec3> normals = blocks::face_normals(solid);
  if (selection.faces.size() == 1) {
    return move_parts(solid, selection, normals[selection.faces[0]] * distance, snap);
  }
  const HalfEdges edges(solid);
  Solid edited = solid;
  for (const std::uint32_t vertex : vertices_of(solid, selection)) {
    std::vector<blocks::Demand> demands;
    for (const std::uint32_t edge : edges.leaving(vertex)) {
      if (chosen[edges.face(edge)]) {
        demands.push_back({normals[edges.face(edge)], distance});
      }
    }
    edited.vertices[vertex] = moved_place(solid.vertices[vertex], blocks::move_meeting(demands), snap);
  }
  return blocks::checked_edit(std::move(edited), solid, kMoveRemedy);
}

Solid snap_parts(const Solid& solid, const Selection& selection, Metres grid) {
  if (!(grid > 0)) {
    throw Error("the grid must be more than 0; give its size in metres");
  }
  Solid edited = solid;
  for (const std::uint32_t vertex : vertices_of(solid, selection)) {
    Vec3& place = edited.vertices[vertex];
    place = to_micrometres({on_grid(place.x, grid), on_grid(place.y, grid), on_grid(place.z, grid)});
  }
  return blocks::checked_edit(std::move(edited), solid, "use a finer grid, or merge the vertices that meet");
}

Solid scale_parts(const Solid& solid, const Selection& selection, Vec3 factors) {
  const std::vector<std::uint32_t> vertices = vertices_of(solid, selection);
  Box box;
  std::ranges::for_each(vertices, [&](std::uint32_t vertex) { box.include(solid.vertices[vertex]); });
  const Vec3 center = selection.empty() ? Vec3{} : box.center();
  Solid edited = solid;
  for (const std::uint32_t vertex : vertices) {
    edited.vertices[vertex] = to_micrometres(center + (solid.vertices[vertex] - center) * factors);
  }
  return blocks::checked_edit(std::move(edited), solid, "give factors nearer to 1");
}

}  // namespace croft
