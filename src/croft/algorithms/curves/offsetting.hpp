#pragma once

#include <optional>

#include "croft/data/curve.hpp"

namespace croft {

struct SideOffset {
  /// 1 for the left, looking along the path, and -1 for the right.
  double side = 1;
  /// In plan. A negative one goes to the other side.
  Metres distance = 0;
  Metres up = 0;
  /// Starts from the path's edge on that side, as its width and roll place it. The result then has no width.
  bool from_edge = false;
};

/// The path that runs beside another, with the same control points where they survive. Corners are mitred, and cut off
/// where the mitre would be over 4 times the distance. The loop that forms inside a bend tighter than the distance is
/// cut out; parts of the path that are far apart along it are not compared. Gives nothing if nothing is left.
std::optional<Path> offset_path(const Path& path, const SideOffset& offset);

/// The side of a closed path on which the area of its curve lies: 1 for the left, -1 for the right.
double inner_side(const Curve& curve, std::size_t path);

}  // namespace croft
