#include <algorithm>
#include <functional>

#include "croft/algorithms/blocks/edit_steps.hpp"
#include "croft/core/error.hpp"

// Extruding and insetting both part faces from the rest, move them, and bridge the gap.

namespace croft {
namespace {

class FaceParting {
 public:
  /// The half-edges that leave one vertex, in chosen faces that are parted as one, counter-clockwise.
  using Wedge = std::vector<std::uint32_t>;

  FaceParting(const Solid& solid, const Selection& selection, FaceGrouping grouping)
      : edges(solid),
        normals(blocks::face_normals(solid)),
        solid_(solid),
        chosen_(blocks::chosen_faces(solid, selection)),
        grouping_(grouping) {}

  bool is_border(std::uint32_t edge) const {
    return chosen_[edges.face(edge)] && (grouping_ == FaceGrouping::each || !chosen_[edges.face(edges.twin(edge))]);
  }

  /// A wedge that starts at a border gets a vertex of its own; one that goes right round takes the old one along.
  Solid parted(const std::function<Vec3(const Wedge&)>& move_of) {
    Solid edited = solid_;
    corners.assign(edges.size(), HalfEdges::kNone);
    for (const bool at_border : {true, false}) {
      for (std::uint32_t first = 0; first < edges.size(); ++first) {
        if (chosen_[edges.face(first)] && corners[first] == HalfEdges::kNone && is_border(first) == at_border) {
          const Wedge wedge = wedge_from(first);
          const Vec3 place = moved_place(solid_.vertices[edges.from(first)], move_of(wedge), 0);
          const std::uint32_t vertex = at_border ? blocks::add_vertex(edited, place) : edges.from(first);
          edited.vertices[vertex] = place;
          std::ranges::for_each(wedge, [&](std::uint32_t edge) { corners[edge] = vertex; });
        }
      }
    }
    std::uint32_t edge = 0;
    for_each_corner(edited, [&](std::uint32_t& corner) {
      corner = corners[edge] != HalfEdges::kNone ? corners[edge] : corner;
      ++edge;
    });
    for (edge = 0; edge < edges.size(); ++edge) {
      if (is_border(edge)) {
        edited.faces.push_back({{{edges.from(edge), edges.to(edge), corners[edges.next(edge)], corners[edge]}},
                                solid_.faces[edges.face(edge)].material});
      }
    }
    return edited;
  }

  HalfEdges edges;
  std::vector<Vec3> normals;
  /// For each half-edge of a chosen face, the vertex that it leaves once parted.
  std::vector<std::uint32_t> corners;

 private:
  Wedge wedge_from(std::uint32_t first) const {
    Wedge wedge{first};
    while (!is_border(edges.previous(wedge.back())) && edges.turned(wedge.back()) != first) {
      wedge.push_back(edges.turned(wedge.back()));
    }
    return wedge;
  }

  const Solid& solid_;
  std::vector<bool> chosen_;
  FaceGrouping grouping_;
};

}  // namespace

Solid extrude_faces(const Solid& solid, const Selection& selection, Metres distance, FaceGrouping grouping) {
  FaceParting parting(solid, selection, grouping);
  Solid edited = parting.parted([&](const FaceParting::Wedge& wedge) {
    std::vector<blocks::Demand> demands;
    for (const std::uint32_t edge : wedge) {
      demands.push_back({parting.normals[parting.edges.face(edge)], distance});
    }
    return blocks::move_meeting(demands);
  });
  return blocks::checked_edit(std::move(edited), solid, "give another distance, inset the faces first, or push them");
}

Solid inset_faces(const Solid& solid, const Selection& selection, Metres width, FaceGrouping grouping) {
  FaceParting parting(solid, selection, grouping);
  const HalfEdges& edges = parting.edges;
  Solid edited = parting.parted([&](const FaceParting::Wedge& wedge) {
    if (!parting.is_border(wedge[0])) {
      return Vec3{};
    }
    std::vector<blocks::Demand> demands;
    for (const std::uint32_t edge : {wedge[0], edges.previous(wedge.back())}) {
      demands.push_back({blocks::way_inwards(solid, edges, edge, parting.normals[edges.face(edge)]), width});
    }
    for (const std::uint32_t edge : wedge) {
      demands.push_back({parting.normals[edges.face(edge)], 0});
    }
    return blocks::move_meeting(demands);
  });
  if (edited.faces.size() == solid.faces.size()) {
    throw Error("those faces together have no border; choose fewer, or inset each by itself");
  }
  for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
    if (parting.corners[edge] != HalfEdges::kNone) {
      blocks::check_edge_survives(edited, {edges.from(edge), edges.to(edge)},
                                  {parting.corners[edge], parting.corners[edges.next(edge)]});
    }
  }
  return blocks::checked_edit(std::move(edited), solid, "give a smaller width, of more than 0");
}

}  // namespace croft
