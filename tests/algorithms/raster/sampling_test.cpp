#include "croft/algorithms/raster/sampling.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "croft/algorithms/raster/slope.hpp"
#include "croft/core/instruction_sets.hpp"
#include "support/point_clouds.hpp"

namespace croft {
namespace {

constexpr Window kSampled{0.5, -9, -7, 10, 8};

// Cropped from a larger one, so that its rows do not follow each other in memory.
Raster raster_from(double (*height)(double x, double y)) {
  const Window larger = kSampled.grown(2);
  Raster raster(larger);
  for (std::int64_t j = larger.south; j < larger.north; ++j) {
    for (std::int64_t i = larger.west; i < larger.east; ++i) {
      raster.row(j)[i - larger.west] = static_cast<float>(height(larger.place(i), larger.place(j)));
    }
  }
  return raster.cropped(kSampled);
}

double rough_height(double x, double y) { return std::sin(x * 91 + y * y * 37); }

TEST(Sampling, IsFlatOnTrianglesCutFromSouthWestToNorthEast) {
  const Raster raster = raster_from(rough_height);
  PointCloud places = PointCloud().scatter(300, {-4.5, -3.5, 4.5, 3.5});
  places.add(-4.5, -3.5);
  places.add(0, 0);
  places.add(-0.25, -0.25);
  for (const InstructionSet& set : instruction_sets()) {
    const ForcedInstructionSet forced(set);
    const Buffer<double> found = sample(raster, places.x, places.y);
    for (std::size_t row = 0; row < found.size(); ++row) {
      const auto i = static_cast<std::int64_t>(std::floor(places.x[row] * 2));
      const auto j = static_cast<std::int64_t>(std::floor(places.y[row] * 2));
      const double u = places.x[row] * 2 - static_cast<double>(i);
      const double v = places.y[row] * 2 - static_cast<double>(j);
      const double third = u > v ? raster.at(i + 1, j) : raster.at(i, j + 1);
      const double right =
          (1 - std::max(u, v)) * raster.at(i, j) + std::min(u, v) * raster.at(i + 1, j + 1) + std::abs(u - v) * third;
      ASSERT_NEAR(found[row], right, 1e-14) << set.name << " " << row;
    }
  }
}

TEST(Sampling, APlaceOutsideGivesAValueFromInside) {
  const std::vector<double> x{-1e8, 1e8, 0.1, 4.6};
  const std::vector<double> y{-1e8, 1e8, 1e8, 3.6};
  for (const double value : sample(raster_from([](double /*x*/, double /*y*/) { return 3.0; }), x, y)) {
    EXPECT_EQ(value, 3);
  }
}

TEST(Sampling, GradientsOfABowlAreItsDerivatives) {
  const PointCloud places = PointCloud().scatter(50, {-3, -2, 3, 2});
  const Gradients found =
      sample_gradients(raster_from([](double x, double y) { return x * x - 3 * y; }), places.x, places.y);
  for (std::size_t row = 0; row < places.x.size(); ++row) {
    EXPECT_NEAR(found.east[row], 2 * places.x[row], 1e-12);
    EXPECT_NEAR(found.north[row], -3, 1e-12);
  }
}

TEST(Slope, OfABowlIsTheAngleOfItsGradient) {
  const Raster bowl = raster_from([](double x, double y) { return x * x + y * y / 4; });
  const Window window = kSampled.grown(-1);
  for (const InstructionSet& set : instruction_sets()) {
    const ForcedInstructionSet forced(set);
    const Raster slopes = slope_of(bowl, window);
    for (std::int64_t j = window.south; j < window.north; ++j) {
      for (std::int64_t i = window.west; i < window.east; ++i) {
        const double rise = std::hypot(2 * window.place(i), window.place(j) / 2);
        ASSERT_FLOAT_EQ(slopes.at(i, j), std::atan(rise) * 180 / std::numbers::pi) << set.name;
      }
    }
  }
}

}  // namespace
}  // namespace croft
