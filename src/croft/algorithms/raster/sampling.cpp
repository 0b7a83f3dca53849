#include "croft/algorithms/raster/sampling.hpp"

#include "croft/core/error.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/raster/sampling.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/lanes-inl.hpp"
#include "croft/core/maths-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

// The square, counted from `first`, and how far across it each place lies.
HWY_INLINE DoubleLanes locate(DoubleLanes place, double spacing, std::int64_t first, std::int64_t samples,
                              DoubleLanes& across) {
  const Doubles d;
  const DoubleLanes index = hn::Div(place, hn::Set(d, spacing));
  const DoubleLanes whole = floor_lanes(index);
  across = hn::Sub(index, whole);
  const DoubleLanes square = hn::Sub(whole, hn::Set(d, static_cast<double>(first)));
  const DoubleLanes last = hn::Set(d, static_cast<double>(samples - 2));
  return hn::IfThenElseZero(hn::Gt(square, hn::Zero(d)), hn::IfThenElse(hn::Lt(square, last), square, last));
}

void sample_kernel(const Raster& raster, std::span<const double> x, const double* y, double* out) {
  const Doubles d;
  const hn::Rebind<float, Doubles> floats;
  const hn::Rebind<std::int32_t, Doubles> indices;
  const Window window = raster.window();
  const float* samples = raster.row(window.south).data();
  const DoubleLanes stride = hn::Set(d, static_cast<double>(raster.stride()));
  const auto value_at = [&](DoubleLanes index) HWY_ATTR {
    return hn::PromoteTo(d, hn::GatherIndex(floats, samples, hn::DemoteTo(indices, index)));
  };
  for_each_vector(d, x.size(), [&](auto step) HWY_ATTR {
    DoubleLanes u;
    DoubleLanes v;
    const DoubleLanes column = locate(step.load(d, x.data()), window.spacing, window.west, window.width(), u);
    const DoubleLanes row = locate(step.load(d, y), window.spacing, window.south, window.height(), v);
    const DoubleLanes one = hn::Set(d, 1);
    const DoubleLanes corner = hn::Add(hn::Mul(row, stride), column);
    // Walk along a side to the triangle's right angle, then on to the far corner.
    const auto south_east = hn::Ge(u, v);
    const DoubleLanes start = value_at(corner);
    const DoubleLanes bend = value_at(hn::Add(corner, hn::IfThenElse(south_east, one, stride)));
    const DoubleLanes end = value_at(hn::Add(corner, hn::Add(stride, one)));
    const DoubleLanes first = hn::Mul(hn::IfThenElse(south_east, u, v), hn::Sub(bend, start));
    const DoubleLanes second = hn::Mul(hn::IfThenElse(south_east, v, u), hn::Sub(end, bend));
    step.store(d, hn::Add(hn::Add(start, first), second), out);
  });
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(sample_kernel);

Buffer<double> sample(const Raster& raster, std::span<const double> x, std::span<const double> y) {
  const Window& window = raster.window();
  ensure(window.width() > 1 && window.height() > 1, "a sampled raster has a whole square");
  ensure(window.height() * raster.stride() < (std::int64_t{1} << 31), "a sampled raster's indices fit 32 bits");
  Buffer<double> values(x.size());
  HWY_DYNAMIC_DISPATCH(sample_kernel)(raster, x, y.data(), values.data());
  return values;
}

Gradients sample_gradients(const Raster& raster, std::span<const double> x, std::span<const double> y) {
  const Metres step = raster.window().spacing;
  const auto shifted = [](std::span<const double> places, Metres by) {
    Buffer<double> moved(places.size());
    std::ranges::transform(places, moved.begin(), [by](double place) { return place + by; });
    return moved;
  };
  const auto rise = [step](Buffer<double> ahead, const Buffer<double>& behind) {
    std::ranges::transform(ahead, behind, ahead.begin(), [step](double a, double b) { return (a - b) / (2 * step); });
    return ahead;
  };
  return {rise(sample(raster, shifted(x, step), y), sample(raster, shifted(x, -step), y)),
          rise(sample(raster, x, shifted(y, step)), sample(raster, x, shifted(y, -step)))};
}

}  // namespace croft
#endif
