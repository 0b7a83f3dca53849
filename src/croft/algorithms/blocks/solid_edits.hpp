#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "croft/data/solid.hpp"

// Each edit takes a sound solid and returns another. If that would be open, flat, inside out or pass through itself, it
// throws an Error that says where. A vertex that an edit places lies on a whole micrometre, so moves never drift.
// Vertices and faces keep their order, and new ones come last.

namespace croft {

/// Parts of a solid, by their numbers. With none, it stands for all.
struct Selection {
  std::vector<std::uint32_t> vertices;
  /// Each by its two vertices, in either order.
  std::vector<std::array<std::uint32_t, 2>> edges;
  std::vector<std::uint32_t> faces;

  bool empty() const { return vertices.empty() && edges.empty() && faces.empty(); }
};

/// Each once, in order. Throws an Error if the selection names something that is not there.
std::vector<std::uint32_t> vertices_of(const Solid& solid, const Selection& selection);

Vec3 to_micrometres(Vec3 place);

/// Where a move ends. With a `snap`, that is on a grid of that size, along each axis that it moves along.
Vec3 moved_place(Vec3 place, Vec3 by, Metres snap);

/// They move as one. It is the first of the vertices that snaps.
Solid move_parts(const Solid& solid, const Selection& selection, Vec3 by, Metres snap = 0);
/// Moves each face outwards by that much, or inwards if it is negative.
Solid push_faces(const Solid& solid, const Selection& selection, Metres distance, Metres snap = 0);
/// Moves each vertex to the nearest place on the grid.
Solid snap_parts(const Solid& solid, const Selection& selection, Metres grid);
/// About the middle of their bounds; or with no selection, about the origin.
Solid scale_parts(const Solid& solid, const Selection& selection, Vec3 factors);

/// Whether chosen faces that share an edge are edited as one.
enum class FaceGrouping { together, each };

/// Moves the faces outwards, and joins them by new faces to where they were. A negative distance makes a recess.
Solid extrude_faces(const Solid& solid, const Selection& selection, Metres distance,
                    FaceGrouping grouping = FaceGrouping::together);
/// Shrinks the faces, and leaves a rim of new faces of that width around them.
Solid inset_faces(const Solid& solid, const Selection& selection, Metres width,
                  FaceGrouping grouping = FaceGrouping::together);

struct SlicePlane {
  Vec3 through;
  /// Towards its front. Of any length.
  Vec3 normal;
};

/// Square to the edge, through its middle, with its second vertex in front.
SlicePlane bisector_of(const Solid& solid, std::array<std::uint32_t, 2> edge);

enum class SliceKeep { both, front, back };

/// Adds edges wherever the plane crosses a face, in as many loops as it takes. If one side is kept, the cut is closed.
Solid slice_solid(const Solid& solid, const SlicePlane& plane, SliceKeep keep = SliceKeep::both);

/// Those whose faces' normals differ by at least that angle.
Selection sharp_edges(const Solid& solid, double degrees);

/// Cuts off the edges, the edges of the faces, and the vertices, by `width` as measured along the faces beside them. It
/// fills a concave edge likewise. With no selection, it takes every edge that is not flat.
Solid bevel_parts(const Solid& solid, const Selection& selection, Metres width);

/// Makes the vertices one, at their mean. Edges and faces that are left with no size go.
Solid merge_parts(const Solid& solid, const Selection& selection);
/// Merges each of the vertices into the first that is within that distance.
Solid merge_nearby(const Solid& solid, const Selection& selection, Metres distance);

}  // namespace croft
