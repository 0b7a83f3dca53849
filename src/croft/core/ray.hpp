#pragma once

#include "croft/core/vectors.hpp"

namespace croft {

/// A half-line. Distances along it count in lengths of `direction`, so they survive a change of scale.
struct Ray {
  Vec3 origin;
  Vec3 direction;

  constexpr Vec3 at(double distance) const { return origin + direction * distance; }

  /// 1 / direction, axis by axis: huge where that would be infinite, so that no product with it is NaN.
  Vec3 slowness() const {
    const auto invert = [](double part) { return std::fabs(part) > 1e-20 ? 1 / part : 1e20; };
    return {invert(direction.x), invert(direction.y), invert(direction.z)};
  }
};

}  // namespace croft
