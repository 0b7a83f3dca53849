#include "croft/core/number_columns.hpp"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/core/number_columns.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

using HalfFloats = hn::Rebind<float, Doubles>;

void widen_kernel(std::span<const float> from, double* to) {
  for_each_vector(Doubles(), from.size(), [&](auto step) HWY_ATTR {
    step.store(Doubles(), hn::PromoteTo(Doubles(), step.load(HalfFloats(), from.data())), to);
  });
}

bool narrow_kernel(std::span<const double> from, float* to) {
  const Doubles d;
  bool all_fit = true;
  for_each_vector(d, from.size(), [&](auto step) HWY_ATTR {
    const DoubleLanes value = step.load(d, from.data());
    const auto fits = hn::Le(hn::Abs(value), hn::Set(d, std::numeric_limits<float>::max()));
    all_fit &= hn::AllTrue(d, fits);
    const auto narrowed = hn::DemoteTo(HalfFloats(), hn::IfThenElseZero(fits, value));
    step.store(HalfFloats(), hn::Add(narrowed, hn::Zero(HalfFloats())), to);
  });
  return all_fit;
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(widen_kernel);
HWY_EXPORT(narrow_kernel);

void widen(std::span<const float> from, double* to) { HWY_DYNAMIC_DISPATCH(widen_kernel)(from, to); }

bool narrow(std::span<const double> from, float* to) { return HWY_DYNAMIC_DISPATCH(narrow_kernel)(from, to); }

}  // namespace croft
#endif
