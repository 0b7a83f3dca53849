#include "croft/core/maths.hpp"

#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/core/maths.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/maths-inl.hpp"

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "Croft's results would differ from everyone else's. Compile it without -ffast-math or -Ofast."
#endif

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

void sin_cos_degrees_batch(std::span<const double> degrees, std::span<double> sines, std::span<double> cosines) {
  for_each_vector(Doubles(), degrees.size(), [&](auto step) HWY_ATTR {
    DoubleLanes sine;
    DoubleLanes cosine;
    sin_cos_degrees_lanes(step.load(Doubles(), degrees.data()), sine, cosine);
    step.store(Doubles(), sine, sines.data());
    step.store(Doubles(), cosine, cosines.data());
  });
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(sin_cos_degrees_batch);

Quat turn_about(Vec3 unit_axis, double degrees) {
  const auto [sine, cosine] = maths::sin_cos_degrees(degrees / 2);
  // Adding 0 turns -0 into 0.
  return {unit_axis.x * sine + 0.0, unit_axis.y * sine + 0.0, unit_axis.z * sine + 0.0, cosine};
}

Quat from_angles(Vec3 degrees) {
  const Quat q = turn_about({0, 0, 1}, degrees.z) * turn_about({0, 1, 0}, degrees.y) * turn_about({1, 0, 0}, degrees.x);
  return {q.x + 0.0, q.y + 0.0, q.z + 0.0, q.w + 0.0};
}

}  // namespace croft

namespace croft::maths {

// One number at a time goes through the lanes of the instruction set that every processor has, so there is one
// implementation and nothing to dispatch.
namespace baseline = HWY_NAMESPACE;
using baseline::hn::GetLane;
using baseline::wide::all;

double sin(double radians) { return GetLane(baseline::sin_lanes(all(radians))); }
double cos(double radians) { return GetLane(baseline::cos_lanes(all(radians))); }
double tan(double radians) { return GetLane(baseline::tan_lanes(all(radians))); }
double asin(double x) { return GetLane(baseline::asin_lanes(all(x))); }
double acos(double x) { return GetLane(baseline::acos_lanes(all(x))); }
double atan(double x) { return GetLane(baseline::atan_lanes(all(x))); }
double atan2(double y, double x) { return GetLane(baseline::atan2_lanes(all(y), all(x))); }
double exp(double x) { return GetLane(baseline::exp_lanes(all(x))); }
double log(double x) { return GetLane(baseline::log_lanes(all(x))); }
double pow(double x, double y) { return GetLane(baseline::pow_lanes(all(x), all(y))); }

SinCos sin_cos_degrees(double degrees) {
  baseline::DoubleLanes sine;
  baseline::DoubleLanes cosine;
  baseline::sin_cos_degrees_lanes(all(degrees), sine, cosine);
  return {GetLane(sine), GetLane(cosine)};
}

void sin_cos_degrees(std::span<const double> degrees, std::span<double> sines, std::span<double> cosines) {
  assert(sines.size() == degrees.size() && cosines.size() == degrees.size());
  HWY_DYNAMIC_DISPATCH(sin_cos_degrees_batch)(degrees, sines, cosines);
}

}  // namespace croft::maths
#endif
