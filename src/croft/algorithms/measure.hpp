#pragma once

#include "croft/core/vectors.hpp"

namespace croft {

/// Whether heights count.
enum class Measure { in_space, in_plan };

constexpr Vec3 measured(Vec3 place, Measure measure) {
  return {place.x, place.y, measure == Measure::in_plan ? 0 : place.z};
}

}  // namespace croft
