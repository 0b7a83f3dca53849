#pragma once

#include <span>
#include <vector>

#include "croft/data/raster.hpp"

namespace croft {

/// The share that shows of a base and of each coat, where each coat lies over all before it as thickly as its mask,
/// clamped to 0..1, says. The base comes first. At every sample the shares sum to exactly 1, in any order.
std::vector<Raster> shares_of_coats(const Window& window, std::span<const Raster> masks);

}  // namespace croft
