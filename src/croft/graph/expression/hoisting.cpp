#include "croft/graph/expression/hoisting.hpp"

#include <algorithm>

namespace croft::expression {
namespace {

// The first two are the axes.
constexpr std::size_t kRest = 2;

class Hoister {
 public:
  Hoister(const Program& program, std::array<std::optional<std::size_t>, 2> axes) : next_place_(program.input_count) {
    for (std::size_t input = 0; input < program.input_count; ++input) {
      const std::size_t part = input == axes[0] ? 0 : input == axes[1] ? 1 : kRest;
      registers_.push_back({part, parts_[part].input(part == kRest ? input : 0)});
    }
    for (const double constant : program.constants) {
      registers_.push_back({.constant = constant});
    }
    registers_.resize(registers_.size() + program.temporary_count);
    std::ranges::for_each(program.instructions, [this](const Program::Instruction& step) { add(step); });
    for (const std::size_t result : program.results) {
      results_[kRest].push_back(seen_from(kRest, registers_[result]));
    }
  }

  Hoisted finish() const {
    const auto program = [this](std::size_t part) { return parts_[part].finish(results_[part]); };
    return {{program(0), program(1)}, places_, program(kRest)};
  }

 private:
  struct Held {
    std::size_t part = kRest;
    Scalar scalar;
    std::optional<double> constant;
  };

  void add(const Program::Instruction& step) {
    std::optional<std::size_t> part;
    for (const std::size_t operand : step.operands) {
      if (const Held& held = registers_[operand]; !held.constant) {
        part = part.value_or(held.part) == held.part ? held.part : kRest;
      }
    }
    const std::size_t home = part.value_or(kRest);
    std::array<Scalar, 3> operands;
    std::ranges::transform(step.operands, operands.begin(),
                           [&](std::size_t operand) { return seen_from(home, registers_[operand]); });
    registers_[step.result] = {home, parts_[home].apply(step.op, operands[0], operands[1], operands[2])};
  }

  Scalar seen_from(std::size_t part, const Held& held) {
    if (held.constant || held.part == part) {
      return held.constant ? parts_[part].constant(*held.constant) : held.scalar;
    }
    std::vector<Scalar>& handed = results_[held.part];
    const std::size_t place = std::ranges::find(handed, held.scalar.index, &Scalar::index) - handed.begin();
    if (place == handed.size()) {
      handed.push_back(held.scalar);
      places_[held.part].push_back(next_place_++);
    }
    return parts_[kRest].input(places_[held.part][place]);
  }

  std::size_t next_place_;
  std::array<std::vector<std::size_t>, 2> places_;
  std::array<ProgramBuilder, 3> parts_;
  std::array<std::vector<Scalar>, 3> results_;
  std::vector<Held> registers_;
};

}  // namespace

Hoisted hoist(const Program& program, std::array<std::optional<std::size_t>, 2> axes) {
  return Hoister(program, axes).finish();
}

}  // namespace croft::expression
