#pragma once

#include "croft/algorithms/curves/clipping.hpp"
#include "croft/algorithms/walls/wall_plan.hpp"

namespace croft {

/// A convex shape with upright sides.
struct WallPiece {
  Loop outline;
  /// At each corner.
  std::vector<Range> heights;
};

/// Pieces whose union is the walls, with square ends and mitred corners. A mitre that would be over 4 times as long as
/// the wall is thick is cut off. Where walls of several heights meet, each height has the mitre of those that reach it.
std::vector<WallPiece> pieces_of_walls(std::span<const Wall> walls);

/// What the walls cover in plan, mitred as if they were all as high.
std::vector<Polygon> footprint_of_walls(std::vector<Wall> walls);

}  // namespace croft
