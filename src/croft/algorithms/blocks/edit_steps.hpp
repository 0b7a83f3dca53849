#pragma once

#include <span>
#include <string_view>

#include "croft/algorithms/blocks/half_edges.hpp"
#include "croft/algorithms/blocks/solid_defects.hpp"
#include "croft/algorithms/blocks/solid_edits.hpp"

// What the edits have in common.

namespace croft::blocks {

[[noreturn]] void refuse_edit(const SolidDefect& defect, std::string_view remedy);

/// Returns `edited` if it is sound, and else refuses it. It may have faces that lie against each other, or edges
/// too short to tell their ends apart, only if it had such before.
Solid checked_edit(Solid edited, const Solid& before, std::string_view remedy);

/// Refuses an edit that takes the ends of an edge to each other, or past.
void check_edge_survives(const Solid& edited, std::array<std::uint32_t, 2> was, std::array<std::uint32_t, 2> now);

/// Whether each face is chosen. Throws an Error if the selection holds anything but faces that are there.
std::vector<bool> chosen_faces(const Solid& solid, const Selection& selection);

/// The half-edge from the first vertex to the second. Throws an Error if there is none.
std::uint32_t chosen_edge(const Solid& solid, const HalfEdges& edges, std::array<std::uint32_t, 2> ends);

/// Adds a vertex on the nearest micrometre, and returns its number.
std::uint32_t add_vertex(Solid& solid, Vec3 place);

std::vector<Vec3> face_normals(const Solid& solid);

/// Along a half-edge's face, square to the edge and away from it. Of length 1.
Vec3 way_inwards(const Solid& solid, const HalfEdges& edges, std::uint32_t edge, Vec3 normal);

/// That a move goes so far along a way of length 1.
struct Demand {
  Vec3 way;
  Metres distance = 0;
};

/// The shortest move that meets the demands, or that comes nearest if they disagree.
Vec3 move_meeting(std::span<const Demand> demands);

}  // namespace croft::blocks
