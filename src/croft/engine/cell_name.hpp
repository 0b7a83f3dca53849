#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "croft/core/lattice.hpp"

namespace croft {

/// A square of the grid of one size.
struct CellName {
  Metres size = 256;
  std::int64_t x = 0, y = 0;

  Window window() const { return {size, x, y, x + 1, y + 1}; }
  Region region() const { return window().region(); }

  auto operator<=>(const CellName&) const = default;
};

constexpr Metres kStripWidth = 2048;

/// What cells are sorted by, for a whole region: upright strips, so that the tiles along a row's edge are still cached
/// for the next; then rows; and coarse cells before the fine ones that start where they do.
inline std::array<double, 4> usual_order(const CellName& cell) {
  const Region region = cell.region();
  return {std::floor(region.center().x / kStripWidth), region.south, region.west, -cell.size};
}

}  // namespace croft
