#pragma once

#include <algorithm>

#include "croft/data/raster.hpp"

namespace croft {

/// Raises each sample in the box, edges included, to `value_at(place)`.
template <class ValueAt>
void raise_samples(Raster& raster, const Region& box, const ValueAt& value_at) {
  const Window& all = raster.window();
  const Region part = overlap(box.grown(1e-6), all.region());
  if (part.empty()) {
    return;
  }
  const Window window = Window::within(part, all.spacing);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    const std::span<float> row = raster.row(j);
    for (std::int64_t i = window.west; i < window.east; ++i) {
      float& sample = row[i - all.west];
      sample = std::max(sample, value_at(Vec2{all.place(i), all.place(j)}));
    }
  }
}

}  // namespace croft
