#pragma once

#include <span>
#include <vector>

#include "croft/data/mesh.hpp"

namespace croft {

/// A convex solid, or one triangle, as the separating axis theorem sees it.
class ConvexShape {
 public:
  explicit ConvexShape(std::span<const Triangle> faces);
  /// The map must keep its corners square.
  ConvexShape(const Box& box, const Affine& map);

  /// The widest gap that some direction shows, or minus how far they reach into each other. It stops at one that is
  /// more than `enough`.
  Metres gap_to(const ConvexShape& other, Metres enough) const;

 private:
  /// Each once. A direction stands for its opposite too.
  std::vector<Vec3> corners_, normals_, edges_;
};

}  // namespace croft
