// Arithmetic with about twice a double's digits, in each lane. After Dekker, "A floating-point technique for extending
// the available precision" (1971). Highway includes this once for each instruction set, which the guard allows.
#if defined(CROFT_CORE_WIDE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CROFT_CORE_WIDE_INL
#undef CROFT_CORE_WIDE_INL
#else
#define CROFT_CORE_WIDE_INL
#endif

#include "croft/core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE::wide {

/// The number `high + low`, where `low` is what `high` has no digits for.
struct Wide {
  DoubleLanes high, low;
};

/// The same value in every lane.
HWY_INLINE DoubleLanes all(double value) { return hn::Set(Doubles(), value); }

/// Exact.
HWY_INLINE Wide sum(DoubleLanes a, DoubleLanes b) {
  const DoubleLanes high = a + b;
  const DoubleLanes from_b = high - a;
  return {high, (a - (high - from_b)) + (b - from_b)};
}

/// Exact if `large` is 0 or at least as far from 0 as `small`.
HWY_INLINE Wide ordered_sum(DoubleLanes large, DoubleLanes small) {
  const DoubleLanes high = large + small;
  return {high, small - (high - large)};
}

/// In two parts of 26 bits, whose products are exact.
HWY_INLINE Wide halves(DoubleLanes a) {
  const DoubleLanes spread = a * all(0x1p27 + 1);
  const DoubleLanes high = spread - (spread - a);
  return {high, a - high};
}

/// Exact, short of overflow and underflow.
HWY_INLINE Wide product(DoubleLanes a, DoubleLanes b) {
  const Wide p = halves(a);
  const Wide q = halves(b);
  const DoubleLanes high = a * b;
  return {high, (((p.high * q.high - high) + p.high * q.low) + p.low * q.high) + p.low * q.low};
}

HWY_INLINE Wide product(const Wide& a, const Wide& b) {
  const Wide main = product(a.high, b.high);
  return {main.high, main.low + (a.high * b.low + a.low * b.high)};
}

HWY_INLINE Wide choose(hn::Mask<Doubles> which, const Wide& yes, const Wide& no) {
  return {hn::IfThenElse(which, yes.high, no.high), hn::IfThenElse(which, yes.low, no.low)};
}

}  // namespace croft::HWY_NAMESPACE::wide
HWY_AFTER_NAMESPACE();

#endif
