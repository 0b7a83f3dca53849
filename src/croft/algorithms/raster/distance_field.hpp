#pragma once

#include "croft/algorithms/raster/disc.hpp"
#include "croft/data/raster.hpp"

namespace croft {

/// The exact distance from each sample of `window` to the nearest sample of 0.5 or more, capped at `limit`. `mask` must
/// cover the window grown by the radius of `Disc(limit / spacing)`. It finds distances along columns, and then the
/// lower envelope of each row's parabolas (Meijster, Roerdink and Hesselink 2000), so the limit barely bears on the
/// cost.
Raster distances_to(const Raster& mask, Metres limit, const Window& window);

}  // namespace croft
