#pragma once

#include <algorithm>

#include "croft/data/raster.hpp"

namespace croft {

inline Raster filled_raster(const Window& window, float value = 0) {
  Raster raster(window);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    std::ranges::fill(raster.row(j), value);
  }
  return raster;
}

}  // namespace croft
