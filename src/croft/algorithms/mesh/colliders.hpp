#pragma once

#include <array>
#include <span>
#include <string_view>

#include "croft/data/mesh.hpp"

namespace croft {

/// In the order of `Collider`.
inline constexpr std::array<std::string_view, 5> kColliderNames{"none", "box", "capsule", "convex", "mesh"};

/// All within `radius` of a segment.
struct Capsule {
  Vec3 from, to;
  Metres radius = 0;
};

/// The convex hull of some places, closed and with one plain material.
Mesh hull_mesh(std::span<const Vec3> places);

/// Along the longest side of the bounds, upright on a tie, and as wide as the wider of the other two.
Capsule capsule_in(const Box& bounds);

/// An asset's collider, in its own axes. It is empty for `none`, and closed for all but `mesh`, which is the model with
/// its materials. A capsule's vertices lie on the true one.
Mesh collider_mesh(const Asset& asset);

/// From the asset's origin to beyond the furthest place of its collider and its model.
Metres collider_radius(const Asset& asset);

}  // namespace croft
