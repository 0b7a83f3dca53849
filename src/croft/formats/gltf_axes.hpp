#pragma once

#include "croft/core/rotation.hpp"

// glTF is right-handed like Croft, but with Y up.

namespace croft {

constexpr Vec3 to_gltf(Vec3 v) { return {v.x, v.z, -v.y}; }
constexpr Quat to_gltf(Quat q) { return {q.x, q.z, -q.y, q.w}; }
constexpr Vec3 scale_to_gltf(Vec3 scale) { return {scale.x, scale.z, scale.y}; }

constexpr Vec3 from_gltf(Vec3 v) { return {v.x, -v.z, v.y}; }
constexpr Affine from_gltf(const Affine& map) {
  return {from_gltf(map.x), -from_gltf(map.z), from_gltf(map.y), from_gltf(map.shift)};
}

/// From 16 numbers, column by column.
constexpr Affine from_gltf_matrix(const double* m) {
  return from_gltf(Affine{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}});
}

}  // namespace croft
