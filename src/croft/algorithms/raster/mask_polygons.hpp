#pragma once

#include "croft/algorithms/curves/clipping.hpp"
#include "croft/data/raster.hpp"

namespace croft {

/// Where the raster is `level` or more, between its outermost samples. Those of windows that share an edge meet there.
std::vector<Polygon> polygons_above(const Raster& raster, double level);

}  // namespace croft
