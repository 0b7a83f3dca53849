#include "croft/algorithms/raster/resample.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "croft/core/error.hpp"

namespace croft {
namespace {

// A place this near a sample, in samples, is that sample: 3 * 0.1 / 0.1 is not quite 3.
constexpr double kOnSample = 1e-6;

/// The neighbouring samples, along one axis, that make one value.
template <int Count>
struct Taps {
  std::array<int, Count> index;
  std::array<double, Count> weight;
};

template <int Count>
Taps<Count> taps_at(double place, int size, Outside outside) {
  const bool repeats = outside == Outside::repeat;
  if (outside == Outside::zero && std::abs(place - (size - 1) / 2.0) > size / 2.0 + kOnSample) {
    return {};
  }
  // Taps that repeat start two images up, so that none is negative.
  place = repeats ? place - (std::floor(place / size) - 2) * size : std::clamp(place, 0.0, size - 1.0);
  const auto before = static_cast<std::int64_t>(place + (Count == 1 ? 0.5 : 0) + kOnSample);
  const double t = place - static_cast<double>(before) < kOnSample ? 0 : place - static_cast<double>(before);
  Taps<Count> taps;
  if constexpr (Count == 1) {
    taps.weight = {1};
  } else if constexpr (Count == 2) {
    taps.weight = {1 - t, t};
  } else {
    taps.weight = {((2 - t) * t - 1) * t / 2, ((3 * t - 5) * t * t + 2) / 2, ((4 - 3 * t) * t + 1) * t / 2,
                   (t - 1) * t * t / 2};
  }
  for (int k = 0; k < Count; ++k) {
    const std::int64_t index = t == 0 ? before : before + k - (Count - 1) / 2;
    taps.index[k] = static_cast<int>(repeats ? index % size : std::clamp<std::int64_t>(index, 0, size - 1));
  }
  return taps;
}

/// Image rows, interpolated at the window's columns. It remembers the last few, which neighbouring rows share.
template <int Count>
class StretchedRows {
 public:
  StretchedRows(const HeightImage& image, const ImagePlacement& placement, const Window& window)
      : image_(image), columns_(window.width()), values_(Count * window.width()) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      columns_[i - window.west] =
          taps_at<Count>((window.place(i) - placement.origin.x) / placement.spacing.x, image.width, placement.outside);
    }
    held_.fill(-1);
  }

  /// Counting from the south. It keeps the rows that are `wanted` with it.
  const double* row(int index, const std::array<int, Count>& wanted) {
    auto slot = std::ranges::find(held_, index) - held_.begin();
    if (slot == Count) {
      slot =
          std::ranges::find_if(held_, [&](int held) { return std::ranges::count(wanted, held) == 0; }) - held_.begin();
    }
    double* values = values_.data() + slot * columns_.size();
    if (std::exchange(held_[slot], index) != index) {
      const float* samples = image_.samples.data() + std::int64_t{image_.height - 1 - index} * image_.width;
      double* next = values;
      for (const Taps<Count>& taps : columns_) {
        double sum = 0;
#pragma GCC unroll 4
        for (int k = 0; k < Count; ++k) {
          sum += taps.weight[k] * samples[taps.index[k]];
        }
        *next++ = sum;
      }
    }
    return values;
  }

 private:
  const HeightImage& image_;
  Buffer<Taps<Count>> columns_;
  Buffer<double> values_;
  std::array<int, Count> held_;
};

template <int Count>
Raster resample_with(const HeightImage& image, const ImagePlacement& placement, const Window& window) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  Raster raster(window);
  StretchedRows<Count> stretched(image, placement, window);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    const auto taps =
        taps_at<Count>((window.place(j) - placement.origin.y) / placement.spacing.y, image.height, placement.outside);
    std::array<const double*, Count> rows;
    for (int k = 0; k < Count; ++k) {
      rows[k] = stretched.row(taps.index[k], taps.index);
    }
    const std::span<float> out = raster.row(j);
    for (std::size_t i = 0; i < out.size(); ++i) {
      double sum = 0;
#pragma GCC unroll 4
      for (int k = 0; k < Count; ++k) {
        sum += taps.weight[k] * rows[k][i];
      }
      // Adding 0 turns -0 into 0.
      out[i] = static_cast<float>(std::clamp(placement.offset + placement.factor * sum, -kLargest, kLargest)) + 0.0F;
    }
  }
  return raster;
}

}  // namespace

Raster resample(const HeightImage& image, const ImagePlacement& placement, const Window& window) {
  ensure(!image.samples.empty() && placement.spacing.x > 0 && placement.spacing.y > 0, "an image covers some ground");
  if (window.empty()) {
    return Raster(window);
  }
  if (placement.interpolation == Interpolation::nearest) {
    return resample_with<1>(image, placement, window);
  }
  return placement.interpolation == Interpolation::bicubic ? resample_with<4>(image, placement, window)
                                                           : resample_with<2>(image, placement, window);
}

}  // namespace croft
