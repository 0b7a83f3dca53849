#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "croft/core/vectors.hpp"

namespace croft {

/// `fill_face` in two dimensions. The first loop runs counter-clockwise, as the triangles will, and the others are its
/// holes. Corners are numbered through all the loops; where those touch, the first number of the place is used.
std::vector<std::array<std::size_t, 3>> fill_loops(std::span<const std::vector<Vec2>> loops);

}  // namespace croft
