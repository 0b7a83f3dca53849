#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "croft/core/vectors.hpp"

namespace croft {

struct Circle {
  Vec2 center;
  Metres radius = 0;
};

/// The smallest that holds all the places, by Welzl's method (1991). With none, it is the origin.
Circle enclosing_circle(std::span<const Vec2> places);

/// Circles that have been laid, to try others against.
class CircleSet {
 public:
  /// Those that are tried are at most about that large.
  explicit CircleSet(Metres usual_radius) : side_(std::max(2 * usual_radius, 0.25)) {}

  void add(const Circle& circle);
  /// Circles that only touch do not overlap.
  bool overlaps(const Circle& circle) const;

 private:
  Metres side_;
  std::unordered_map<std::uint64_t, std::vector<Circle>> squares_;
  /// Those that would cover too many squares.
  std::vector<Circle> large_;
};

}  // namespace croft
