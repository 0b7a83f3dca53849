#include "croft/graph/expression/hoisting.hpp"

#include <gtest/gtest.h>

#include <bit>

#include "croft/core/hash.hpp"
#include "croft/graph/expression/machine.hpp"

namespace croft::test {
namespace {

using expression::Op;
using expression::Program;

// Of x, another input, and y.
Program random_program(std::uint64_t seed) {
  expression::ProgramBuilder builder;
  std::vector<expression::Scalar> made{builder.input(0), builder.input(1), builder.input(2), builder.constant(0),
                                       builder.constant(-1.5)};
  const auto draw = [&seed](std::size_t count) { return (seed = mix(seed + 1)) % count; };
  for (std::size_t steps = draw(12); steps > 0; --steps) {
    const auto op = static_cast<Op>(draw(static_cast<std::size_t>(Op::pow) + 1));
    const expression::Scalar a = made[draw(made.size())], b = made[draw(made.size())], c = made[draw(made.size())];
    made.push_back(op == Op::select ? builder.apply(op, a, b, c) : builder.apply(op, a, b));
  }
  return builder.finish(std::span(made).last(2));
}

TEST(Hoisting, ChangesNoBitOfAnyResult) {
  std::size_t moved = 0;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    const Program program = random_program(seed);
    const std::vector<Numbers> inputs{static_cast<double>(seed % 5) - 2, 0.25, static_cast<double>(seed % 3) - 1};
    const expression::Hoisted hoisted = hoist(program, {0, 2});
    std::vector<Numbers> handed{7.0, inputs[1], 7.0};
    handed.resize(3 + hoisted.places[0].size() + hoisted.places[1].size());
    for (std::size_t axis = 0; axis < 2; ++axis) {
      moved += hoisted.along[axis].instructions.size();
      const auto values = execute_partly(hoisted.along[axis], std::span(&inputs[2 * axis], 1), 1);
      for (std::size_t result = 0; result < values.size(); ++result) {
        handed.at(hoisted.places[axis].at(result)) = values[result][0];
      }
    }
    const expression::Outcome whole = execute(program, inputs, 1), parts = execute(hoisted.rest, handed, 1);
    ASSERT_EQ(parts.repaired, whole.repaired) << seed;
    for (std::size_t result = 0; result < 2; ++result) {
      ASSERT_EQ(std::bit_cast<std::uint64_t>(parts.columns[result][0]),
                std::bit_cast<std::uint64_t>(whole.columns[result][0]))
          << seed;
    }
  }
  EXPECT_GT(moved, 500U);
}

}  // namespace
}  // namespace croft::test
