#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "croft/data/column.hpp"

namespace croft::expression {

/// All that the machine can do, on numbers alone. Comparisons give 1 or 0.
enum class Op {
  // clang-format off
  add, subtract, multiply, divide, min, max, less, less_equal, equal, not_equal,
  select,  ///< The second operand where the first is not 0, else the third.
  abs, floor, sqrt, sin, cos, tan, asin, acos, atan2, exp, log, pow,
  // clang-format on
};

/// Straight-line code over columns. Its registers are the inputs, then the constants, then the temporaries.
struct Program {
  struct Instruction {
    Op op{};
    std::array<std::size_t, 3> operands{};
    std::size_t result = 0;
  };

  std::size_t input_count = 0;
  std::vector<double> constants;
  std::size_t temporary_count = 0;
  std::vector<Instruction> instructions;
  std::vector<std::size_t> results;
};

/// A number in a program being built.
struct Scalar {
  std::size_t index = 0;
};

/// Builds a program, working out what is constant and computing nothing twice.
class ProgramBuilder {
 public:
  Scalar constant(double value);
  /// The column at that place in the list that the program will be run on.
  Scalar input(std::size_t place);
  Scalar apply(Op op, Scalar a) { return apply(op, a, a, a); }
  Scalar apply(Op op, Scalar a, Scalar b) { return apply(op, a, b, b); }
  Scalar apply(Op op, Scalar a, Scalar b, Scalar c);

  std::optional<double> constant_value(Scalar scalar) const { return values_[scalar.index].constant; }
  Program finish(std::span<const Scalar> results) const;

 private:
  struct Value {
    std::optional<double> constant;
    std::optional<std::size_t> input;
    Op op{};
    std::array<std::size_t, 3> operands{};

    bool computed() const { return !constant && !input; }
  };

  Scalar intern(const Value& value, std::uint64_t detail);

  std::vector<Value> values_;
  std::map<std::tuple<bool, bool, std::uint64_t, std::array<std::size_t, 3>>, std::size_t> known_;
  std::size_t input_count_ = 0;
};

}  // namespace croft::expression
