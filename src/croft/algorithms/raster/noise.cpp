#include "croft/algorithms/raster/noise.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>
#include <vector>

#include "croft/algorithms/raster/noise_octaves.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/raster/noise.cpp"
#include <hwy/foreach_target.h>

#include "croft/algorithms/raster/noise_fractals-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE::noise {
namespace {

/// The options, made ready for any number of batches.
class Field {
 public:
  explicit Field(const NoiseOptions& options) : options_(options), octaves_(noise_octaves(options)) {
    for (std::size_t axis = 0; options.warp != 0 && axis < pushes_.size(); ++axis) {
      pushes_[axis] =
          noise_octaves({.wavelength = options.warp_wavelength > 0 ? options.warp_wavelength : options.wavelength,
                         .octaves = 2,
                         .gain = 0.35,
                         .key = combine(options.key, axis)});
    }
  }

  /// Calls `store(step, values)` for each vector of the batch, whose places it may move.
  template <class Store>
  HWY_INLINE void evaluate(Batch& batch, const Store& store) const {
    const std::size_t size = batch.size;
    for (; batch.size % hn::Lanes(Floats()) != 0; ++batch.size) {
      batch.x[batch.size] = 0;
      batch.y[batch.size] = 0;
    }
    if (options_.warp != 0) {
      warp(batch);
    }
    Strip<float> levels;
    fractal_levels(options_, octaves_, batch, levels);

    const Range range = options_.range;
    const DoubleLanes low = hn::Set(Doubles(), range.low);
    const DoubleLanes extent = hn::Set(Doubles(), range.high - range.low);
    const DoubleLanes least = hn::Set(Doubles(), std::min(range.low, range.high));
    const DoubleLanes most = hn::Set(Doubles(), std::max(range.low, range.high));
    for_each_vector(Doubles(), size, [&](auto step) HWY_ATTR {
      const DoubleLanes value = low + extent * load_as_doubles(&levels[step.at]);
      store(step, hn::Min(hn::Max(value, least), most) + hn::Zero(Doubles()));
    });
  }

 private:
  void warp(Batch& batch) const {
    Strip<float> east;
    Strip<float> north;
    sum_octaves<Gradient, Fbm>(pushes_[0], batch, east);
    sum_octaves<Gradient, Fbm>(pushes_[1], batch, north);
    for (std::size_t at = 0; at < batch.size; at += hn::Lanes(Doubles())) {
      const DoubleLanes dx = load_as_doubles(&east[at]);
      const DoubleLanes dy = load_as_doubles(&north[at]);
      // A push of the usual size goes half of the way, and none goes all of it.
      const DoubleLanes scale = hn::Set(Doubles(), options_.warp) / hn::Sqrt(hn::Set(Doubles(), 6) + dx * dx + dy * dy);
      hn::Store(hn::Load(Doubles(), &batch.x[at]) + dx * scale, Doubles(), &batch.x[at]);
      hn::Store(hn::Load(Doubles(), &batch.y[at]) + dy * scale, Doubles(), &batch.y[at]);
    }
  }

  NoiseOptions options_;
  std::vector<NoiseOctave> octaves_;
  std::array<std::vector<NoiseOctave>, 2> pushes_;
};

}  // namespace
}  // namespace croft::HWY_NAMESPACE::noise

namespace croft::HWY_NAMESPACE {
namespace {

void noise_at_places(const NoiseOptions& options, std::span<const double> x, std::span<const double> y,
                     std::span<double> out) {
  const noise::Field field(options);
  noise::Batch batch;
  for (std::size_t first = 0; first < out.size(); first += noise::kBatchSize) {
    batch.size = std::min(noise::kBatchSize, out.size() - first);
    std::copy_n(&x[first], batch.size, batch.x.data());
    std::copy_n(&y[first], batch.size, batch.y.data());
    field.evaluate(batch,
                   [to = &out[first]](auto step, DoubleLanes values) HWY_ATTR { step.store(Doubles(), values, to); });
  }
}

// Batches run on from one row to the next, so narrow windows fill them too.
void noise_at_samples(const NoiseOptions& options, const Window& window, float* out) {
  const noise::Field field(options);
  const hn::Rebind<float, Doubles> narrow;
  noise::Batch batch;
  std::int64_t i = window.west;
  std::int64_t j = window.south;
  while (j < window.north) {
    for (batch.size = 0; batch.size < noise::kBatchSize && j < window.north;) {
      const auto run = std::min<std::size_t>(noise::kBatchSize - batch.size, window.east - i);
      DoubleLanes columns = hn::Iota(Doubles(), 0) + hn::Set(Doubles(), static_cast<double>(i));
      for (std::size_t at = batch.size; at < batch.size + run; at += hn::Lanes(Doubles())) {
        hn::StoreU(columns * hn::Set(Doubles(), window.spacing), Doubles(), &batch.x[at]);
        hn::StoreU(hn::Set(Doubles(), window.place(j)), Doubles(), &batch.y[at]);
        columns += hn::Set(Doubles(), hn::MaxLanes(Doubles()));
      }
      batch.size += run;
      i += run;
      if (i == window.east) {
        i = window.west;
        ++j;
      }
    }
    float* to = std::exchange(out, out + batch.size);
    field.evaluate(batch, [=](auto step, DoubleLanes values)
                              HWY_ATTR { step.store(narrow, hn::DemoteTo(narrow, values) + hn::Zero(narrow), to); });
  }
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(noise_at_places);
HWY_EXPORT(noise_at_samples);

void noise_at(const NoiseOptions& options, std::span<const double> x, std::span<const double> y,
              std::span<double> out) {
  assert(x.size() == out.size() && y.size() == out.size());
  HWY_DYNAMIC_DISPATCH(noise_at_places)(options, x, y, out);
}

Raster noise_raster(const NoiseOptions& options, const Window& window) {
  Raster raster(window);
  if (!window.empty()) {
    assert(raster.stride() == window.width());
    HWY_DYNAMIC_DISPATCH(noise_at_samples)(options, window, raster.row(window.south).data());
  }
  return raster;
}

}  // namespace croft
#endif
