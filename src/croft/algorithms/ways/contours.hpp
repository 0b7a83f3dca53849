#pragma once

#include <vector>

#include "croft/algorithms/curves/clipping.hpp"
#include "croft/data/raster.hpp"

namespace croft {

enum class Enclosed { at_or_above, below };

/// The lines at which a raster crosses a level, exactly as its triangles do. They run counter-clockwise round what is
/// enclosed, and along the outermost samples where that reaches them.
std::vector<Loop> contours_of(const Raster& raster, double level, Enclosed enclosed);

}  // namespace croft
