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

// A multiple of every vector's length.
constexpr std::size_t kBlock = 128;

// A place's value is found by walking along a side of its square to the triangle's right angle, and from there to the
// north-east corner.
struct Walks {
  std::array<std::int32_t, kBlock> start_index, bend_index;
  std::array<double, kBlock> to_bend, to_end;
  std::array<float, kBlock> start, bend, end;
};

void plan_walks(const Raster& raster, std::span<const double> x, const double* y, Walks& walks) {
  const Doubles d;
  const hn::Rebind<std::int32_t, Doubles> indices;
  const Window window = raster.window();
  const DoubleLanes stride = hn::Set(d, static_cast<double>(raster.stride()));
  for_each_vector(d, x.size(), [&](auto step) HWY_ATTR {
    DoubleLanes u;
    DoubleLanes v;
    const DoubleLanes column = locate(step.load(d, x.data()), window.spacing, window.west, window.width(), u);
    const DoubleLanes row = locate(step.load(d, y), window.spacing, window.south, window.height(), v);
    const DoubleLanes corner = hn::Add(hn::Mul(row, stride), column);
    const auto east_first = hn::Ge(u, v);
    const DoubleLanes bend = hn::Add(corner, hn::IfThenElse(east_first, hn::Set(d, 1), stride));
    step.store(indices, hn::DemoteTo(indices, corner), walks.start_index.data());
    step.store(indices, hn::DemoteTo(indices, bend), walks.bend_index.data());
    step.store(d, hn::IfThenElse(east_first, u, v), walks.to_bend.data());
    step.store(d, hn::IfThenElse(east_first, v, u), walks.to_end.data());
  });
}

void sample_kernel(const Raster& raster, std::span<const double> x, const double* y, double* out) {
  const Doubles d;
  const hn::Rebind<float, Doubles> floats;
  const float* samples = raster.row(raster.window().south).data();
  const float* north_east = samples + raster.stride() + 1;
  Walks walks;
  for (std::size_t first = 0; first < x.size(); first += kBlock) {
    const std::size_t count = std::min(kBlock, x.size() - first);
    plan_walks(raster, x.subspan(first, count), y + first, walks);
    // Plain loads, because gather instructions are slower than these on many processors.
#pragma GCC unroll 4
    for (std::size_t at = 0; at < count; ++at) {
      walks.start[at] = samples[walks.start_index[at]];
      walks.bend[at] = samples[walks.bend_index[at]];
      walks.end[at] = north_east[walks.start_index[at]];
    }
    for_each_vector(d, count, [&](auto step) HWY_ATTR {
      const DoubleLanes start = hn::PromoteTo(d, step.load(floats, walks.start.data()));
      const DoubleLanes bend = hn::PromoteTo(d, step.load(floats, walks.bend.data()));
      const DoubleLanes end = hn::PromoteTo(d, step.load(floats, walks.end.data()));
      const DoubleLanes along = hn::Mul(step.load(d, walks.to_bend.data()), hn::Sub(bend, start));
      const DoubleLanes across = hn::Mul(step.load(d, walks.to_end.data()), hn::Sub(end, bend));
      step.store(d, hn::Add(hn::Add(start, along), across), out + first);
    });
  }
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

Raster sample_on(const Raster& raster, const Window& window) {
  if (raster.window().spacing == window.spacing) {
    return raster.cropped(window);
  }
  Raster result(window);
  Buffer<double> x(window.width());
  for (std::int64_t i = window.west; i < window.east; ++i) {
    x[i - window.west] = window.place(i);
  }
  for (std::int64_t j = window.south; j < window.north; ++j) {
    std::ranges::transform(sample(raster, x, Buffer<double>(x.size(), window.place(j))), result.row(j).begin(),
                           [](double value) { return static_cast<float>(value) + 0.0F; });
  }
  return result;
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
