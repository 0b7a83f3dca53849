#include "croft/core/number_columns.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "croft/core/instruction_sets.hpp"

namespace croft::test {
namespace {

TEST(NumberColumns, WhatNoFloatHoldsBecomesZero) {
  for (const InstructionSet& set : instruction_sets()) {
    const ForcedInstructionSet forced(set);
    const std::vector<double> numbers{0.1, -1e-60, -3, 4, 5, 6, 7, 8, 9, -1e39};
    std::vector<float> floats(numbers.size());
    EXPECT_TRUE(narrow(std::span(numbers).first(9), floats.data()));
    EXPECT_FALSE(narrow(numbers, floats.data()));
    std::vector<double> again(numbers.size());
    widen(floats, again.data());
    EXPECT_THAT(again, testing::ElementsAre(0.1F, 0, -3, 4, 5, 6, 7, 8, 9, 0)) << set.name;
    EXPECT_FALSE(std::signbit(again[1]));
  }
}

}  // namespace
}  // namespace croft::test
