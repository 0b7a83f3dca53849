#pragma once

#include <algorithm>
#include <cstdint>

#include "croft/core/parallel.hpp"
#include "croft/data/raster.hpp"

namespace croft {

/// Calls `work(j)` for each row of the window, on many threads.
template <class Work>
void parallel_rows(const Window& window, const Work& work) {
  constexpr std::int64_t kSamplesInABand = 4096;
  const std::int64_t rows = 1 + kSamplesInABand / (1 + window.width());
  parallel_for(static_cast<std::size_t>((window.height() + rows - 1) / rows), [&](std::size_t band) {
    const std::int64_t first = window.south + static_cast<std::int64_t>(band) * rows;
    for (std::int64_t j = first; j < std::min(first + rows, window.north); ++j) {
      work(j);
    }
  });
}

/// A raster of `value(i, j)`, made on many threads.
template <class Value>
Raster parallel_raster(const Window& window, const Value& value) {
  Raster raster(window);
  parallel_rows(window, [&](std::int64_t j) {
    float* out = raster.row(j).data();
    for (std::int64_t i = window.west; i < window.east; ++i) {
      *out++ = value(i, j);
    }
  });
  return raster;
}

/// The samples of a raster that is not a crop, row after row from the south-west.
inline float* cells_of(Raster& raster) { return raster.row(raster.window().south).data(); }
inline const float* cells_of(const Raster& raster) { return raster.row(raster.window().south).data(); }

}  // namespace croft
