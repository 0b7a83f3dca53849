#include "croft/graph/expression/machine.hpp"

#include <algorithm>

#include "croft/core/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/graph/expression/machine.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/lanes-inl.hpp"
#include "croft/core/maths-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

using expression::Op;
using Operands = std::array<const double*, 3>;

template <Op Which>
HWY_INLINE DoubleLanes operate(DoubleLanes a, DoubleLanes b, DoubleLanes c) {
  const DoubleLanes one = hn::Set(Doubles(), 1);
  switch (Which) {
      // clang-format off
    case Op::add: return hn::Add(a, b);
    case Op::subtract: return hn::Sub(a, b);
    case Op::multiply: return hn::Mul(a, b);
    case Op::divide: return hn::Div(a, b);
    // Processors' own min and max disagree about NaN and -0, and their "not equal" about NaN.
    // Ours pass over a NaN on either side, so that they can guard against one.
    case Op::min: return hn::IfThenElse(hn::AndNot(hn::Lt(b, a), hn::Eq(a, a)), a, b);
    case Op::max: return hn::IfThenElse(hn::AndNot(hn::Lt(a, b), hn::Eq(a, a)), a, b);
    case Op::less: return hn::IfThenElseZero(hn::Lt(a, b), one);
    case Op::less_equal: return hn::IfThenElseZero(hn::Le(a, b), one);
    case Op::equal: return hn::IfThenElseZero(hn::Eq(a, b), one);
    case Op::not_equal: return hn::IfThenZeroElse(hn::Eq(a, b), one);
    case Op::select: return hn::IfThenElse(hn::Eq(a, hn::Zero(Doubles())), c, b);
    case Op::abs: return hn::AndNot(hn::SignBit(Doubles()), a);
    case Op::floor: return floor_lanes(a);
    case Op::sqrt: return hn::Sqrt(a);
    case Op::sin: return sin_lanes(a);
    case Op::cos: return cos_lanes(a);
    case Op::tan: return tan_lanes(a);
    case Op::asin: return asin_lanes(a);
    case Op::acos: return acos_lanes(a);
    case Op::atan2: return atan2_lanes(a, b);
    case Op::exp: return exp_lanes(a);
    case Op::log: return log_lanes(a);
    case Op::pow: return pow_lanes(a, b);
      // clang-format on
  }
  return a;
}

// Registers are padded to whole vectors.
template <Op Which>
void operate_on_rows(const Operands& operands, std::size_t rows, double* result) {
  const Doubles d;
  const auto [a, b, c] = operands;
  for (std::size_t at = 0; at < rows; at += hn::Lanes(d)) {
    hn::StoreU(operate<Which>(hn::LoadU(d, a + at), hn::LoadU(d, b + at), hn::LoadU(d, c + at)), d, result + at);
  }
}

template <std::size_t... Ops>
void operate_by_table(Op op, const Operands& operands, std::size_t rows, double* result,
                      std::index_sequence<Ops...> /*all*/) {
  static constexpr std::array kLoops{operate_on_rows<static_cast<Op>(Ops)>...};
  kLoops[static_cast<std::size_t>(op)](operands, rows, result);
}

void operate_kernel(Op op, const Operands& operands, std::size_t rows, double* result) {
  operate_by_table(op, operands, rows, result, std::make_index_sequence<static_cast<std::size_t>(Op::pow) + 1>());
}

bool copy_finite_kernel(const double* from, std::size_t rows, double* to) {
  const Doubles d;
  bool all_finite = true;
  for_each_vector(d, rows, [&](auto step) HWY_ATTR {
    const DoubleLanes value = step.load(d, from);
    const auto finite = hn::Lt(hn::AndNot(hn::SignBit(d), value), hn::Set(d, kInfinity));
    all_finite &= hn::AllTrue(d, finite);
    step.store(d, hn::IfThenElseZero(finite, hn::Add(value, hn::Zero(d))), to);
  });
  return all_finite;
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(operate_kernel);
HWY_EXPORT(copy_finite_kernel);

namespace expression {
namespace {

// A multiple of every vector's length.
constexpr std::size_t kBlockRows = 256;

// A block of rows for each register. Inputs are read in place where a whole block of them exists.
class Registers {
 public:
  Registers(const Program& program, std::span<const Numbers> inputs)
      : inputs_(inputs.first(program.input_count)),
        sources_(program.input_count + program.constants.size() + program.temporary_count),
        storage_(sources_.size() * kBlockRows) {
    for (std::size_t index = 0; index < sources_.size(); ++index) {
      sources_[index] = own(index);
      if (index < inputs_.size() && inputs_[index].is_constant()) {
        std::fill_n(own(index), kBlockRows, inputs_[index][0]);
      }
    }
    for (std::size_t index = 0; index < program.constants.size(); ++index) {
      std::fill_n(own(inputs_.size() + index), kBlockRows, program.constants[index]);
    }
  }

  void move_to(std::size_t first, std::size_t rows) {
    for (std::size_t index = 0; index < inputs_.size(); ++index) {
      if (!inputs_[index].is_constant()) {
        sources_[index] = inputs_[index].values().data() + first;
        if (rows < kBlockRows) {
          std::fill(std::copy_n(sources_[index], rows, own(index)), own(index) + kBlockRows, 0.0);
          sources_[index] = own(index);
        }
      }
    }
  }

  const double* operator[](std::size_t index) const { return sources_[index]; }
  double* own(std::size_t index) { return storage_.data() + index * kBlockRows; }

 private:
  std::span<const Numbers> inputs_;
  std::vector<const double*> sources_;
  Buffer<double> storage_;
};

// Calls `keep(from, count, to)` for each block of each result.
template <class Keep>
std::vector<Buffer<double>> run_blocks(const Program& program, std::span<const Numbers> inputs, std::size_t rows,
                                       const Keep& keep) {
  std::vector<Buffer<double>> results(program.results.size());
  std::ranges::generate(results, [rows] { return Buffer<double>(rows); });
  Registers registers(program, inputs);
  for (std::size_t first = 0; first < rows; first += kBlockRows) {
    const std::size_t count = std::min(kBlockRows, rows - first);
    registers.move_to(first, count);
    for (const auto& [op, operands, result] : program.instructions) {
      const std::array from{registers[operands[0]], registers[operands[1]], registers[operands[2]]};
      HWY_DYNAMIC_DISPATCH(operate_kernel)(op, from, count, registers.own(result));
    }
    for (std::size_t part = 0; part < results.size(); ++part) {
      keep(registers[program.results[part]], count, results[part].data() + first);
    }
  }
  return results;
}

}  // namespace

Outcome execute(const Program& program, std::span<const Numbers> inputs, std::size_t rows) {
  const bool constant = std::ranges::all_of(inputs, &Numbers::is_constant);
  Outcome outcome;
  const auto keep = [&](const double* from, std::size_t count, double* to) {
    outcome.repaired |= !HWY_DYNAMIC_DISPATCH(copy_finite_kernel)(from, count, to);
  };
  for (Buffer<double>& result : run_blocks(program, inputs, constant ? 1 : rows, keep)) {
    outcome.columns.push_back(constant ? Numbers(result[0]) : Numbers(std::move(result)));
  }
  return outcome;
}

std::vector<Buffer<double>> execute_partly(const Program& program, std::span<const Numbers> inputs, std::size_t rows) {
  return run_blocks(program, inputs, rows,
                    [](const double* from, std::size_t count, double* to) { std::copy_n(from, count, to); });
}

double compute(Op op, double a, double b, double c) {
  using Block = std::array<double, kBlockRows>;
  const std::array<Block, 3> operands{{{a}, {b}, {c}}};
  Block result;
  HWY_DYNAMIC_DISPATCH(operate_kernel)
  (op, {operands[0].data(), operands[1].data(), operands[2].data()}, 1, result.data());
  return result[0];
}

}  // namespace expression
}  // namespace croft
#endif
