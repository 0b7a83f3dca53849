#pragma once

#include <cstdint>
#include <vector>

#include "croft/algorithms/curves/clipping.hpp"

namespace croft {

/// Pixels that are set or not, in rows from the south-west. Pixel (i, j) is the square from (i, j) to (i + 1, j + 1).
struct PixelMask {
  int width = 0, height = 0;
  std::vector<std::uint8_t> pixels;

  bool at(int i, int j) const {
    return i >= 0 && j >= 0 && i < width && j < height && pixels[std::size_t{1} * j * width + i] != 0;
  }
};

/// Keeps only the pixels that lie in a set square of that side.
void drop_thin_lines(PixelMask& mask, int side);

/// Along the pixels' edges, counter-clockwise round what is set, with a vertex only at each turn.
std::vector<Loop> pixel_outlines(const PixelMask& mask);

/// Without the vertices that lie within `tolerance` of a line between others, by Douglas and Peucker (1973).
Loop straightened(const Loop& loop, double tolerance);

}  // namespace croft
