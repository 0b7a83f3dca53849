#include "croft/algorithms/raster/blur.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <span>

#include "croft/algorithms/raster/bands.hpp"
#include "croft/core/maths.hpp"

#ifndef CROFT_BLUR_TAP
#define CROFT_BLUR_TAP
namespace croft {
namespace {

// Two samples of one weight: this far before the middle one in memory, and this far after it.
struct BlurTap {
  std::ptrdiff_t before, after;
  float weight;
};

}  // namespace
}  // namespace croft
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/raster/blur.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/float_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

// It sums differences from the middle sample, so that equal samples give exactly their value.
template <class D>
struct BlurSum {
  hn::Vec<D> twice_middle, sum;

  HWY_INLINE explicit BlurSum(const float* middle)
      : twice_middle(hn::LoadU(D(), middle) + hn::LoadU(D(), middle)), sum(hn::Zero(D())) {}
  HWY_INLINE void add(const float* middle, const BlurTap& tap) {
    const auto pair = hn::LoadU(D(), middle - tap.before) + hn::LoadU(D(), middle + tap.after);
    sum = sum + hn::Set(D(), tap.weight) * (pair - twice_middle);
  }
  // Samples near the end of float's range overflow the sum, and are left as they are.
  HWY_INLINE void store(const float* middle, float* out) const {
    const auto is_finite = hn::Le(hn::Abs(sum), hn::Set(D(), std::numeric_limits<float>::max()));
    hn::StoreU(hn::LoadU(D(), middle) + hn::IfThenElseZero(is_finite, sum), D(), out);
  }
};

void blur_row_kernel(const float* middle, std::span<const BlurTap> taps, std::span<float> out) {
  constexpr std::size_t kLanes = hn::MaxLanes(Floats());
  if (out.size() < 4 * kLanes) {
    for (std::size_t at = 0; at < out.size(); ++at) {
      BlurSum<hn::CappedTag<float, 1>> one(middle + at);
      for (const BlurTap& tap : taps) {
        one.add(middle + at, tap);
      }
      one.store(middle + at, &out[at]);
    }
    return;
  }
  // Four sums at once, since each addition waits for the one before. The last block overlaps its neighbour.
  for (std::size_t block = 0; block < out.size(); block += 4 * kLanes) {
    const std::size_t at = std::min(block, out.size() - 4 * kLanes);
    const float* from = middle + at;
    BlurSum<Floats> a(from);
    BlurSum<Floats> b(from + kLanes);
    BlurSum<Floats> c(from + 2 * kLanes);
    BlurSum<Floats> d(from + 3 * kLanes);
    for (const BlurTap& tap : taps) {
      a.add(from, tap);
      b.add(from + kLanes, tap);
      c.add(from + 2 * kLanes, tap);
      d.add(from + 3 * kLanes, tap);
    }
    a.store(from, &out[at]);
    b.store(from + kLanes, &out[at + kLanes]);
    c.store(from + 2 * kLanes, &out[at + 2 * kLanes]);
    d.store(from + 3 * kLanes, &out[at + 3 * kLanes]);
  }
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(blur_row_kernel);

namespace {

void blur_row(const float* middle, std::span<const BlurTap> taps, std::span<float> out) {
  HWY_DYNAMIC_DISPATCH(blur_row_kernel)(middle, taps, out);
}

std::vector<double> gaussian_bell(double sigma) {
  std::vector<double> bell{1};
  for (int away = 1; away < 4 * sigma + 0.5; ++away) {
    bell.push_back(maths::exp(-away * (away / (2 * sigma * sigma))));
  }
  const double total = 2 * std::accumulate(bell.begin(), bell.end(), 0.0) - 1;
  std::ranges::for_each(bell, [total](double& weight) { weight /= total; });
  return bell;
}

// Four boxes of `step` samples, convolved. Any weights that lie `step` apart add up to 1 / step.
std::vector<double> spline_bell(std::int64_t step) {
  const auto piled = [](std::int64_t n) { return n > 0 ? static_cast<double>((n - 1) * n * (n + 1)) / 6 : 0; };
  std::vector<double> bell;
  for (std::int64_t away = 0; away <= 2 * step - 2; ++away) {
    bell.push_back((piled(2 * step - away) - 4 * piled(step - away)) / static_cast<double>(step * step * step * step));
  }
  return bell;
}

std::int64_t radius_of(const std::vector<double>& bell) { return std::ssize(bell) - 1; }

// The smallest weights come first, which loses least to rounding.
std::vector<BlurTap> taps_of(const std::vector<double>& bell, std::ptrdiff_t stride) {
  std::vector<BlurTap> taps;
  for (std::int64_t away = radius_of(bell); away > 0; --away) {
    taps.push_back({away * stride, away * stride, static_cast<float>(bell[away])});
  }
  return taps;
}

}  // namespace

GaussianBlur::GaussianBlur(double sigma)
    : row_step_(std::max<std::int64_t>(1, static_cast<std::int64_t>(sigma / 2))),
      spline_(spline_bell(row_step_)),
      along_rows_(gaussian_bell(sigma)) {
  // Variances add, and the spline is applied twice.
  const auto step = static_cast<double>(row_step_);
  across_kept_rows_ = gaussian_bell(std::sqrt(sigma * sigma - 2 * (step * step - 1) / 3) / step);
}

std::int64_t GaussianBlur::reach() const {
  return std::max(radius_of(along_rows_), radius_of(across_kept_rows_) * row_step_ + 2 * radius_of(spline_));
}

// Row m of `kept` lies at row m * row_step_ of the world, whatever the tile.
Raster GaussianBlur::along_kept_rows(const Raster& raster, const Window& kept) const {
  const std::int64_t margin = radius_of(along_rows_);
  const std::vector<BlurTap> gathering = taps_of(spline_, raster.stride());
  const std::vector<BlurTap> along = taps_of(along_rows_, 1);
  Raster rows(kept);
  in_bands(kept.south, kept.north, kept.width() * row_step_, [&](std::int64_t first, std::int64_t end) {
    Buffer<float> gathered(kept.width() + 2 * margin);
    for (std::int64_t m = first; m < end; ++m) {
      const float* row = raster.row(m * row_step_).data() + (kept.west - margin - raster.window().west);
      if (row_step_ > 1) {
        blur_row(row, gathering, gathered);
        row = gathered.data();
      }
      blur_row(row + margin, along, rows.row(m));
    }
  });
  return rows;
}

Raster GaussianBlur::onto_every_row(const Raster& kept, const Window& window) const {
  Raster result(window);
  in_bands(window.south, window.north, window.width(), [&](std::int64_t first, std::int64_t end) {
    std::vector<BlurTap> taps;
    for (std::int64_t j = first; j < end; ++j) {
      const std::int64_t nearest = floor_divide(j + row_step_ / 2, row_step_);
      taps.clear();
      for (const std::int64_t other : {-2, 2, -1, 1}) {
        if (const std::int64_t away = std::abs(j - (nearest + other) * row_step_); away <= radius_of(spline_)) {
          const double weight = spline_[away] * static_cast<double>(row_step_);
          taps.push_back({-other * kept.stride(), other * kept.stride(), static_cast<float>(weight / 2)});
        }
      }
      blur_row(kept.row(nearest).data(), taps, result.row(j));
    }
  });
  return result;
}

Raster GaussianBlur::apply(const Raster& raster, const Window& window) const {
  const Raster around = raster.cropped(window.grown(reach()));
  Window kept = window;
  kept.south = -floor_divide(radius_of(spline_) - window.south, row_step_);
  kept.north = floor_divide(window.north - 1 + radius_of(spline_), row_step_) + 1;
  Window read = kept;
  read.south -= radius_of(across_kept_rows_);
  read.north += radius_of(across_kept_rows_);

  const Raster rows = along_kept_rows(around, read);
  const std::vector<BlurTap> across = taps_of(across_kept_rows_, rows.stride());
  Raster blurred(kept);
  in_bands(kept.south, kept.north, kept.width(), [&](std::int64_t first, std::int64_t end) {
    for (std::int64_t m = first; m < end; ++m) {
      blur_row(rows.row(m).data(), across, blurred.row(m));
    }
  });
  return row_step_ > 1 ? onto_every_row(blurred, window) : blurred;
}

}  // namespace croft
#endif
