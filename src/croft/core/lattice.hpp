#pragma once

#include <cstddef>
#include <cstdint>

#include "croft/core/region.hpp"

namespace croft {

/// Rounds down, also below zero.
constexpr std::int64_t floor_divide(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// A rectangle of the world's square lattice: columns west <= i < east and rows south <= j < north.
/// Sample (i, j) lies at (i * spacing, j * spacing), and is the south-west corner of square (i, j).
struct Window {
  Metres spacing = 1;
  std::int64_t west = 0, south = 0, east = 0, north = 0;

  /// The samples that lie in the region.
  static Window within(const Region& region, Metres spacing);
  /// The samples needed to interpolate anywhere in the region or on its edges.
  static Window around(const Region& region, Metres spacing);
  /// The squares that overlap the region.
  static Window squares(const Region& region, Metres spacing);

  constexpr bool empty() const { return east <= west || north <= south; }
  constexpr std::int64_t width() const { return empty() ? 0 : east - west; }
  constexpr std::int64_t height() const { return empty() ? 0 : north - south; }
  constexpr std::size_t size() const { return static_cast<std::size_t>(width() * height()); }

  /// Where a column or a row lies. Always from the index: stepping from a tile's corner rounds differently in each
  /// tile.
  constexpr Metres place(std::int64_t index) const { return static_cast<double>(index) * spacing; }
  constexpr Region square(std::int64_t i, std::int64_t j) const {
    return {place(i), place(j), place(i + 1), place(j + 1)};
  }
  /// All the squares together. `within` turns it back into this window.
  constexpr Region region() const { return {place(west), place(south), place(east), place(north)}; }

  constexpr bool contains(const Window& other) const {
    return west <= other.west && other.east <= east && south <= other.south && other.north <= north;
  }
  constexpr Window grown(std::int64_t samples) const {
    return {spacing, west - samples, south - samples, east + samples, north + samples};
  }

  bool operator==(const Window&) const = default;
};

/// What lies in both, which must have one spacing. It may be empty.
constexpr Window overlap(const Window& a, const Window& b) {
  return {a.spacing, std::max(a.west, b.west), std::max(a.south, b.south), std::min(a.east, b.east),
          std::min(a.north, b.north)};
}

/// The index of the square that holds a coordinate.
std::int64_t square_index(Metres coordinate, Metres spacing);

}  // namespace croft
