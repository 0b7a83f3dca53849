#include "croft/algorithms/raster/slope.hpp"

#include "croft/core/error.hpp"
#include "croft/core/maths.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/raster/slope.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/lanes-inl.hpp"
#include "croft/core/maths-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

void slope_row_kernel(const float* heights, std::ptrdiff_t stride, Metres spacing, std::span<float> out) {
  const Doubles d;
  const hn::Rebind<float, Doubles> floats;
  for_each_vector(d, out.size(), [&](auto step) HWY_ATTR {
    const auto rise = [&](std::ptrdiff_t apart) HWY_ATTR {
      return hn::Sub(hn::PromoteTo(d, step.load(floats, heights + apart)),
                     hn::PromoteTo(d, step.load(floats, heights - apart)));
    };
    const DoubleLanes east = rise(1);
    const DoubleLanes north = rise(stride);
    const DoubleLanes steepest = hn::Sqrt(hn::Add(hn::Mul(east, east), hn::Mul(north, north)));
    const DoubleLanes angle = atan_lanes(hn::Mul(steepest, hn::Set(d, 0.5 / spacing)));
    step.store(floats, hn::DemoteTo(floats, hn::Mul(angle, hn::Set(d, kDegreesPerRadian))), out.data());
  });
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(slope_row_kernel);

Raster slope_of(const Raster& heights, const Window& window) {
  const Raster around = heights.cropped(window.grown(1));
  Raster slopes(window);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    HWY_DYNAMIC_DISPATCH(slope_row_kernel)(around.row(j).data() + 1, around.stride(), window.spacing, slopes.row(j));
  }
  return slopes;
}

}  // namespace croft
#endif
