#pragma once

#include "croft/core/ray.hpp"
#include "croft/data/mesh.hpp"

// All of these work relative to the place asked about, so they are as good 10,000 km out as at the origin.

namespace croft {

/// A ray in a frame where it runs along an axis. Two triangles compute the same number for an edge that they share, so
/// it cannot pass between them (Woop, Benthin and Wald 2013, "Watertight Ray/Triangle Intersection").
class ShearedRay {
 public:
  explicit ShearedRay(const Ray& ray);

  /// To either side of the triangle, edges included. Infinite for a miss, and for a ray along its plane.
  double distance_to(const Triangle& triangle) const;

 private:
  /// With the ray's longest axis last.
  Vec3 permuted(Vec3 v) const;

  Vec3 origin_;
  int axis_ = 2;
  Vec3 shear_;
};

/// On the segment between the two, which may have no length.
Vec3 nearest_to_origin(Vec3 a, Vec3 b);

/// From the place to the nearest place on the triangle, which may have no area.
Vec3 offset_to(const Triangle& triangle, Vec3 place);

/// 1 if the triangle is straight above the place and faces up, -1 if it faces down, and else 0. The place counts as a
/// hair to the east and a lesser one to the north, so it is under just one of the triangles at an edge or a vertex.
int crossing_above(const Triangle& triangle, Vec3 place);

}  // namespace croft
