#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "croft/algorithms/booleans/booleans.hpp"
#include "croft/algorithms/booleans/planes.hpp"
#include "croft/core/signature.hpp"

namespace croft::booleans {

/// All the faces of one solid that are flush with each other, whichever way they face. They need not touch: two planes
/// of one solid that nearly agreed would leave a skin between them.
struct Facet {
  /// Of its largest face.
  Plane plane;
  Vec3 normal;
  double area = 0;
  /// With a margin, so that those of flush facets touch.
  Box box;
  std::vector<std::uint32_t> faces;
  /// Whether all its faces have one material and face one way.
  bool uniform = true;
};

/// A solid that has been checked, with its faces sorted into planes.
struct Operand {
  /// Its faces are flat, and it has a material.
  std::shared_ptr<const Solid> solid;
  std::vector<Facet> facets;
  /// Holds it however its planes are snapped.
  Box box;
  /// Whether it is just what lies behind a few uniform facets.
  bool simple = false;

  /// Throws an Error that names the step, and the place of the defect.
  explicit Operand(const BooleanStep& step);

  /// Whether every vertex of the facet is within `kFlushDistance` of the plane.
  bool is_flush(const Facet& facet, const Ruler& plane) const;
  /// Whether no vertex is further than `slack` in front of the plane.
  bool is_behind(const Plane& plane, Metres slack) const;
};

/// Tells materials and solids apart by all that they hold. It reads each texture once, so they must outlive it.
class ContentKeys {
 public:
  std::uint64_t of(const Material& material);
  Signature of(const Solid& solid);

 private:
  std::map<const Texture*, std::uint64_t> textures_;
};

}  // namespace croft::booleans
