#pragma once

#include "croft/data/raster.hpp"

namespace croft {

/// Degrees from level at each sample of `window`, by central differences. `heights` must cover one sample more.
Raster slope_of(const Raster& heights, const Window& window);

}  // namespace croft
