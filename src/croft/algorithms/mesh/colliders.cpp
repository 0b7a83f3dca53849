#include "croft/algorithms/mesh/colliders.hpp"

#include "croft/algorithms/mesh/convex_hull.hpp"
#include "croft/algorithms/mesh/mesh_builder.hpp"
#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

// A ball at each end.
std::vector<Vec3> places_on(const Capsule& capsule) {
  constexpr int kAround = 16;
  constexpr double kStep = 360.0 / kAround;
  std::vector<Vec3> places;
  for (int ring = -kAround / 4; ring <= kAround / 4; ++ring) {
    const maths::SinCos up = maths::sin_cos_degrees(ring * kStep);
    for (int step = 0; step < kAround; ++step) {
      const maths::SinCos round = maths::sin_cos_degrees(step * kStep);
      const Vec3 offset = Vec3{round.cos * up.cos, round.sin * up.cos, up.sin} * capsule.radius;
      places.insert(places.end(), {capsule.from + offset, capsule.to + offset});
    }
  }
  return places;
}

}  // namespace

Mesh hull_mesh(std::span<const Vec3> places) {
  MeshBuilder builder({Material{}});
  for (const auto& [a, b, c] : convex_hull(places)) {
    builder.add_polygon(std::array{Corner{a}, Corner{b}, Corner{c}});
  }
  return builder.finish();
}

Capsule capsule_in(const Box& bounds) {
  const Vec3 half = bounds.size() * 0.5;
  Vec3 axis{0, 0, 1};
  if (std::max(half.x, half.y) > half.z) {
    axis = half.x >= half.y ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
  }
  const Vec3 across = half - half * axis;
  const Metres radius = std::max({across.x, across.y, across.z});
  const Vec3 arm = axis * (dot(half, axis) - radius);
  return {bounds.center() - arm, bounds.center() + arm, radius};
}

Mesh collider_mesh(const Asset& asset) {
  switch (asset.model.parts.empty() ? Collider::none : asset.collider) {
    case Collider::box:
      return transformed(box_mesh(asset.bounds.size(), {}), {.shift = asset.bounds.center()});
    case Collider::capsule:
      return hull_mesh(places_on(capsule_in(asset.bounds)));
    case Collider::convex:
      return hull_mesh(mesh_of(asset.model).positions);
    case Collider::mesh:
      return mesh_of(asset.model);
    case Collider::none:
      break;
  }
  return {};
}

Metres collider_radius(const Asset& asset) {
  Metres radius = radius_of(asset.bounds);
  if (asset.collider == Collider::capsule) {
    const Capsule capsule = capsule_in(asset.bounds);
    radius = std::max(radius, std::max(length(capsule.from), length(capsule.to)) + capsule.radius);
  }
  // A flat hull is thickened a little.
  return radius * (1 + 1e-4);
}

}  // namespace croft
