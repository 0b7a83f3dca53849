#include <algorithm>
#include <map>

#include "croft/algorithms/blocks/edit_steps.hpp"
#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/plane_faces.hpp"
#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/core/error.hpp"

namespace croft {
namespace {

class Slicer {
 public:
  Slicer(Solid solid, const SlicePlane& plane)
      : solid_(std::move(solid)), through_(plane.through), normal_(normalized(plane.normal, {})) {
    for (const Vec3 vertex : solid_.vertices) {
      sides_.push_back(int{height_of(vertex) > kSolidTolerance} - int{height_of(vertex) < -kSolidTolerance});
    }
  }

  bool has_side(int side) const { return std::ranges::count(sides_, side) > 0; }

  /// Returns whether any face was crossed.
  bool divide() {
    // The halves of a bent face would not have its shape.
    replace_faces([&](const Face& face) {
      return is_crossed(face) && !is_flat(solid_, face) ? triangles_of(face) : std::vector{face};
    });
    split_edges();
    const bool is_any_crossed = std::ranges::any_of(solid_.faces, [&](const Face& face) { return is_crossed(face); });
    replace_faces([&](const Face& face) { return is_crossed(face) ? parts_of(face) : std::vector{face}; });
    return is_any_crossed;
  }

  /// After `divide`. The cut takes the material of the first face that it crosses.
  void keep(int side) {
    const Vec3 outwards = normal_ * -side;
    std::erase_if(solid_.faces, [&](const Face& face) {
      return reaches(face, -side) || (!reaches(face, side) && dot(area_vector(solid_, face), outwards) < 0);
    });
    const HalfEdges edges(solid_);
    std::vector<Ends> rim;
    std::uint32_t material = 0;
    for (std::uint32_t edge = edges.size(); edge-- > 0;) {
      if (edges.twin(edge) == HalfEdges::kNone) {
        rim.push_back({edges.to(edge), edges.from(edge)});
        material = solid_.faces[edges.face(edge)].material;
      }
    }
    std::ranges::move(blocks::faces_within(solid_, rim, outwards, material), std::back_inserter(solid_.faces));
    drop_unused_vertices(solid_);
  }

  Solid finish() { return std::move(solid_); }

 private:
  using Ends = std::array<std::uint32_t, 2>;

  double height_of(Vec3 place) const { return dot(place - through_, normal_); }

  bool reaches(const Face& face, int side) const {
    const auto is_there = [&](std::uint32_t vertex) { return sides_[vertex] == side; };
    return std::ranges::any_of(face.loops, [&](const auto& loop) { return std::ranges::any_of(loop, is_there); });
  }
  bool is_crossed(const Face& face) const { return reaches(face, 1) && reaches(face, -1); }

  // A face's first part takes its number.
  template <class PartsOf>
  void replace_faces(const PartsOf& parts_of_face) {
    std::vector<Face> added;
    for (Face& face : solid_.faces) {
      std::vector<Face> parts = parts_of_face(face);
      face = std::move(parts.at(0));
      std::move(parts.begin() + 1, parts.end(), std::back_inserter(added));
    }
    std::ranges::move(added, std::back_inserter(solid_.faces));
  }

  std::vector<Face> triangles_of(const Face& face) const {
    std::vector<std::uint32_t> corners;
    fill_face(solid_, face, corners);
    std::vector<Face> triangles;
    for (std::size_t at = 0; at < corners.size(); at += 3) {
      triangles.push_back({{{corners[at], corners[at + 1], corners[at + 2]}}, face.material});
    }
    return triangles;
  }

  // Walks each loop of the cut: over a crossed edge to its twin, and round that face to the next crossed edge.
  std::vector<std::uint32_t> add_crossings(const HalfEdges& edges) {
    std::vector<std::uint32_t> crossings(edges.size(), HalfEdges::kNone);
    const auto is_cut = [&](std::uint32_t edge) { return sides_[edges.from(edge)] * sides_[edges.to(edge)] < 0; };
    for (std::uint32_t first = 0; first < edges.size(); ++first) {
      for (std::uint32_t edge = first; is_cut(edge) && crossings[edge] == HalfEdges::kNone;) {
        const Vec3 from = solid_.vertices[edges.from(edge)], to = solid_.vertices[edges.to(edge)];
        const double share = height_of(from) / (height_of(from) - height_of(to));
        crossings[edge] = blocks::add_vertex(solid_, lerp(from, to, share));
        if (edges.twin(edge) == HalfEdges::kNone) {
          blocks::refuse_edit({"the triangles of two bent faces share an edge", from}, "make one of them flat");
        }
        crossings[edges.twin(edge)] = crossings[edge];
        for (edge = edges.next(edges.twin(edge)); !is_cut(edge);) {
          edge = edges.next(edge);
        }
      }
    }
    sides_.resize(solid_.vertices.size());
    return crossings;
  }

  void split_edges() {
    const HalfEdges edges(solid_);
    const std::vector<std::uint32_t> crossings = add_crossings(edges);
    std::uint32_t edge = 0;
    for (Face& face : solid_.faces) {
      for (auto& loop : face.loops) {
        const std::uint32_t end = edge + loop.size();
        for (loop.clear(); edge < end; ++edge) {
          loop.insert(loop.end(), {edges.from(edge), crossings[edge]});
        }
        std::erase(loop, HalfEdges::kNone);
      }
    }
  }

  // Along the line of the cut, the face begins or ends just in front of it at each edge that leaves it forwards, and
  // likewise behind. A new edge is needed wherever it lies on both sides.
  std::vector<Face> parts_of(const Face& face) const {
    const Vec3 facing = normal_of(solid_, face), along = cross(facing, normal_);
    const Vec3 origin = solid_.vertices[face.loops[0][0]];
    constexpr int kFront = 1, kBack = 2;
    std::vector<Ends> edges;
    std::map<std::pair<double, std::uint32_t>, int> changes;
    for (const auto& loop : face.loops) {
      for (std::size_t at = 0; at < loop.size(); ++at) {
        const Ends ends = edges.emplace_back(Ends{loop[at], loop[(at + 1) % loop.size()]});
        for (const auto& [near, far] : {ends, Ends{ends[1], ends[0]}}) {
          if (sides_[near] == 0 && sides_[far] != 0) {
            changes[{dot(solid_.vertices[near] - origin, along), near}] ^= sides_[far] > 0 ? kFront : kBack;
          }
        }
      }
    }
    int covered = 0;
    std::uint32_t last = 0;
    for (const auto& [place, change] : changes) {
      if (covered == kFront + kBack) {
        edges.insert(edges.end(), {{last, place.second}, {place.second, last}});
      }
      covered ^= change;
      last = place.second;
    }
    return blocks::faces_within(solid_, edges, facing, face.material);
  }

  Solid solid_;
  Vec3 through_, normal_;
  /// For each vertex: 1 in front, -1 behind, 0 on the plane.
  std::vector<int> sides_;
};

}  // namespace

SlicePlane bisector_of(const Solid& solid, std::array<std::uint32_t, 2> edge) {
  blocks::chosen_edge(solid, HalfEdges(solid), edge);
  const Vec3 from = solid.vertices[edge[0]], to = solid.vertices[edge[1]];
  return {lerp(from, to, 0.5), to - from};
}

Solid slice_solid(const Solid& solid, const SlicePlane& plane, SliceKeep keep) {
  Slicer slicer(solid, plane);
  if (!slicer.has_side(1) || !slicer.has_side(-1)) {
    throw Error("the plane does not pass through it; give another, with a normal that is not 0");
  }
  const bool is_divided = slicer.divide();
  if (keep != SliceKeep::both) {
    slicer.keep(keep == SliceKeep::front ? 1 : -1);
  } else if (!is_divided) {
    throw Error("the plane crosses no face, so there is no edge to add; give another");
  }
  return blocks::checked_edit(slicer.finish(), solid, "move the plane a little");
}

}  // namespace croft
