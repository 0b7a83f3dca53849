// Taylor series near 0, and the exact steps that bring an argument there: the parts that maths-inl.hpp is made of.
// Highway includes this once for each instruction set, which the guard allows.
#if defined(CROFT_CORE_SERIES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CROFT_CORE_SERIES_INL
#undef CROFT_CORE_SERIES_INL
#else
#define CROFT_CORE_SERIES_INL
#endif

#include <array>
#include <cstddef>
#include <limits>
#include <numbers>

#include "croft/core/vectors.hpp"
#include "croft/core/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE::series {

using wide::all;
using wide::Wide;
using Lanewise = hn::Mask<Doubles>;

/// 1 / first!, sign / (first + step)!, 1 / (first + 2 step)! and so on.
template <std::size_t Count>
constexpr std::array<double, Count> over_factorials(int first, int step, double sign) {
  std::array<double, Count> terms{};
  double numerator = 1;
  for (std::size_t term = 0; term < Count; ++term, numerator *= sign) {
    double factorial = 1;
    for (int factor = 2; factor <= first + step * static_cast<int>(term); ++factor) {
      factorial *= factor;
    }
    terms[term] = numerator / factorial;
  }
  return terms;
}

/// 1 / first, sign / (first + 2), 1 / (first + 4) and so on.
template <std::size_t Count>
constexpr std::array<double, Count> over_odd_numbers(int first, double sign) {
  std::array<double, Count> terms{};
  double numerator = 1;
  for (std::size_t term = 0; term < Count; ++term, numerator *= sign) {
    terms[term] = numerator / (first + 2 * static_cast<int>(term));
  }
  return terms;
}

/// terms[0] + terms[1] x + terms[2] x^2 and so on. Even and odd powers are two chains, which run side by side.
template <std::size_t Count>
HWY_INLINE DoubleLanes polynomial(const std::array<double, Count>& terms, DoubleLanes x) {
  static_assert(Count % 2 == 0);
  const DoubleLanes square = x * x;
  DoubleLanes even = all(terms[Count - 2]);
  DoubleLanes odd = all(terms[Count - 1]);
#pragma GCC unroll 8
  for (std::size_t term = Count - 2; term > 0; term -= 2) {
    even = even * square + all(terms[term - 2]);
    odd = odd * square + all(terms[term - 1]);
  }
  return even + odd * x;
}

/// Added to a number below 2^51, this leaves the nearest whole number in the lowest bits.
constexpr double kRounder = 0x1.8p52;

HWY_INLINE DoubleLanes nearest_whole(DoubleLanes x) { return (x + all(kRounder)) - all(kRounder); }

HWY_INLINE WordLanes low_bits(DoubleLanes whole) { return hn::BitCast(Words(), whole + all(kRounder)); }

HWY_INLINE DoubleLanes clamped(DoubleLanes x, double limit) {
  return hn::IfThenElse(x > all(limit), all(limit), hn::IfThenElse(x < all(-limit), all(-limit), x));
}

/// Without -0, and with one NaN for all: processors differ in the sign of those that they make.
HWY_INLINE DoubleLanes tidied(DoubleLanes x) {
  return hn::IfThenElse(hn::IsNaN(x), all(std::numeric_limits<double>::quiet_NaN()), x + all(0));
}

/// Of `quarters` right angles plus `rest` radians, which is within an eighth of a turn.
HWY_INLINE void sin_cos(DoubleLanes quarters, const Wide& rest, DoubleLanes& sine, DoubleLanes& cosine) {
  constexpr auto kSineTerms = over_factorials<8>(3, 2, -1);
  constexpr auto kCosineTerms = over_factorials<8>(4, 2, -1);
  const DoubleLanes square = rest.high * rest.high;
  const Wide parabola = wide::ordered_sum(all(1), square * all(-0.5));
  const DoubleLanes s = rest.high + (rest.low * parabola.high - rest.high * square * polynomial(kSineTerms, square));
  const DoubleLanes c =
      parabola.high + (parabola.low + (square * square * polynomial(kCosineTerms, square) - rest.high * rest.low));

  const WordLanes quadrant = low_bits(quarters);
  const WordLanes one = hn::Set(Words(), 1);
  const Lanewise odd = hn::RebindMask(Doubles(), hn::TestBit(quadrant, one));
  const DoubleLanes sine_sign = hn::BitCast(Doubles(), hn::ShiftLeft<63>(hn::ShiftRight<1>(quadrant)));
  const DoubleLanes cosine_sign = hn::BitCast(Doubles(), hn::ShiftLeft<63>(hn::ShiftRight<1>(quadrant + one)));
  sine = tidied(hn::Xor(hn::IfThenElse(odd, c, s), sine_sign));
  cosine = tidied(hn::Xor(hn::IfThenElse(odd, s, c), cosine_sign));
}

/// The angle whose tangent is `rise / run`, for 0 <= rise <= run and a run far from overflow and underflow.
HWY_INLINE Wide atan(DoubleLanes rise, DoubleLanes run) {
  constexpr auto kTerms = over_odd_numbers<16>(3, -1);
  // Measured from the nearest of three slopes, 0, 1/2 and 1, whose products and differences are exact.
  const Lanewise middle = rise > run * all(0.3125);
  const Lanewise steep = rise > run * all(0.75);
  const DoubleLanes slope = hn::IfThenElse(steep, all(1), hn::IfThenElseZero(middle, all(0.5)));
  const Wide base =
      wide::choose(steep, {all(0x1.921fb54442d18p-1), all(0x1.1a62633145c07p-55)},
                   wide::choose(middle, {all(0x1.dac670561bb4fp-2), all(0x1.a2b7f222f65e2p-56)}, {all(0), all(0)}));
  const DoubleLanes rest = (rise - slope * run) / (run + slope * rise);
  const DoubleLanes square = rest * rest;
  const Wide main = wide::ordered_sum(base.high, rest);
  return {main.high, main.low + (base.low - rest * square * polynomial(kTerms, square))};
}

/// The natural logarithm of 2. The first part has 40 bits, so its product with any exponent is exact.
constexpr double kLogTwoHigh = 0x1.62e42fefa4p-1;  // NOLINT(modernize-use-std-numbers)
constexpr double kLogTwoLow = -0x1.8432a1b0e2634p-43;

/// For a whole exponent from -1022 to 1023.
HWY_INLINE DoubleLanes power_of_two(DoubleLanes exponent) {
  return hn::BitCast(Doubles(), hn::ShiftLeft<52>(low_bits(exponent + all(1023))));
}

/// Errs by about 0.03 ulp before its last rounding, so a result that a double can hold comes out exactly.
HWY_INLINE DoubleLanes exp(const Wide& x) {
  constexpr auto kTerms = over_factorials<12>(3, 1, 1);
  constexpr double kPastOverflow = 800;
  const DoubleLanes high = clamped(x.high, kPastOverflow);
  const DoubleLanes low = hn::IfThenElseZero(high == x.high, x.low);
  const DoubleLanes twos = nearest_whole(high * all(std::numbers::log2e));
  const Wide rest = wide::sum(high - twos * all(kLogTwoHigh), low - twos * all(kLogTwoLow));

  const Wide square = wide::product(rest.high, rest.high);
  const Wide line = wide::ordered_sum(all(1), rest.high);
  const Wide parabola = wide::ordered_sum(line.high, square.high * all(0.5));
  const DoubleLanes lows = (line.low + parabola.low) + (square.low * all(0.5) + rest.low * parabola.high);
  const DoubleLanes near_one = parabola.high + (lows + rest.high * square.high * polynomial(kTerms, rest.high));
  // In two steps, since the whole power may not be a double.
  const DoubleLanes half = nearest_whole(twos * all(0.5));
  return near_one * power_of_two(half) * power_of_two(twos - half);
}

/// To about 64 bits, for a finite x above 0. It uses log m = 2 (s + s^3 / 3 + s^5 / 5 ...), s = (m - 1) / (m + 1).
HWY_INLINE Wide log(DoubleLanes x) {
  constexpr auto kTerms = over_odd_numbers<12>(5, 1);
  const Lanewise denormal = x < all(std::numeric_limits<double>::min());
  const DoubleLanes normal = hn::IfThenElse(denormal, x * all(0x1p54), x);
  // Adding what the square root of a half lacks of 1 carries into the exponent where m would pass the root of 2.
  const WordLanes one = hn::BitCast(Words(), all(1));
  const WordLanes bits = hn::BitCast(Words(), normal);
  const WordLanes exponent = hn::ShiftRight<52>(bits + (one - hn::BitCast(Words(), all(std::numbers::sqrt2 / 2))));
  const DoubleLanes m = hn::BitCast(Doubles(), bits + one - hn::ShiftLeft<52>(exponent));
  const DoubleLanes twos = hn::Or(hn::BitCast(Doubles(), exponent), all(0x1p52)) -
                           hn::IfThenElse(denormal, all(0x1p52 + 1023 + 54), all(0x1p52 + 1023));

  const DoubleLanes above = m - all(1);
  const Wide below = wide::ordered_sum(all(2), above);
  const DoubleLanes quotient = above / below.high;
  const Wide back = wide::product(quotient, below.high);
  const Wide s{quotient, (((above - back.high) - back.low) - quotient * below.low) / below.high};

  const Wide square = wide::product(s, s);
  const Wide tail = wide::ordered_sum(all(1.0 / 3), square.high * polynomial(kTerms, square.high));
  const Wide cubic = wide::product(wide::product(square, s), {tail.high, tail.low + all(0x1p-54 / 3)});
  const Wide half = wide::ordered_sum(s.high, cubic.high);
  const Wide main = wide::ordered_sum(twos * all(kLogTwoHigh), half.high * all(2));
  return wide::ordered_sum(main.high, main.low + ((half.low + (s.low + cubic.low)) * all(2) + twos * all(kLogTwoLow)));
}

}  // namespace croft::HWY_NAMESPACE::series
HWY_AFTER_NAMESPACE();

#endif
