#include "croft/algorithms/raster/fill_voids.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <vector>

namespace croft {
namespace {

TEST(FillVoids, AHoleInASlopeTakesTheSlope) {
  constexpr int kWidth = 61, kHeight = 45;
  const auto slope = [](int at) { return 3 * (at % kWidth) - 2 * (at / kWidth); };
  const auto in_hole = [](int at) { return std::abs(at % kWidth - 30) <= 15 && std::abs(at / kWidth - 20) <= 10; };
  std::vector<float> samples(kWidth * kHeight);
  for (int at = 0; at < kWidth * kHeight; ++at) {
    samples[at] = in_hole(at) ? NAN : static_cast<float>(slope(at));
  }
  EXPECT_EQ(fill_voids(samples, kWidth), 31U * 21);
  for (int at = 0; at < kWidth * kHeight; ++at) {
    // The slope rises 130 across the hole.
    ASSERT_NEAR(samples[at], slope(at), in_hole(at) ? 2 : 0);
  }
}

TEST(FillVoids, OneValidSampleFillsAnyShape) {
  for (const std::size_t width : {1, 5, 7, 35}) {
    std::vector<float> samples(35, INFINITY);
    samples.back() = 12.5;
    EXPECT_EQ(fill_voids(samples, width), 34U);
    EXPECT_THAT(samples, testing::Each(12.5));
  }
}

}  // namespace
}  // namespace croft
