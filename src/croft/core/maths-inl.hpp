// The functions of maths.hpp, in each lane and with the same bits. Highway includes this once for each instruction set,
// which the guard allows.
#if defined(CROFT_CORE_MATHS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CROFT_CORE_MATHS_INL
#undef CROFT_CORE_MATHS_INL
#else
#define CROFT_CORE_MATHS_INL
#endif

#include <limits>

#include "croft/core/maths.hpp"
#include "croft/core/series-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {

/// Never -0. Highway's own Floor differs between instruction sets there.
HWY_INLINE DoubleLanes floor_lanes(DoubleLanes x) {
  using wide::all;
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_TARGET == HWY_SSSE3
  const DoubleLanes rounder = hn::CopySign(all(0x1p52), x);
  const DoubleLanes nearest = hn::IfThenElse(hn::Abs(x) < all(0x1p52), (x + rounder) - rounder, x);
  return nearest - hn::IfThenElseZero(nearest > x, all(1));
#else
  return hn::Floor(x) + all(0);
#endif
}

/// Brings angles past `limit`, where exact reduction ends, into the first turn.
HWY_INLINE DoubleLanes within_reach_lanes(DoubleLanes angle, double limit, double turn) {
  using wide::all;
  const auto far = hn::Abs(angle) > all(limit);
  if (HWY_LIKELY(hn::AllFalse(Doubles(), far))) {
    return angle;
  }
  const DoubleLanes turns = angle / all(turn);
  return hn::IfThenElse(far, (turns - floor_lanes(turns)) * all(turn), angle);
}

HWY_INLINE void sin_cos_lanes(DoubleLanes radians, DoubleLanes& sine, DoubleLanes& cosine) {
  using wide::all;
  const DoubleLanes x = within_reach_lanes(radians, 0x1p31, 2 * kPi);
  const DoubleLanes quarters = series::nearest_whole(x * all(2 / kPi));
  // Half of pi in four parts. The first three have 22 bits, so their products with `quarters` are exact.
  const DoubleLanes coarse = (x - quarters * all(0x1.921fb8p0)) - quarters * all(-0x1.5dde98p-23);
  const wide::Wide fine = wide::sum(coarse, quarters * all(-0x1.846988p-48));
  series::sin_cos(quarters, wide::sum(fine.high, fine.low - quarters * all(0x1.8cc51701b839ap-72)), sine, cosine);
}

HWY_INLINE void sin_cos_degrees_lanes(DoubleLanes degrees, DoubleLanes& sine, DoubleLanes& cosine) {
  using wide::all;
  const DoubleLanes x = within_reach_lanes(degrees, 0x1p50, 360);
  const DoubleLanes quarters = series::nearest_whole(x * all(1.0 / 90));
  const DoubleLanes rest = x - quarters * all(90);
  // Radians per degree in two parts, the first of 26 bits.
  const DoubleLanes factor = all(0x1.1df46ap-6);
  const wide::Wide parts = wide::halves(rest);
  const DoubleLanes low = parts.low * factor + rest * all(0x1.294e9c8ae0ec6p-33);
  series::sin_cos(quarters, wide::ordered_sum(parts.high * factor, low), sine, cosine);
}

HWY_INLINE DoubleLanes sin_lanes(DoubleLanes radians) {
  DoubleLanes sine;
  DoubleLanes cosine;
  sin_cos_lanes(radians, sine, cosine);
  return sine;
}

HWY_INLINE DoubleLanes cos_lanes(DoubleLanes radians) {
  DoubleLanes sine;
  DoubleLanes cosine;
  sin_cos_lanes(radians, sine, cosine);
  return cosine;
}

HWY_INLINE DoubleLanes tan_lanes(DoubleLanes radians) {
  DoubleLanes sine;
  DoubleLanes cosine;
  sin_cos_lanes(radians, sine, cosine);
  return series::tidied(sine / cosine);
}

inline DoubleLanes atan2_lanes(DoubleLanes y, DoubleLanes x) {
  using wide::all;
  const auto steep = hn::Abs(y) > hn::Abs(x);
  DoubleLanes rise = hn::Abs(hn::IfThenElse(steep, x, y));
  DoubleLanes run = hn::Abs(hn::IfThenElse(steep, y, x));
  const auto endless = run == all(kInfinity);
  rise = hn::IfThenElse(hn::And(endless, rise == run), all(1), hn::IfThenElse(endless, rise - rise, rise));
  run = hn::IfThenElse(hn::Or(endless, run == all(0)), all(1), run);
  const DoubleLanes scale =
      hn::IfThenElse(run > all(0x1p1000), all(0.25), hn::IfThenElse(run < all(0x1p-900), all(0x1p200), all(1)));
  const wide::Wide flat = series::atan(rise * scale, run * scale);

  // The angle is 0, 1 or 2 right angles, plus or minus the one in the first octant.
  const auto west = x < all(0);
  const DoubleLanes quarters = hn::IfThenElse(steep, all(1), hn::IfThenElseZero(west, all(2)));
  const DoubleLanes sign = hn::IfThenElse(hn::Xor(steep, west), all(-1), all(1));
  const wide::Wide main = wide::ordered_sum(quarters * all(kPi / 2), sign * flat.high);
  const DoubleLanes angle = main.high + (main.low + (quarters * all(0x1.1a62633145c07p-54) + sign * flat.low));
  return series::tidied(hn::IfThenElse(y < all(0), hn::Neg(angle), angle));
}

HWY_INLINE DoubleLanes atan_lanes(DoubleLanes x) { return atan2_lanes(x, wide::all(1)); }

/// The other leg of a right triangle whose hypotenuse is 1.
HWY_INLINE DoubleLanes other_leg_lanes(DoubleLanes leg) {
  const wide::Wide square = wide::product(leg, leg);
  return hn::Sqrt((wide::all(1) - square.high) - square.low);
}

HWY_INLINE DoubleLanes asin_lanes(DoubleLanes x) { return atan2_lanes(x, other_leg_lanes(x)); }

HWY_INLINE DoubleLanes acos_lanes(DoubleLanes x) { return atan2_lanes(other_leg_lanes(x), x); }

inline DoubleLanes exp_lanes(DoubleLanes x) { return series::tidied(series::exp({x, wide::all(0)})); }

inline DoubleLanes log_lanes(DoubleLanes x) {
  using wide::all;
  const DoubleLanes beyond =
      hn::IfThenElse(x == all(0), all(-kInfinity), all(std::numeric_limits<double>::quiet_NaN()));
  return hn::IfThenElse(x > all(0), hn::IfThenElse(x < all(kInfinity), series::log(x).high, x), beyond);
}

inline DoubleLanes pow_lanes(DoubleLanes x, DoubleLanes y) {
  using wide::all;
  const DoubleLanes base = hn::Abs(x);
  // Beyond this any base but 1 overflows or vanishes, and the exact product would overflow as well.
  const DoubleLanes exponent = series::clamped(y, 0x1p70);
  DoubleLanes size = series::exp(wide::product(series::log(base), {exponent, all(0)}));
  const DoubleLanes extreme = hn::IfThenElseZero(hn::Xor(base == all(0), y > all(0)), all(kInfinity));
  size = hn::IfThenElse(hn::Or(base == all(0), base == all(kInfinity)), extreme, size);

  const auto negative = x < all(0);
  const DoubleLanes whole = floor_lanes(exponent);
  const auto odd = floor_lanes(whole * all(0.5)) * all(2) < whole;
  const auto undefined = hn::Or(hn::And(negative, whole < exponent), hn::Or(hn::IsNaN(x), hn::IsNaN(y)));
  const DoubleLanes power = hn::IfThenElse(hn::And(negative, odd), all(0) - size, size);
  return hn::IfThenElse(hn::Or(y == all(0), x == all(1)), all(1),
                        hn::IfThenElse(undefined, all(std::numeric_limits<double>::quiet_NaN()), power));
}

}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
