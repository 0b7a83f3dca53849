#include "croft/data/raster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/core/error.hpp"

namespace croft {

Raster Raster::cropped(const Window& window) const {
  ensure(window.spacing == window_.spacing && window_.contains(window), "a crop lies within its raster");
  Raster part = *this;
  part.window_ = window;
  part.first_ = start(window.south) + (window.west - window_.west);
  return part;
}

void Raster::paste(const Raster& other) {
  const Window common = overlap(window_, other.window_);
  if (common.empty()) {
    return;
  }
  for (std::int64_t j = common.south; j < common.north; ++j) {
    std::copy_n(other.row(j).data() + (common.west - other.window_.west), common.width(),
                row(j).data() + (common.west - window_.west));
  }
}

std::optional<std::string> find_defect(const Raster& raster) {
  const Window& window = raster.window();
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      const float sample = raster.at(i, j);
      if (!std::isfinite(sample) || (sample == 0 && std::signbit(sample))) {
        return fmt::format("sample ({}, {}) is {}", i, j, sample);
      }
    }
  }
  return std::nullopt;
}

}  // namespace croft
