#include "croft/graph/expression/program.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "croft/graph/expression/machine.hpp"

namespace croft::expression {

Scalar ProgramBuilder::intern(const Value& value, std::uint64_t detail) {
  const auto [entry, added] =
      known_.try_emplace({value.constant.has_value(), value.input.has_value(), detail, value.operands}, values_.size());
  if (added) {
    values_.push_back(value);
  }
  return {entry->second};
}

Scalar ProgramBuilder::constant(double value) {
  return intern({.constant = value}, std::bit_cast<std::uint64_t>(value));
}

Scalar ProgramBuilder::input(std::size_t place) {
  input_count_ = std::max(input_count_, place + 1);
  return intern({.input = place}, place);
}

Scalar ProgramBuilder::apply(Op op, Scalar a, Scalar b, Scalar c) {
  const std::optional<double> first = constant_value(a);
  if (op == Op::select && first) {
    return *first != 0 ? b : c;
  }
  if (first && constant_value(b) && constant_value(c)) {
    return constant(compute(op, *first, *constant_value(b), *constant_value(c)));
  }
  return intern({.op = op, .operands = {a.index, b.index, c.index}}, static_cast<std::uint64_t>(op));
}

Program ProgramBuilder::finish(std::span<const Scalar> results) const {
  // The last value that reads each one. 0 is never a reader, so it marks what is not needed.
  std::vector<std::size_t> last_reader(values_.size());
  for (const Scalar result : results) {
    last_reader[result.index] = values_.size();
  }
  for (std::size_t index = values_.size(); index-- > 0;) {
    if (last_reader[index] > 0 && values_[index].computed()) {
      for (const std::size_t operand : values_[index].operands) {
        last_reader[operand] = std::max(last_reader[operand], index);
      }
    }
  }

  Program program{.input_count = input_count_};
  std::vector<std::size_t> registers(values_.size());
  for (std::size_t index = 0; index < values_.size(); ++index) {
    registers[index] = values_[index].input.value_or(input_count_ + program.constants.size());
    if (values_[index].constant && last_reader[index] > 0) {
      program.constants.push_back(*values_[index].constant);
    }
  }

  // Temporaries are reused, so that a long expression still works within the first-level cache.
  std::vector<std::size_t> spare;
  for (std::size_t index = 0; index < values_.size(); ++index) {
    const Value& value = values_[index];
    if (!value.computed() || last_reader[index] == 0) {
      continue;
    }
    for (const std::size_t operand : value.operands) {
      if (values_[operand].computed() && last_reader[operand] == index) {
        spare.push_back(registers[operand]);
        last_reader[operand] = 0;
      }
    }
    if (spare.empty()) {
      spare.push_back(input_count_ + program.constants.size() + program.temporary_count++);
    }
    registers[index] = spare.back();
    spare.pop_back();
    const auto [a, b, c] = value.operands;
    program.instructions.push_back({value.op, {registers[a], registers[b], registers[c]}, registers[index]});
  }
  for (const Scalar result : results) {
    program.results.push_back(registers[result.index]);
  }
  return program;
}

}  // namespace croft::expression
