#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cmath>
#include <vector>

#include "croft/core/instruction_sets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/maths_lanes_test.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/maths-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

// One column of results for each function.
std::vector<std::vector<double>> every_function(const std::vector<double>& xs, const std::vector<double>& ys) {
  std::vector<std::vector<double>> columns;
  for (std::size_t at = 0; at < xs.size(); at += hn::Lanes(Doubles())) {
    const DoubleLanes x = hn::LoadU(Doubles(), &xs[at]);
    const DoubleLanes y = hn::LoadU(Doubles(), &ys[at]);
    const std::array results{sin_lanes(x),  cos_lanes(x),    tan_lanes(x),      asin_lanes(x),
                             acos_lanes(x), atan_lanes(x),   atan2_lanes(y, x), exp_lanes(x),
                             log_lanes(x),  pow_lanes(x, y), floor_lanes(x)};
    columns.resize(results.size(), xs);
    for (std::size_t function = 0; function < results.size(); ++function) {
      hn::StoreU(results[function], Doubles(), &columns[function][at]);
    }
  }
  return columns;
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {
namespace {

HWY_EXPORT(every_function);

// Ordinary numbers, any bits at all, and the edges of the domains, mixed within each vector.
std::vector<double> awkward_numbers(Random random) {
  const std::array edges{0.0,          -0.0,         1.0,        -1.0,    -3.0,      -0.5,       5e-324,      -5e-324,
                         0x1p52 - 0.5, 0.5 - 0x1p52, 0x1p52 + 1, -0x1p63, kInfinity, -kInfinity, std::nan("")};
  std::vector<double> numbers;
  for (std::uint64_t draw = 0; draw < 4096; ++draw) {
    const auto any = std::bit_cast<double>(random.bits(draw));
    const std::array kinds{Range{-1, 1}.at(random.fraction(draw)), Range{-800, 800}.at(random.fraction(draw)),
                           std::isnan(any) ? 7 : any, edges[random.bits(draw) % edges.size()]};
    numbers.push_back(kinds[mix(random.bits(draw)) % kinds.size()]);
  }
  return numbers;
}

std::uint64_t bits_of(double x) { return std::bit_cast<std::uint64_t>(x); }

TEST(MathsLanes, EveryInstructionSetGivesTheBitsOfTheScalarFunctions) {
  const std::vector<double> xs = awkward_numbers({1});
  const std::vector<double> ys = awkward_numbers({1ULL << 40});
  for (const InstructionSet& set : instruction_sets()) {
    const ForcedInstructionSet forced(set);
    const auto columns = HWY_DYNAMIC_DISPATCH(every_function)(xs, ys);
    for (std::size_t row = 0; row < xs.size(); ++row) {
      const double x = xs[row];
      const double y = ys[row];
      const std::array expected{maths::sin(x),  maths::cos(x),    maths::tan(x),      maths::asin(x),
                                maths::acos(x), maths::atan(x),   maths::atan2(y, x), maths::exp(x),
                                maths::log(x),  maths::pow(x, y), std::floor(x) + 0.0};
      for (std::size_t function = 0; function < expected.size(); ++function) {
        ASSERT_EQ(bits_of(columns[function][row]), bits_of(expected[function]))
            << set.name << ", function " << function << " of " << x << ", " << y;
        ASSERT_NE(bits_of(expected[function]), bits_of(-0.0));
      }
    }
  }
}

TEST(MathsLanes, ABatchOfDegreesGivesTheBitsOfSingleOnes) {
  std::vector<double> degrees = awkward_numbers({3});
  degrees.pop_back();
  for (const InstructionSet& set : instruction_sets()) {
    const ForcedInstructionSet forced(set);
    std::vector<double> sines(degrees.size());
    std::vector<double> cosines(degrees.size());
    maths::sin_cos_degrees(degrees, sines, cosines);
    for (std::size_t row = 0; row < degrees.size(); ++row) {
      ASSERT_EQ(bits_of(sines[row]), bits_of(maths::sin_cos_degrees(degrees[row]).sin)) << set.name;
      ASSERT_EQ(bits_of(cosines[row]), bits_of(maths::sin_cos_degrees(degrees[row]).cos)) << set.name;
    }
  }
}

}  // namespace
}  // namespace croft
#endif
