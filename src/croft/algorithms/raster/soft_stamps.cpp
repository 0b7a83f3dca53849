#include "croft/algorithms/raster/soft_stamps.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/raster/soft_stamps.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/float_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

HWY_INLINE FloatLanes above_zero(FloatLanes lanes) { return hn::IfThenElseZero(hn::Gt(lanes, floats(0)), lanes); }
HWY_INLINE FloatLanes plan_length(FloatLanes x, FloatLanes y) {
  return hn::Sqrt(hn::Add(hn::Mul(x, x), hn::Mul(y, y)));
}

// From a place in the first quadrant. Each round stands the circle of curvature in for the ellipse.
HWY_INLINE FloatLanes beyond_ellipse(float a, float b, FloatLanes x, FloatLanes y) {
  const FloatLanes tiny = floats(1e-9F);
  const float focus = a * a - b * b;
  FloatLanes cos = floats(0.70710678F), sin = cos;
  for (int round = 0; round < 3; ++round) {
    const FloatLanes centre_x = hn::Mul(hn::Mul(cos, cos), hn::Mul(cos, floats(focus / a)));
    const FloatLanes centre_y = hn::Mul(hn::Mul(sin, sin), hn::Mul(sin, floats(-focus / b)));
    const FloatLanes to_x = hn::Sub(x, centre_x), to_y = hn::Sub(y, centre_y);
    const FloatLanes rim_x = hn::Sub(hn::Mul(cos, floats(a)), centre_x);
    const FloatLanes rim_y = hn::Sub(hn::Mul(sin, floats(b)), centre_y);
    const FloatLanes share = hn::Div(plan_length(rim_x, rim_y), hn::Add(plan_length(to_x, to_y), tiny));
    cos = hn::Max(hn::Mul(hn::Add(centre_x, hn::Mul(to_x, share)), floats(1 / a)), tiny);
    sin = hn::Max(hn::Mul(hn::Add(centre_y, hn::Mul(to_y, share)), floats(1 / b)), tiny);
    const FloatLanes shrink = hn::Div(floats(1), plan_length(cos, sin));
    cos = hn::Mul(cos, shrink);
    sin = hn::Mul(sin, shrink);
  }
  const FloatLanes distance = plan_length(hn::Sub(x, hn::Mul(cos, floats(a))), hn::Sub(y, hn::Mul(sin, floats(b))));
  const FloatLanes size = plan_length(hn::Mul(x, floats(1 / a)), hn::Mul(y, floats(1 / b)));
  return hn::IfThenElse(hn::Lt(size, floats(1)), hn::Neg(distance), distance);
}

HWY_INLINE FloatLanes beyond_stamp(const SoftStamp& stamp, FloatLanes east, FloatLanes north) {
  const auto a = static_cast<float>(stamp.half.x), b = static_cast<float>(stamp.half.y);
  if (stamp.shape == SoftStamp::Shape::disc) {
    return hn::Sub(plan_length(east, north), floats(a));
  }
  const FloatLanes cos = floats(static_cast<float>(stamp.axis.x)), sin = floats(static_cast<float>(stamp.axis.y));
  const FloatLanes x = hn::Abs(hn::Add(hn::Mul(east, cos), hn::Mul(north, sin)));
  const FloatLanes y = hn::Abs(hn::Sub(hn::Mul(north, cos), hn::Mul(east, sin)));
  if (stamp.shape == SoftStamp::Shape::ellipse) {
    // A thinner one would lose its precision.
    return beyond_ellipse(a, std::max(b, a / 100), x, y);
  }
  const FloatLanes along = hn::Sub(x, floats(a)), across = hn::Sub(y, floats(b));
  return hn::Add(plan_length(above_zero(along), above_zero(across)), hn::Min(hn::Max(along, across), floats(0)));
}

void soft_stamp_kernel(const SoftStamp& stamp, Fade fade, const Window& window, Raster& mask) {
  const Floats d;
  const auto lanes = static_cast<std::int64_t>(hn::Lanes(d));
  const FloatLanes none = floats(static_cast<float>(fade.margin + fade.falloff));
  const FloatLanes rate = floats(static_cast<float>(1 / std::max(fade.falloff, 1e-12)));
  for (std::int64_t i = window.west; i < window.east; i += lanes) {
    std::array<float, hn::MaxLanes(Floats())> offsets;
    for (std::int64_t lane = 0; lane < lanes; ++lane) {
      offsets[lane] = static_cast<float>(window.place(i + lane) - stamp.middle.x);
    }
    const auto wanted = hn::FirstN(d, static_cast<std::size_t>(std::min(window.east - i, lanes)));
    for (std::int64_t j = window.south; j < window.north; ++j) {
      float* samples = mask.row(j).data() + (i - mask.window().west);
      const FloatLanes before = hn::LoadU(d, samples);
      // In a dense forest, most is covered already.
      if (hn::AllFalse(d, hn::And(wanted, hn::Lt(before, floats(1))))) {
        continue;
      }
      const FloatLanes north = floats(static_cast<float>(window.place(j) - stamp.middle.y));
      const FloatLanes value =
          hn::Min(hn::Mul(hn::Sub(none, beyond_stamp(stamp, hn::LoadU(d, offsets.data()), north)), rate), floats(1));
      hn::StoreU(hn::IfThenElse(hn::And(wanted, hn::Gt(value, before)), value, before), d, samples);
    }
  }
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(soft_stamp_kernel);

void stamp_softly(const SoftStamp& stamp, Fade fade, const Window& window, Raster& mask) {
  HWY_DYNAMIC_DISPATCH(soft_stamp_kernel)(stamp, fade, window, mask);
}

}  // namespace croft
#endif
