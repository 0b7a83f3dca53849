#pragma once

#include <algorithm>

#include "croft/core/vectors.hpp"

namespace croft {

/// A rectangle in plan. It is half-open, west <= x < east and south <= y < north, so neighbours share no place.
struct Region {
  Metres west = 0, south = 0, east = 0, north = 0;

  constexpr Metres width() const { return east - west; }
  constexpr Metres height() const { return north - south; }
  constexpr bool empty() const { return east <= west || north <= south; }
  constexpr double area() const { return empty() ? 0 : width() * height(); }
  constexpr Vec2 center() const { return {(west + east) / 2, (south + north) / 2}; }

  constexpr bool contains(double x, double y) const { return west <= x && x < east && south <= y && y < north; }
  constexpr bool contains(const Region& other) const {
    return west <= other.west && other.east <= east && south <= other.south && other.north <= north;
  }
  constexpr Region grown(Metres margin) const { return {west - margin, south - margin, east + margin, north + margin}; }

  bool operator==(const Region&) const = default;
};

constexpr Region kEverywhere{-kInfinity, -kInfinity, kInfinity, kInfinity};

/// What `hull` starts from.
constexpr Region kNowhere{kInfinity, kInfinity, -kInfinity, -kInfinity};

/// Nothing is placed or sampled further than this from the origin, so lattice indices always fit their integers.
constexpr Metres kWorldLimit = 1e8;

/// What lies in both. It may be empty.
constexpr Region overlap(const Region& a, const Region& b) {
  return {std::max(a.west, b.west), std::max(a.south, b.south), std::min(a.east, b.east), std::min(a.north, b.north)};
}

/// The smallest region that holds both.
constexpr Region hull(const Region& a, const Region& b) {
  return {std::min(a.west, b.west), std::min(a.south, b.south), std::max(a.east, b.east), std::max(a.north, b.north)};
}

}  // namespace croft
