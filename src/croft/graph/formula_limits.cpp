#include "croft/graph/formula_limits.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "croft/core/maths.hpp"

namespace croft {
namespace {

// Rounding never reorders sums, products and roots, so their ends are exact. Powers may be out by a few bits.
constexpr double kPowerSlack = 1 + 1e-9;
constexpr double kLargestInput = std::numeric_limits<double>::max();

struct Interval {
  double low = -kInfinity, high = kInfinity;
  bool may_be_nan = true;

  bool is_finite() const { return !may_be_nan && std::isfinite(low) && std::isfinite(high); }
  double largest() const { return std::max(std::abs(low), std::abs(high)); }
};

Interval spanning(std::initializer_list<double> ends) {
  const auto [low, high] = std::minmax(ends);
  return {low, high, false};
}

Interval joined(Interval a, Interval b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high), a.may_be_nan || b.may_be_nan};
}

// Where one is NaN, the other is taken.
Interval lesser_or_greater(Interval both, Interval a, Interval b) {
  both = a.may_be_nan ? joined(both, b) : both;
  both = b.may_be_nan ? joined(both, a) : both;
  return {both.low, both.high, a.may_be_nan && b.may_be_nan};
}

Interval of_finite(expression::Op op, Interval a, Interval b) {
  using enum expression::Op;
  switch (op) {
    case add:
      return spanning({a.low + b.low, a.high + b.high});
    case subtract:
      return spanning({a.low - b.high, a.high - b.low});
    case multiply:
      return spanning({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    case divide:
      return b.low > 0 || b.high < 0 ? spanning({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high})
                                     : Interval{};
    case abs:
      return spanning({0, a.largest()});
    case floor:
      return spanning({std::floor(a.low), std::floor(a.high)});
    case sqrt:
      return a.low >= 0 ? spanning({std::sqrt(a.low), std::sqrt(a.high)}) : Interval{};
    case exp:
      return spanning({0, maths::exp(a.high) * kPowerSlack});
    case pow:
      return a.low >= 0 && b.low >= 0
                 ? spanning({0, maths::pow(a.high, b.low) * kPowerSlack, maths::pow(a.high, b.high) * kPowerSlack})
                 : Interval{};
    default:
      return {};
  }
}

Interval interval_of(expression::Op op, Interval a, Interval b, Interval c) {
  using enum expression::Op;
  switch (op) {
    case min:
      return lesser_or_greater({std::min(a.low, b.low), std::min(a.high, b.high)}, a, b);
    case max:
      return lesser_or_greater({std::max(a.low, b.low), std::max(a.high, b.high)}, a, b);
    case less:
    case less_equal:
    case equal:
    case not_equal:
      return spanning({0, 1});
    case select:
      return joined(b, c);
    case sin:
    case cos:
      return {-kPowerSlack, kPowerSlack, !a.is_finite()};
    default:
      return a.is_finite() && b.is_finite() ? of_finite(op, a, b) : Interval{};
  }
}

Interval interval_of(const Formula::Source& source, const Spill& spill) {
  if (source.kind != Formula::Source::Kind::field) {
    return source.kind == Formula::Source::Kind::random ? spanning({0, 1}) : spanning({-kLargestInput, kLargestInput});
  }
  const auto field = static_cast<Field>(source.index);
  if (field == Field::density || field == Field::steepness) {
    return spanning({0, 1});
  }
  const bool is_scale = field >= Field::sx && field <= Field::sz;
  const bool is_bound = field >= Field::min_x && field <= Field::max_z;
  const double largest = is_scale ? spill.scale : is_bound ? spill.radius : kLargestInput;
  return spanning({-largest, largest});
}

}  // namespace

double largest_result(const Formula& formula, const Spill& spill) {
  const expression::Program& program = formula.program;
  std::vector<Interval> registers(program.input_count + program.constants.size() + program.temporary_count);
  for (std::size_t input = 0; input < program.input_count; ++input) {
    registers[input] = interval_of(formula.sources[input], spill);
  }
  for (std::size_t index = program.input_count; const double constant : program.constants) {
    registers[index++] = std::isnan(constant) ? Interval{} : spanning({constant});
  }
  for (const auto& [op, operands, result] : program.instructions) {
    registers[result] = interval_of(op, registers[operands[0]], registers[operands[1]], registers[operands[2]]);
  }
  double largest = 0;
  for (const std::size_t result : program.results) {
    largest = std::max(largest, registers[result].largest());
  }
  return largest;
}

}  // namespace croft
