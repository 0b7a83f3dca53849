#pragma once

#include <vector>

#include "croft/data/raster.hpp"

namespace croft {

/// Peels where a mask is at or above a level down to lines one sample wide, with the same parts and holes (Rosenfeld
/// 1975). Returns the places along each line, from one end or fork to the next. A ring ends where it starts.
std::vector<std::vector<Vec2>> thinned_lines(const Raster& mask, double level);

}  // namespace croft
