#pragma once

#include "croft/algorithms/terrain/drainage.hpp"

namespace croft {

/// The square metres that drain through each sample, its own included. It is the mean of several `Drainage`s, so water
/// spreads on open slopes and gathers in valleys. `heights` is not a crop.
Raster catchments(const Raster& heights, const DrainageOptions& options, int tries);

/// 0 where at most 100 m² drain in from elsewhere, rising by a quarter for each tenfold, to 1 at a square kilometre.
Raster flow_mask(const Raster& catchments);

/// The topographic wetness index, ln(catchment for each metre of width / slope), from 3 to 13 as 0 to 1.
Raster wetness_mask(const Raster& heights, const Raster& catchments);

}  // namespace croft
