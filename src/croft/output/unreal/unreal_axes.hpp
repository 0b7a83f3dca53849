#pragma once

#include "croft/core/rotation.hpp"

// Unreal is left-handed, with Z up, in centimetres. Its Y runs south.

namespace croft {

constexpr Vec3 to_unreal(Vec3 place) { return Vec3{place.x, -place.y, place.z} * 100 + Vec3{}; }
constexpr Quat to_unreal(Quat turn) { return {0 - turn.x, turn.y, 0 - turn.z, turn.w}; }

}  // namespace croft
