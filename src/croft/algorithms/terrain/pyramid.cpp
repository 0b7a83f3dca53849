#include "croft/algorithms/terrain/pyramid.hpp"

#include <array>
#include <cmath>
#include <vector>

#include "croft/algorithms/terrain/rows.hpp"

namespace croft {
namespace {

struct SplineTaps {
  std::array<std::int64_t, 4> index;
  std::array<float, 4> weight;
};

SplineTaps spline_taps(std::int64_t fine, std::int64_t factor, std::int64_t first, std::int64_t last) {
  const std::int64_t before = floor_divide(fine, factor);
  const float t = static_cast<float>(fine - before * factor) / static_cast<float>(factor);
  const float u = 1 - t;
  SplineTaps taps{
      .weight = {u * u * u / 6, (4 - 3 * t * t * (1 + u)) / 6, (4 - 3 * u * u * (1 + t)) / 6, t * t * t / 6}};
  if (factor == 1) {
    taps.weight = {0, 1, 0, 0};
  }
  for (int k = 0; k < 4; ++k) {
    taps.index[k] = std::clamp(before + k - 1, first, last);
  }
  return taps;
}

// From differences, so that a level stays exactly that.
float weighed(const std::array<float, 4>& weight, float a, float b, float c, float d) {
  return b + (weight[0] * (a - b) + weight[2] * (c - b) + weight[3] * (d - b));
}

}  // namespace

Window coarser(const Window& window, std::int64_t factor) {
  return {window.spacing * static_cast<double>(factor), floor_divide(window.west, factor),
          floor_divide(window.south, factor), floor_divide(window.east + factor - 2, factor) + 1,
          floor_divide(window.north + factor - 2, factor) + 1};
}

Raster halved(const Raster& fine) {
  const Window& from = fine.window();
  const auto across = [&](std::int64_t i, std::int64_t j) {
    const float* row = fine.row(std::clamp(j, from.south, from.north - 1)).data();
    const auto at = [&](std::int64_t column) { return row[std::clamp(column, from.west, from.east - 1) - from.west]; };
    return (at(i - 1) + at(i + 1)) * 0.25F + at(i) * 0.5F;
  };
  return parallel_raster(coarser(from, 2), [&](std::int64_t i, std::int64_t j) {
    return (across(2 * i, 2 * j - 1) + across(2 * i, 2 * j + 1)) * 0.25F + across(2 * i, 2 * j) * 0.5F;
  });
}

Raster refined(const Raster& coarse, const Window& window) {
  const Window& from = coarse.window();
  const auto factor = static_cast<std::int64_t>(from.spacing / window.spacing);
  Raster fine(window);
  if (window.empty()) {
    return fine;
  }
  if (factor == 1 && from.contains(window)) {
    fine.paste(coarse);
    return fine;
  }
  std::vector<SplineTaps> columns;
  columns.reserve(window.width());
  for (std::int64_t i = window.west; i < window.east; ++i) {
    columns.push_back(spline_taps(i, factor, from.west, from.east - 1));
  }
  const std::int64_t west = columns.front().index[0];
  Buffer<float> between(columns.back().index[3] + 1 - west);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    const SplineTaps taps = spline_taps(j, factor, from.south, from.north - 1);
    const auto row = [&](int k) { return coarse.row(taps.index[k]).data() + (west - from.west); };
    const std::array rows{row(0), row(1), row(2), row(3)};
    for (std::size_t i = 0; i < between.size(); ++i) {
      between[i] = weighed(taps.weight, rows[0][i], rows[1][i], rows[2][i], rows[3][i]);
    }
    float* out = fine.row(j).data();
    for (const auto& [index, weight] : columns) {
      *out++ = weighed(weight, between[index[0] - west], between[index[1] - west], between[index[2] - west],
                       between[index[3] - west]);
    }
  }
  return fine;
}

}  // namespace croft
