#include "croft/core/maths.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "croft/core/hash.hpp"

namespace croft {
namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

// The truth is the C library's long double, which has more digits than any error here.
double ulps_off(double got, long double truth) {
  const double size = std::fabs(static_cast<double>(truth));
  return static_cast<double>(std::fabs(got - truth) / (std::nextafter(size, kInfinity) - size));
}

template <class Ours, class Theirs>
double worst_ulps(Range range, Ours ours, Theirs theirs) {
  double worst = 0;
  for (std::uint64_t draw = 0; draw < 20'000; ++draw) {
    // Every other draw is scaled down, to try small exponents too.
    const double x = std::ldexp(range.at(Random{1}.fraction(draw)), draw % 2 == 0 ? 0 : -static_cast<int>(draw % 40));
    const double off = ulps_off(ours(x), theirs(x));
    worst = std::isnan(off) ? kInfinity : std::max(worst, off);
  }
  return worst;
}

bool same_bits(double a, double b) { return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b); }

TEST(Maths, CircularFunctionsAreAccurateNearAndFar) {
  for (const double far : {7.0, 1e4, 2e9}) {
    EXPECT_LT(worst_ulps({-far, far}, maths::sin, sinl), 1);
    EXPECT_LT(worst_ulps({-far, far}, maths::cos, cosl), 1);
    EXPECT_LT(worst_ulps({-far, far}, maths::tan, tanl), 2.5);
  }
}

TEST(Maths, SinesKeepTheirDigitsBesideTheirZeros) {
  for (double half_turns = 1; half_turns < 5e8; half_turns = std::ceil(half_turns * 1.1)) {
    EXPECT_LT(ulps_off(maths::sin(half_turns * kPi), sinl(half_turns * kPi)), 1) << half_turns;
  }
}

TEST(Maths, HugeAnglesStayOnTheCircle) {
  for (int exponent = 30; exponent < 1024; ++exponent) {
    const double x = std::ldexp(exponent % 2 == 0 ? 1.2345 : -1.789, exponent);
    EXPECT_NEAR(std::hypot(maths::sin(x), maths::cos(x)), 1, 1e-15);
    EXPECT_NEAR(std::hypot(maths::sin_cos_degrees(x).sin, maths::sin_cos_degrees(x).cos), 1, 1e-15);
  }
}

TEST(Maths, InverseFunctionsAreAccurate) {
  EXPECT_LT(worst_ulps({-1, 1}, maths::asin, asinl), 2);
  EXPECT_LT(worst_ulps({-1, 1}, maths::acos, acosl), 2);
  EXPECT_LT(worst_ulps({-3, 3}, maths::atan, atanl), 2);
  EXPECT_LT(worst_ulps({-1e9, 1e9}, maths::atan, atanl), 2);
  for (const double x : {-3.7, 0.9, 5e307, -3e-310}) {
    EXPECT_LT(worst_ulps(
                  {-1.5 * x, 1.5 * x}, [x](double y) { return maths::atan2(y, x); },
                  [x](double y) { return atan2l(y + 0.0, x); }),
              2);
  }
}

TEST(Maths, ExponentialsAndLogarithmsAreAccurate) {
  EXPECT_LT(worst_ulps({-745, 709.7}, maths::exp, expl), 1);
  for (const double top : {1e-305, 2.0, 1e308}) {
    EXPECT_LT(worst_ulps({top / 100, top}, maths::log, logl), 0.51);
  }
  for (const double base : {0.3, 1.0000001, 1.41, 10.0, 1e200}) {
    const double most = 700 / std::log(base);
    EXPECT_LT(worst_ulps(
                  {-most, most}, [base](double y) { return maths::pow(base, y); },
                  [base](double y) { return powl(base, y); }),
              1);
  }
}

TEST(Maths, PowersThatADoubleHoldsAreExact) {
  for (int base = -300; base <= 300; ++base) {
    double power = 1;
    for (int exponent = 0; exponent < 53 && std::fabs(power) < 0x1p53; ++exponent, power *= base) {
      ASSERT_EQ(maths::pow(base, exponent), power) << base << " " << exponent;
    }
    ASSERT_EQ(maths::pow(base * base, 0.5), std::abs(base));
    ASSERT_EQ(maths::pow(base * base, 1.5), std::abs(base * base * base));
  }
  for (int exponent = -1074; exponent < 1024; ++exponent) {
    ASSERT_EQ(maths::pow(2, exponent), std::ldexp(1, exponent));
  }
  for (std::uint64_t draw = 0; draw < 5000; ++draw) {
    const double x = std::ldexp(Random{2}.fraction(draw), static_cast<int>(draw % 2000) - 1000);
    ASSERT_EQ(maths::pow(x, 1), x);
  }
}

TEST(Maths, EdgesOfTheDomainsFollowTheCLibraryWithoutMinusZero) {
  const auto agree = [](double ours, double theirs) {
    return std::isnan(theirs)      ? same_bits(ours, kNaN)
           : std::isnormal(theirs) ? ulps_off(ours, theirs) <= 2
                                   : same_bits(ours, theirs + 0.0);
  };
  const std::initializer_list<double> edges{0,   1,    -1,    2,      -2,        3,          -3,
                                            0.5, -0.5, 1e300, -1e300, kInfinity, -kInfinity, -kNaN};
  for (const double x : edges) {
    EXPECT_PRED2(agree, maths::exp(x), std::exp(x)) << x;
    EXPECT_PRED2(agree, maths::log(x), std::log(x)) << x;
    EXPECT_PRED2(agree, maths::asin(x), std::asin(x)) << x;
    EXPECT_PRED2(agree, maths::acos(x), std::acos(x)) << x;
    for (const double y : edges) {
      EXPECT_PRED2(agree, maths::atan2(y, x), std::atan2(y, x)) << x << " " << y;
      if (x != -kInfinity || y == std::floor(y)) {
        EXPECT_PRED2(agree, maths::pow(x, y), std::pow(x, y)) << x << " " << y;
      }
    }
  }
  EXPECT_PRED2(same_bits, maths::sin(kInfinity), kNaN);
  EXPECT_PRED2(same_bits, maths::sin(-0.0), 0.0);
}

TEST(Maths, DegreesAreAccurateAndExactAtRightAngles) {
  const auto sine = [](double degrees) { return maths::sin_cos_degrees(degrees).sin; };
  EXPECT_LT(worst_ulps({-90, 90}, sine, [](double x) { return sinl(x * std::numbers::pi_v<long double> / 180); }), 1);
  EXPECT_EQ(sine(30), 0.5);
  for (const double turns : {0.0, -1.0, 7.0, -1e9}) {
    EXPECT_EQ(sine(turns * 360 + 200), -sine(20));
    for (const auto& [degrees, sin, cos] : {Vec3{0, 0, 1}, Vec3{90, 1, 0}, Vec3{180, 0, -1}, Vec3{270, -1, 0}}) {
      EXPECT_PRED2(same_bits, maths::sin_cos_degrees(turns * 360 + degrees).sin, sin);
      EXPECT_PRED2(same_bits, maths::sin_cos_degrees(turns * 360 + degrees).cos, cos);
    }
  }
}

TEST(Maths, AnglesTurnAboutXThenYThenZ) {
  EXPECT_LT(length(rotate(turn_about({0, 0, 1}, 90), {1, 0, 0}) - Vec3{0, 1, 0}), 1e-15);
  // X takes north to up, Y takes up to east, and Z takes east to south.
  EXPECT_LT(length(rotate(from_angles({90, 90, -90}), {0, 1, 0}) - Vec3{0, -1, 0}), 1e-15);
  EXPECT_FALSE(std::signbit(turn_about({0, 0, 1}, -90).x));
}

}  // namespace
}  // namespace croft
