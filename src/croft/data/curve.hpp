#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "croft/data/shapes.hpp"

namespace croft {

struct PathVertex {
  Vec3 position;
  /// From the middle to each edge, looking along the path.
  Metres left_width = 0, right_width = 0;
  /// In degrees, about the direction of travel. A positive roll raises the left edge.
  double roll = 0;
  /// The persistent id of a control point, distinct within its curve; 0 for a vertex between two.
  std::uint64_t control = 0;
  /// Whether the path truly bends here. If not, this is one of the many small bends that stand for a smooth one.
  bool corner = true;
};

/// A line of short straight segments. Smooth and draped curves are made into these at once, so that all later nodes
/// need only one kind of geometry. A *span* runs from one control point to the next, and depends on no other span.
///
/// It has at least two vertices, and none repeats the one before it. Its first is a control point, as is the last of an
/// open path. A closed path does not repeat its first vertex.
struct Path {
  std::vector<PathVertex> vertices;
  bool closed = false;
  /// A row for each vertex.
  Attributes attributes;

  std::size_t segment_count() const { return vertices.size() - (closed ? 0 : 1); }
  /// The vertex at which a segment ends.
  std::size_t after(std::size_t segment) const { return segment + 1 < vertices.size() ? segment + 1 : 0; }
};

/// An open path, or a closed one that bounds an area.
struct Curve {
  /// After the first, which must then be closed, come the closed outlines of its holes. Either way round will do.
  std::vector<Path> paths;

  bool closed() const { return paths[0].closed; }
};

Box bounds_of(const Curve& curve);
/// The middle of its bounds in plan. A curve that is output belongs whole to the cell that holds this place.
Vec2 home_of(const Curve& curve);

/// Of all its geometry and attributes.
std::uint64_t content_hash(const Curve& curve);

/// The first thing above that does not hold, or a number that is not finite.
std::optional<std::string> find_defect(const Curve& curve);

}  // namespace croft
