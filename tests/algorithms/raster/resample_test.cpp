#include "croft/algorithms/raster/resample.hpp"

#include <gtest/gtest.h>

#include "croft/core/hash.hpp"

namespace croft {
namespace {

/// 9 by 7 samples of `value(column, row from the south)`.
template <class Value>
HeightImage image_of(const Value& value) {
  HeightImage image{.width = 9, .height = 7};
  for (int j = 6; j >= 0; --j) {
    for (int i = 0; i < 9; ++i) {
      image.samples.push_back(static_cast<float>(value(i, j)));
    }
  }
  return image;
}

float rough(std::int64_t i, std::int64_t j) { return static_cast<float>(1000 * unit_fraction(hash_square(1, i, j))); }

class EachInterpolation : public testing::TestWithParam<Interpolation> {};

TEST_P(EachInterpolation, IsExactAtSamplesAndRepeatsTheEdge) {
  const Window window{0.1, -1'000'010, 0, -999'980, 20};
  const Raster raster = resample(image_of(rough), {{-100'000, 0.3}, {0.1, 0.1}, GetParam()}, window);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      ASSERT_EQ(raster.at(i, j), rough(std::clamp(i + 1'000'000, 0L, 8L), std::clamp(j - 3, 0L, 6L)));
    }
  }
}

TEST_P(EachInterpolation, ASampleDoesNotDependOnTheWindow) {
  const HeightImage image = image_of(rough);
  for (const Vec2 spacing : {Vec2{2.7, 3.1}, Vec2{0.4, 0.3}}) {
    const ImagePlacement placement{{-2.2, -1.3}, spacing, GetParam(), -5, 0.37};
    const Raster whole = resample(image, placement, {1, -6, -6, 24, 24});
    for (std::int64_t j = -6; j < 24; ++j) {
      for (std::int64_t i = -6; i < 24; ++i) {
        ASSERT_EQ(resample(image, placement, {1, i, j, i + 1, j + 1}).at(i, j), whole.at(i, j));
      }
    }
  }
}

TEST_P(EachInterpolation, GivesNoMinusZeroOrInfinity) {
  const HeightImage one{.width = 1, .height = 1, .samples = {1}};
  for (const double factor : {-1e-300, 1e300}) {
    EXPECT_EQ(find_defect(resample(one, {{}, {1, 1}, GetParam(), 0, factor}, {1, -2, -2, 2, 2})), std::nullopt);
  }
}

INSTANTIATE_TEST_SUITE_P(Resample, EachInterpolation, testing::Values(Interpolation::bilinear, Interpolation::bicubic));

TEST(Resample, BilinearFollowsASaddleAndBicubicAParabola) {
  const auto expect_followed = [](Interpolation interpolation, const auto& shape) {
    const Window window{0.25, 8, 16, 56, 80};
    const Raster raster = resample(image_of(shape), {{}, {2, 4}, interpolation, 10, 2}, window);
    for (std::int64_t j = window.south; j < window.north; ++j) {
      for (std::int64_t i = window.west; i < window.east; ++i) {
        ASSERT_NEAR(raster.at(i, j), 10 + 2 * shape(window.place(i) / 2, window.place(j) / 4), 1e-4);
      }
    }
  };
  expect_followed(Interpolation::bilinear, [](double x, double y) { return x * y - 3 * y; });
  expect_followed(Interpolation::bicubic, [](double x, double y) { return x * x - 2 * y * y + x * y; });
}

}  // namespace
}  // namespace croft
