#include "croft/algorithms/raster/fill_voids.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "croft/core/error.hpp"

namespace croft {
namespace {

constexpr int kRelaxingSweeps = 12;

/// Voids side by side in one row.
struct VoidRun {
  std::size_t row, begin, end;
};

std::vector<VoidRun> void_runs(std::span<const float> samples, std::size_t width) {
  std::vector<VoidRun> runs;
  for (std::size_t row = 0; row < samples.size() / width; ++row) {
    for (std::size_t column = 0; column < width; ++column) {
      if (std::isfinite(samples[row * width + column])) {
        continue;
      }
      if (runs.empty() || runs.back().row != row || runs.back().end != column) {
        runs.push_back({row, column, column});
      }
      ++runs.back().end;
    }
  }
  return runs;
}

/// The mean of the finite samples in each block of two by two, or NaN.
std::vector<float> finite_means(std::span<const float> samples, std::size_t width) {
  const std::size_t height = samples.size() / width;
  std::vector<float> means;
  for (std::size_t row = 0; row < height; row += 2) {
    for (std::size_t column = 0; column < width; column += 2) {
      double sum = 0;
      int count = 0;
      for (const std::size_t j : {row, std::min(row + 1, height - 1)}) {
        for (const std::size_t i : {column, std::min(column + 1, width - 1)}) {
          if (const float sample = samples[j * width + i]; std::isfinite(sample)) {
            sum += sample;
            ++count;
          }
        }
      }
      means.push_back(count > 0 ? static_cast<float>(sum / count) : std::numeric_limits<float>::quiet_NaN());
    }
  }
  return means;
}

/// Sets each void to the mean of its four neighbours.
void relax_voids(std::span<float> samples, std::size_t width, const VoidRun& run) {
  float* here = samples.data() + run.row * width;
  const float* above = run.row > 0 ? here - width : here;
  const float* below = (run.row + 1) * width < samples.size() ? here + width : here;
  for (std::size_t i = run.begin; i < run.end; ++i) {
    const double across = double{here[i > 0 ? i - 1 : i]} + here[std::min(i + 1, width - 1)];
    here[i] = static_cast<float>((across + (double{above[i]} + below[i])) / 4);
  }
}

}  // namespace

// Laplace's equation by cascadic multigrid: the image at half the size gives a first guess, and sweeps smooth it.
std::size_t fill_voids(std::span<float> samples, std::size_t width) {
  const std::vector<VoidRun> runs = void_runs(samples, width);
  if (runs.empty()) {
    return 0;
  }
  ensure(samples.size() > 1, "some sample is finite");
  const std::size_t half_width = (width + 1) / 2;
  std::vector<float> half = finite_means(samples, width);
  fill_voids(half, half_width);

  std::size_t filled = 0;
  for (const VoidRun& run : runs) {
    for (std::size_t i = run.begin; i < run.end; ++i, ++filled) {
      samples[run.row * width + i] = half[run.row / 2 * half_width + i / 2];
    }
  }
  for (int sweep = 0; sweep < kRelaxingSweeps; ++sweep) {
    for (const VoidRun& run : runs) {
      relax_voids(samples, width, run);
    }
  }
  return filled;
}

}  // namespace croft
