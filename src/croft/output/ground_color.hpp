#pragma once

#include <array>

#include "croft/core/vectors.hpp"

namespace croft {

/// The linear colour of terrain that has no materials of its own: grass on gentle ground, then earth, then rock, in
/// patches large and small. It depends on the place and the unit normal alone, so neighbouring cells agree.
std::array<float, 3> ground_color(Vec3 position, Vec3 normal);

}  // namespace croft
