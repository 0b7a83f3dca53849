#include "croft/algorithms/raster/sampling.hpp"

#include <bit>
#include <cstring>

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
HWY_INLINE DoubleLanes locate(DoubleLanes index, std::int64_t first, std::int64_t samples, DoubleLanes& across) {
  const Doubles d;
  const DoubleLanes whole = floor_lanes(index);
  across = hn::Sub(index, whole);
  const DoubleLanes square = hn::Sub(whole, hn::Set(d, static_cast<double>(first)));
  const DoubleLanes last = hn::Set(d, static_cast<double>(samples - 2));
  return hn::IfThenElseZero(hn::Gt(square, hn::Zero(d)), hn::IfThenElse(hn::Lt(square, last), square, last));
}

// A multiple of every vector's length.
constexpr std::size_t kBlock = 128;

struct alignas(64) Squares {
  std::array<std::int32_t, kBlock> corner;
  std::array<double, kBlock> u, v;
  /// The western and the eastern sample of each square's side.
  std::array<std::uint64_t, kBlock> south, north;
};

void find_squares(const Raster& raster, std::span<const double> x, const double* y, Squares& squares) {
  const Doubles d;
  const hn::Rebind<std::int32_t, Doubles> indices;
  const Window window = raster.window();
  const DoubleLanes stride = hn::Set(d, static_cast<double>(raster.stride()));
  const DoubleLanes spacing = hn::Set(d, window.spacing), inverse = hn::Set(d, 1 / window.spacing);
  // Multiplying is faster, and gives the same bits where the spacing is a power of two.
  const bool inverts_exactly = std::bit_cast<std::uint64_t>(window.spacing) << 12 == 0;
  for_each_vector(d, x.size(), [&](auto step) HWY_ATTR {
    DoubleLanes east = step.load(d, x.data());
    DoubleLanes north = step.load(d, y);
    if (inverts_exactly) {
      east = hn::Mul(east, inverse);
      north = hn::Mul(north, inverse);
    } else {
      east = hn::Div(east, spacing);
      north = hn::Div(north, spacing);
    }
    DoubleLanes u;
    DoubleLanes v;
    const DoubleLanes column = locate(east, window.west, window.width(), u);
    const DoubleLanes row = locate(north, window.south, window.height(), v);
    step.store(indices, hn::DemoteTo(indices, hn::Add(hn::Mul(row, stride), column)), squares.corner.data());
    step.store(d, u, squares.u.data());
    step.store(d, v, squares.v.data());
  });
}

// Of pairs of floats, the first or the second of each.
template <int Which, class Step>
HWY_INLINE DoubleLanes half_of_pairs(Step step, const std::array<std::uint64_t, kBlock>& pairs) {
  const hn::Rebind<std::uint32_t, Doubles> halves;
  const auto bits = hn::TruncateTo(halves, hn::ShiftRight<32 * Which>(step.load(Words(), pairs.data())));
  return hn::PromoteTo(Doubles(), hn::BitCast(hn::Rebind<float, Doubles>(), bits));
}

// A place's value is found by walking along a side of its square to the triangle's right angle, and from there to the
// north-east corner.
void sample_kernel(const Raster& raster, std::span<const double> x, const double* y, double* out) {
  const Doubles d;
  const float* south = raster.row(raster.window().south).data();
  const float* north = south + raster.stride();
  Squares squares;
  for (std::size_t first = 0; first < x.size(); first += kBlock) {
    const std::size_t count = std::min(kBlock, x.size() - first);
    find_squares(raster, x.subspan(first, count), y + first, squares);
    // Plain loads, because gather instructions are slower than these on many processors.
#pragma GCC unroll 4
    for (std::size_t at = 0; at < count; ++at) {
      const std::int32_t corner = squares.corner[at];
      std::memcpy(&squares.south[at], south + corner, sizeof(std::uint64_t));
      std::memcpy(&squares.north[at], north + corner, sizeof(std::uint64_t));
    }
    for_each_vector(d, count, [&](auto step) HWY_ATTR {
      const DoubleLanes u = step.load(d, squares.u.data()), v = step.load(d, squares.v.data());
      const auto east_first = hn::Ge(u, v);
      const DoubleLanes start = half_of_pairs<0>(step, squares.south), end = half_of_pairs<1>(step, squares.north);
      const DoubleLanes bend =
          hn::IfThenElse(east_first, half_of_pairs<1>(step, squares.south), half_of_pairs<0>(step, squares.north));
      const DoubleLanes along = hn::Mul(hn::IfThenElse(east_first, u, v), hn::Sub(bend, start));
      const DoubleLanes across = hn::Mul(hn::IfThenElse(east_first, v, u), hn::Sub(end, bend));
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
