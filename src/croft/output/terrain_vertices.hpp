#pragma once

#include "croft/core/lattice.hpp"

namespace croft {

/// The corners of the squares that overlap the region: the samples out to those on or beyond each of its edges.
inline Window terrain_vertices(const Region& region, Metres spacing) {
  const Window squares = Window::squares(region, spacing);
  return {spacing, squares.west, squares.south, squares.east + 1, squares.north + 1};
}

}  // namespace croft
