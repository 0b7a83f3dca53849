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

float value_of_sample(double sample, const ImagePlacement& placement) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  // Adding 0 turns -0 into 0.
  return static_cast<float>(std::clamp(placement.offset + placement.factor * sample, -kLargest, kLargest)) + 0.0F;
}

template <int Count>
Raster resample_with(const HeightImage& image, const ImagePlacement& placement, const Window& window) {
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
      out[i] = value_of_sample(sum, placement);
    }
  }
  return raster;
}

/// Keeps the last few pages, which is as many as meet at a corner.
class PagedSamples {
 public:
  explicit PagedSamples(const WarpedImage& image) : image_(image) {}

  float at(std::int64_t column, std::int64_t row) {
    const auto holds = [&](const std::shared_ptr<const ImagePage>& page) {
      return page && page->window.contains({1, column, row, column + 1, row + 1});
    };
    if (!holds(recent_[0])) {
      auto* found = std::find_if(recent_.data(), &recent_.back(), holds);
      *found = holds(*found) ? *found : image_.page_at(column, row);
      std::rotate(recent_.data(), found, found + 1);
    }
    const ImagePage& page = *recent_[0];
    return page.samples[(row - page.window.south) * (page.window.east - page.window.west) + column - page.window.west];
  }

 private:
  const WarpedImage& image_;
  std::array<std::shared_ptr<const ImagePage>, 4> recent_;
};

template <int Count>
double warped_sample(const WarpedImage& image, Vec2 place, Outside outside, PagedSamples& samples) {
  const auto columns = taps_at<Count>(place.x, image.width, outside);
  const auto rows = taps_at<Count>(place.y, image.height, outside);
  double sum = 0;
  for (int row = 0; row < Count; ++row) {
    double across = 0;
    for (int column = 0; column < Count; ++column) {
      across += columns.weight[column] * samples.at(columns.index[column], rows.index[row]);
    }
    sum += rows.weight[row] * across;
  }
  return sum;
}

template <int Count>
Raster resample_with(const WarpedImage& image, const ImagePlacement& placement, const Window& window) {
  constexpr Metres kLongestStep = 128;
  std::int64_t step = 32;
  while (step > 1 && window.place(step) > kLongestStep) {
    step /= 2;
  }
  const auto place = [&](std::int64_t i, std::int64_t j) {
    return image.sample_at({window.place(i), window.place(j)});
  };
  const auto between = [&](Vec2 from, Vec2 to, std::int64_t part) {
    return from + (to - from) * (static_cast<double>(part) / static_cast<double>(step));
  };
  Raster raster(window);
  PagedSamples samples(image);
  for (std::int64_t south = floor_divide(window.south, step) * step; south < window.north; south += step) {
    std::int64_t west = floor_divide(window.west, step) * step;
    for (std::array near{place(west, south), place(west, south + step)}; west < window.east; west += step) {
      const std::array far{place(west + step, south), place(west + step, south + step)};
      const Window part = overlap(window, {window.spacing, west, south, west + step, south + step});
      for (std::int64_t j = part.south; j < part.north; ++j) {
        const Vec2 start = between(near[0], near[1], j - south), end = between(far[0], far[1], j - south);
        for (std::int64_t i = part.west; i < part.east; ++i) {
          raster.row(j)[i - window.west] = value_of_sample(
              warped_sample<Count>(image, between(start, end, i - west), placement.outside, samples), placement);
        }
      }
      near = far;
    }
  }
  return raster;
}

template <class Image>
Raster resample_any(const Image& image, const ImagePlacement& placement, const Window& window) {
  if (window.empty()) {
    return Raster(window);
  }
  if (placement.interpolation == Interpolation::nearest) {
    return resample_with<1>(image, placement, window);
  }
  return placement.interpolation == Interpolation::bicubic ? resample_with<4>(image, placement, window)
                                                           : resample_with<2>(image, placement, window);
}

}  // namespace

Raster resample(const WarpedImage& image, const ImagePlacement& placement, const Window& window) {
  return resample_any(image, placement, window);
}

Raster resample(const HeightImage& image, const ImagePlacement& placement, const Window& window) {
  ensure(!image.samples.empty() && placement.spacing.x > 0 && placement.spacing.y > 0, "an image covers some ground");
  return resample_any(image, placement, window);
}

}  // namespace croft
