#include "croft/algorithms/raster/noise.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "croft/core/hash.hpp"
#include "croft/core/instruction_sets.hpp"

namespace croft {
namespace {

std::vector<NoiseOptions> every_kind_of_noise(Metres warp = 0) {
  std::vector<NoiseOptions> kinds;
  for (const NoiseBasis basis : {NoiseBasis::gradient, NoiseBasis::simplex, NoiseBasis::cellular}) {
    for (const NoiseFractal fractal : {NoiseFractal::fbm, NoiseFractal::ridged, NoiseFractal::billow}) {
      kinds.push_back({.basis = basis, .fractal = fractal, .wavelength = 10, .warp = warp, .key = kinds.size()});
    }
  }
  return kinds;
}

// At the same scattered places each time, moved by `shift`.
std::vector<double> scattered_noise(const NoiseOptions& options, Vec2 shift = {}, std::size_t count = 8000) {
  std::vector<double> x(count);
  std::vector<double> y(count);
  for (std::size_t row = 0; row < count; ++row) {
    x[row] = shift.x + Range{-5000, 5000}.at(Random{0}.fraction(2 * row));
    y[row] = shift.y + Range{-5000, 5000}.at(Random{0}.fraction(2 * row + 1));
  }
  std::vector<double> values(count);
  noise_at(options, x, y, values);
  return values;
}

// About the middle of the default range.
double covariance(const std::vector<double>& a, const std::vector<double>& b) {
  double sum = 0;
  for (std::size_t row = 0; row < a.size(); ++row) {
    sum += (a[row] - 0.5) * (b[row] - 0.5);
  }
  return sum / a.size();
}

double correlation(const std::vector<double>& a, const std::vector<double>& b) {
  return covariance(a, b) / std::sqrt(covariance(a, a) * covariance(b, b));
}

TEST(Noise, ARasterHoldsTheValuesAtItsPlacesOnEveryInstructionSet) {
  for (const Metres warp : {0, 7}) {
    for (NoiseOptions options : every_kind_of_noise(warp)) {
      options.range = {-3, 60};
      for (const Window window :
           {Window{0.7, -20, -4, 17, 5}, Window{0.3, -33'333'333, 9'000'000, -33'333'032, 9'000'002}}) {
        std::vector<double> singly;
        for (std::int64_t j = window.south; j < window.north; ++j) {
          for (std::int64_t i = window.west; i < window.east; ++i) {
            const Vec2 place{window.place(i), window.place(j)};
            noise_at(options, {&place.x, 1}, {&place.y, 1}, {&singly.emplace_back(), 1});
          }
        }
        for (const InstructionSet& set : instruction_sets()) {
          const ForcedInstructionSet forced(set);
          const Raster raster = noise_raster(options, window);
          ASSERT_EQ(find_defect(raster), std::nullopt);
          for (std::int64_t at = 0; at < std::ssize(singly); ++at) {
            ASSERT_EQ(raster.at(window.west + at % window.width(), window.south + at / window.width()),
                      static_cast<float>(singly[at]))
                << set.name << ", kind " << options.key;
          }
        }
      }
    }
  }
}

TEST(Noise, EveryInstructionSetGivesTheSameValuesAtPoints) {
  for (const NoiseOptions& options : every_kind_of_noise(3)) {
    const std::vector<double> expected = scattered_noise(options, {9e7, -9e7}, 1003);
    for (const InstructionSet& set : instruction_sets()) {
      const ForcedInstructionSet forced(set);
      ASSERT_EQ(scattered_noise(options, {9e7, -9e7}, 1003), expected) << set.name << ", kind " << options.key;
    }
  }
}

TEST(Noise, NothingInGivesNothingOut) {
  noise_at({}, {}, {}, {});
  EXPECT_TRUE(noise_raster({}, {1, 5, 5, 5, 9}).window().empty());
}

TEST(Noise, ValuesStayInTheRangeAndUseMostOfIt) {
  for (NoiseOptions options : every_kind_of_noise()) {
    options.range = {-20, 80};
    const auto [least, most] = std::ranges::minmax(scattered_noise(options));
    EXPECT_GE(least, -20);
    EXPECT_LE(most, 80);
    EXPECT_GT(most - least, 70) << options.key;
  }
}

TEST(Noise, ExtremeOptionsStayInTheRange) {
  for (NoiseOptions options : every_kind_of_noise(1e4)) {
    for (const double extreme : {1e-30, 1000.0}) {
      options.wavelength = options.lacunarity = options.gain = extreme;
      options.octaves = 100;
      options.range = {0.3, -0.1};
      for (const double value : scattered_noise(options, {-9e7, 9e7}, 200)) {
        ASSERT_TRUE(value >= -0.1 && value <= 0.3) << value;
      }
    }
  }
}

TEST(Noise, PlainSumsAreCentredWithTheSameSpreadForAnyBasisAndOctaves) {
  for (const NoiseBasis basis : {NoiseBasis::gradient, NoiseBasis::simplex, NoiseBasis::cellular}) {
    for (const int octaves : {1, 7}) {
      const std::vector<double> values = scattered_noise({.basis = basis, .wavelength = 10, .octaves = octaves});
      EXPECT_NEAR(covariance(values, std::vector(values.size(), 1.5)), 0, 0.01);
      EXPECT_NEAR(std::sqrt(covariance(values, values)), 1.0 / 6, 0.015);
    }
  }
}

TEST(Noise, ItHasNoJumpsAndNoStairsNearOrFar) {
  for (const NoiseOptions& options : every_kind_of_noise(2)) {
    for (const std::int64_t far : {0LL, 10'000'000'000LL}) {
      // Millimetre steps across three wavelengths.
      const Raster line = noise_raster(options, {0.001, far - 15'000, -far, far + 15'000, -far + 1});
      const std::span<const float> values = line.row(-far);
      float steepest = 0;
      int level = 0;
      for (std::size_t at = 1; at < values.size(); ++at) {
        steepest = std::max(steepest, std::fabs(values[at] - values[at - 1]));
        level += values[at] == values[at - 1] ? 1 : 0;
      }
      EXPECT_LT(steepest, 0.002) << options.key;
      EXPECT_LT(level, 100) << options.key;
    }
  }
}

TEST(Noise, NeighbouringKeysAreUnrelated) {
  for (const std::uint64_t key : {0ULL, 1ULL << 53, ~0ULL}) {
    for (const int bit : {0, 32, 63}) {
      const std::uint64_t other = key ^ (1ULL << bit);
      EXPECT_NEAR(correlation(scattered_noise({.wavelength = 10, .key = key}),
                              scattered_noise({.wavelength = 10, .key = other})),
                  0, 0.05);
    }
  }
}

TEST(Noise, NoDirectionIsFavouredAndNothingRepeats) {
  for (const NoiseBasis basis : {NoiseBasis::gradient, NoiseBasis::simplex}) {
    const NoiseOptions options{.basis = basis, .wavelength = 10, .octaves = 1};
    const std::vector<double> here = scattered_noise(options);
    const double eastward = correlation(here, scattered_noise(options, {3, 0}));
    EXPECT_GT(eastward, 0.3);
    for (const Vec2 direction : {Vec2{0, 1}, Vec2{0.6, 0.8}, Vec2{-0.8, 0.6}, Vec2{35.0 / 37, 12.0 / 37}}) {
      EXPECT_NEAR(correlation(here, scattered_noise(options, direction * 3)), eastward, 0.05);
      for (const double far : {20, 30, 2560, 655'360}) {
        EXPECT_NEAR(correlation(here, scattered_noise(options, direction * far)), 0, 0.05);
      }
    }
  }
}

TEST(Noise, TheOriginIsNoSpecialPlace) {
  std::vector<double> values(2000);
  for (std::uint64_t key = 0; key < values.size(); ++key) {
    values[key] = noise_raster({.key = key}, {1, 0, 0, 1, 1}).at(0, 0);
  }
  EXPECT_NEAR(std::sqrt(covariance(values, values)), 1.0 / 6, 0.015);
}

TEST(Noise, WarpPushesNoFurtherThanItSays) {
  const NoiseOptions plain{.wavelength = 1000, .octaves = 1};
  NoiseOptions warped = plain;
  warped.warp = 1;
  warped.warp_wavelength = 30;
  const std::vector<double> here = scattered_noise(plain);
  const std::vector<double> east = scattered_noise(plain, {1, 0});
  const std::vector<double> north = scattered_noise(plain, {0, 1});
  const std::vector<double> pushed = scattered_noise(warped);
  double furthest = 0;
  for (std::size_t row = 0; row < here.size(); ++row) {
    // Over a metre the noise is a plane, so a change in value measures the push uphill.
    if (const double slope = length(Vec2{east[row] - here[row], north[row] - here[row]}); slope > 2e-4) {
      furthest = std::max(furthest, std::fabs(pushed[row] - here[row]) / slope);
    }
  }
  EXPECT_GT(furthest, 0.7);
  EXPECT_LT(furthest, 1);
}

}  // namespace
}  // namespace croft
