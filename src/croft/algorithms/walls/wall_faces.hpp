#pragma once

#include "croft/algorithms/walls/openings.hpp"

namespace croft {

/// One side of a wall on one storey, from a corner or an opening to the next.
struct WallFace {
  /// Along its foot, with the wall on the left. It has several segments where the wall bends smoothly.
  std::vector<Vec3> line;
  Metres height = 0;
  /// What it looks into; null for the outside.
  const Room* room = nullptr;
  /// The door or window that takes up its whole length, if any.
  const Opening* opening = nullptr;
};

/// Of the openings, those of other storeys are passed over.
std::vector<WallFace> faces_of_walls(const Storey& storey, std::span<const Opening> openings);

}  // namespace croft
