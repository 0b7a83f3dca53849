#pragma once

#include <array>
#include <cstdint>

namespace croft {

/// Adds finite numbers with no rounding, so that their order cannot matter: a fixed-point number wide enough for every
/// double, as in Kulisch's accumulator.
class ExactSum {
 public:
  void add(double number);
  /// The nearest double, with ties to even. It is infinite if the sum is too large for one.
  double value() const;

 private:
  /// Digits of 32 bits from 2^-1074 up, which may run over until they are carried.
  using Digits = std::array<std::int64_t, 70>;

  static void carry(Digits& digits);

  Digits digits_{};
  std::uint32_t uncarried_ = 0;
};

}  // namespace croft
