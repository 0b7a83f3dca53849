#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace croft {

/// Samples row after row, for reading between them.
struct CubicGrid {
  const float* samples = nullptr;
  int width = 0, height = 0;

  /// Catmull-Rom, at a place counted in samples from the first. Beyond the edge, the edge repeats.
  float at(float x, float y) const {
    const auto weights = [](float t) {
      return std::array{((2 - t) * t - 1) * t / 2, ((4 - 3 * t) * t + 1) * t / 2, (t - 1) * t * t / 2};
    };
    const auto blend = [](const std::array<float, 3>& weight, float a, float b, float c, float d) {
      return b + (weight[0] * (a - b) + weight[1] * (c - b) + weight[2] * (d - b));
    };
    x = std::clamp(x, 0.0F, static_cast<float>(width - 1));
    y = std::clamp(y, 0.0F, static_cast<float>(height - 1));
    const int i = std::min(static_cast<int>(x), width - 1);
    const auto j = static_cast<int>(y);
    const auto along = weights(x - static_cast<float>(i));
    const auto row = [&](int index) {
      const float* values = samples + std::ptrdiff_t{std::clamp(index, 0, height - 1)} * width;
      return blend(along, values[std::max(i - 1, 0)], values[i], values[std::min(i + 1, width - 1)],
                   values[std::min(i + 2, width - 1)]);
    };
    return blend(weights(y - static_cast<float>(j)), row(j - 1), row(j), row(j + 1), row(j + 2));
  }
};

}  // namespace croft
