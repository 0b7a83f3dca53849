#include "croft/algorithms/points/exact_sum.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

namespace croft {
namespace {

constexpr int kDigitBits = 32;
constexpr std::uint64_t kDigitMask = 0xffffffff;
constexpr int kFractionBits = 52;
constexpr int kLowestPower = -1074;

}  // namespace

void ExactSum::add(double number) {
  const auto bits = std::bit_cast<std::uint64_t>(number);
  const std::uint64_t exponent = bits >> kFractionBits & 0x7ff;
  const std::uint64_t leading_one = std::uint64_t{1} << kFractionBits;
  const std::uint64_t whole = (bits & (leading_one - 1)) | (exponent > 0 ? leading_one : 0);
  const std::uint64_t place = std::max<std::uint64_t>(exponent, 1) - 1;
  const std::uint64_t shift = place % kDigitBits;
  const std::uint64_t upper = whole >> (kDigitBits - shift);
  const std::int64_t sign = number < 0 ? -1 : 1;
  digits_[place / kDigitBits] += sign * static_cast<std::int64_t>(whole << shift & kDigitMask);
  digits_[place / kDigitBits + 1] += sign * static_cast<std::int64_t>(upper & kDigitMask);
  digits_[place / kDigitBits + 2] += sign * static_cast<std::int64_t>(upper >> kDigitBits);
  if (++uncarried_ == 1U << 30) {
    carry(digits_);
    uncarried_ = 0;
  }
}

// Leaves the sign in the last digit.
void ExactSum::carry(Digits& digits) {
  for (std::size_t place = 0; place + 1 < digits.size(); ++place) {
    digits[place + 1] += digits[place] >> kDigitBits;
    digits[place] &= static_cast<std::int64_t>(kDigitMask);
  }
}

double ExactSum::value() const {
  Digits digits = digits_;
  carry(digits);
  const bool negative = digits.back() < 0;
  if (negative) {
    std::ranges::transform(digits, digits.begin(), std::negate<>());
    carry(digits);
  }
  // The leading 63 bits, with the last one set if any below it is, round as the whole would.
  std::uint64_t leading = 0;
  int dropped = 0;
  for (std::size_t bit = digits.size() * kDigitBits; bit-- > 0;) {
    const auto set = static_cast<std::uint64_t>(digits[bit / kDigitBits] >> bit % kDigitBits & 1);
    const bool full = leading >> 62 != 0;
    leading = (full ? leading : leading << 1) | set;
    dropped += full ? 1 : 0;
  }
  const double size = std::ldexp(static_cast<double>(leading), dropped + kLowestPower);
  return negative ? -size : size;
}

}  // namespace croft
