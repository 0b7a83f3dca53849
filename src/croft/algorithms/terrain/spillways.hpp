#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace croft {

/// Where two basins meet.
struct Saddle {
  float height = 0;
  /// Settles ties.
  std::uint32_t chance = 0;
  /// A cell on each side, and its basin.
  std::int32_t from = 0, to = 0;
  std::int32_t from_basin = 0, to_basin = 0;

  auto operator<=>(const Saddle&) const = default;
};

/// The saddle over which each basin's water leaves it, turned to run that way. `floors` has the lowest height of each.
/// Basin 0 has none, and nor has the lowest basin of a hollow that is deeper than `deepest`.
std::vector<Saddle> spillways(std::vector<Saddle> saddles, std::span<const float> floors, float deepest);

}  // namespace croft
