#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "croft/algorithms/raster/blur.hpp"
#include "croft/algorithms/raster/distance_field.hpp"
#include "croft/algorithms/raster/morphology.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/instruction_sets.hpp"

namespace croft {
namespace {

using Pattern = std::function<double(std::int64_t, std::int64_t)>;

Raster painted(const Window& window, const Pattern& pattern) {
  Raster raster(window);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    float* row = raster.row(j).data();
    for (std::int64_t i = window.west; i < window.east; ++i) {
      row[i - window.west] = static_cast<float>(pattern(i, j));
    }
  }
  return raster;
}

double grain(std::int64_t i, std::int64_t j) { return Random{5}.fraction(hash_square(0, i, j)); }

// Over the window of `found`.
testing::AssertionResult agrees(const Raster& found, const Raster& right, double tolerance = 0) {
  const Window& window = found.window();
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      if (!(std::abs(found.at(i, j) - right.at(i, j)) <= tolerance)) {
        return testing::AssertionFailure() << found.at(i, j) << " at " << i << ", " << j << " for " << right.at(i, j);
      }
    }
  }
  return find_defect(found) ? testing::AssertionFailure() << *find_defect(found) : testing::AssertionSuccess();
}

void on_every_set(const std::function<void()>& check) {
  for (const InstructionSet& set : instruction_sets()) {
    SCOPED_TRACE(set.name);
    const ForcedInstructionSet forced(set);
    check();
  }
}

// Of `value(sample, square of its distance)` within the radius.
Raster least_around(const Raster& raster, const Window& window, double radius, double (*value)(float, int)) {
  const int reach = static_cast<int>(radius);
  return painted(window, [&](auto i, auto j) {
    double least = kInfinity;
    for (int y = -reach; y <= reach; ++y) {
      const float* row = raster.row(j + y).data() + (i - raster.window().west);
      for (int x = -reach; x <= reach; ++x) {
        if (x * x + y * y <= radius * radius) {
          least = std::min(least, value(row[x], x * x + y * y));
        }
      }
    }
    return least;
  });
}

const std::vector<Pattern> kHardMasks{
    [](auto, auto) { return 0; },
    [](auto, auto) { return 1; },
    [](auto i, auto j) { return grain(i, j) < 0.001; },
    [](auto i, auto j) { return grain(i, j) < 0.03; },
    [](auto i, auto j) { return grain(i, j) < 0.5; },
    [](auto i, auto j) { return grain(i, j) < 0.998; },
    [](auto i, auto j) { return grain(floor_divide(i + j, 23), floor_divide(j, 7)) < 0.3; },
    [](auto i, auto j) { return i * i + (j - 14) * (j - 14) > 900; },
};
constexpr Window kStrip{0.5, -70, -2, 61, 3};

TEST(DiscFilter, MatchesBruteForceOnHardAndSoftMasks) {
  std::vector<Pattern> masks = kHardMasks;
  masks.emplace_back([](auto i, auto j) { return grain(i, j) - 0.5; });
  masks.emplace_back([](auto i, auto j) { return i == 60 && j == 2 ? 0.5 : grain(i, j) < 0.01; });
  for (const Pattern& pattern : masks) {
    for (const double radius : {0.0, 1.0, 1.5, 5.0, 7.9, 18.2}) {
      const DiscFilter filter{Disc(radius)};
      const Raster mask = painted(kStrip.grown(filter.reach()), pattern);
      const Raster least = least_around(mask, kStrip, radius, [](float sample, int) { return sample + 0.0; });
      const Raster negated = least_around(mask, kStrip, radius, [](float sample, int) { return 0.0 - sample; });
      const Raster greatest = painted(kStrip, [&](auto i, auto j) { return -negated.at(i, j); });
      on_every_set([&] {
        for (const Window& window : {kStrip, Window{0.5, 3, 0, 4, 1}, Window{0.5, -64, 0, 0, 2}}) {
          EXPECT_TRUE(agrees(filter.apply(Extreme::least, mask, window), least)) << radius;
          EXPECT_TRUE(agrees(filter.apply(Extreme::greatest, mask, window), greatest)) << radius;
        }
      });
    }
  }
}

TEST(DiscFilter, OneSoftSampleChangesNothingOutOfItsReach) {
  const Window window{1, -400, -60, 400, 60};
  const DiscFilter filter{Disc(70.5)};
  for (const Extreme extreme : {Extreme::greatest, Extreme::least}) {
    Raster mask = painted(window.grown(70),
                          [&](auto i, auto j) { return (grain(i, j) < 0.0001) == (extreme == Extreme::greatest); });
    const Raster hard = filter.apply(extreme, mask, window);
    mask.row(mask.window().south)[0] = 0.5;
    EXPECT_TRUE(agrees(filter.apply(extreme, mask, window), hard));
  }
}

TEST(DistanceField, MatchesBruteForce) {
  std::vector<Pattern> masks = kHardMasks;
  masks.emplace_back([](auto i, auto j) { return std::floor(grain(i, j) * 201) / 400; });
  for (const Pattern& pattern : masks) {
    for (const double radius : {0.0, 0.7, 1.0, 5.0, 7.9, 36.5}) {
      const Raster mask = painted(kStrip.grown(Disc(radius).radius()), pattern);
      const Raster squares =
          least_around(mask, kStrip, radius, [](float sample, int square) { return sample >= 0.5 ? square : 1e9; });
      const Raster right =
          painted(kStrip, [&](auto i, auto j) { return std::min<double>(std::sqrt(squares.at(i, j)), radius) / 2; });
      on_every_set([&] {
        for (const Window& window : {kStrip, Window{0.5, 3, 0, 4, 1}, Window{0.5, -64, 0, 0, 2}}) {
          EXPECT_TRUE(agrees(distances_to(mask, radius / 2, window), right)) << radius;
        }
      });
    }
  }
}

TEST(DistanceField, IsRightFarFromAFewSeeds) {
  const Window window{1, -350, -50, 350, 50};
  const std::vector<Vec2> seeds{{-500, 20}, {-90, 230}, {-80, -240}, {3, 249}, {300, 0}, {301, 0}, {302, 0}};
  Raster mask = painted(window.grown(250), [](auto, auto) { return 0; });
  for (const auto [x, y] : seeds) {
    mask.row(static_cast<int>(y))[static_cast<int>(x) - mask.window().west] = 1;
  }
  const Raster right = painted(window, [&](auto i, auto j) {
    double least = 250;
    for (const auto [x, y] : seeds) {
      least = std::min(least, std::sqrt((x - i) * (x - i) + (y - j) * (y - j)));
    }
    return least;
  });
  EXPECT_TRUE(agrees(distances_to(mask, 250, window), right));
}

TEST(GaussianBlur, ACornerComesWithinAThousandthOfTheTrueGaussian) {
  const Window window{1, -40, -40, 40, 40};
  for (const double sigma : {0.4, 1.0, 3.9, 4.0, 6.0, 8.0, 11.3, 40.0}) {
    const auto edge = [&](std::int64_t place) {
      double total = 0;
      double covered = 0;
      for (int away = -300; away <= 300; ++away) {
        total += std::exp(-away * away / (2 * sigma * sigma));
        covered = away <= place ? total : covered;
      }
      return covered / total;
    };
    const Raster edges = painted({1, -50, 0, 50, 1}, [&](auto i, auto) { return edge(i); });
    const GaussianBlur blur(sigma);
    const Raster corner = painted(window.grown(blur.reach()), [](auto i, auto j) { return i >= 0 && j >= 1; });
    const Raster right = painted(window, [&](auto i, auto j) { return edges.at(i, 0) * edges.at(j - 1, 0); });
    EXPECT_TRUE(agrees(blur.apply(corner, window), right, 1e-3)) << sigma;
  }
}

TEST(GaussianBlur, GivesTheSameBitsInAnyWindowAndOnEverySet) {
  for (const double sigma : {0.0, 1.2, 4.0, 7.0, 13.0}) {
    const GaussianBlur blur(sigma);
    const Window all{1, -150, -150, 150, 150};
    const Raster raster = painted(all.grown(blur.reach()), grain);
    const Raster whole = blur.apply(raster, all);
    on_every_set([&] {
      for (const Window& part :
           {Window{1, -150, -150, -149, -149}, Window{1, -7, -5, 90, 6}, Window{1, 1, 2, 20, 150}}) {
        const Raster needed = painted(part.grown(blur.reach()), grain);
        EXPECT_TRUE(agrees(blur.apply(needed, part), whole)) << sigma;
      }
    });
  }
}

TEST(GaussianBlur, LevelGroundStaysExactAndAMaskStaysInRange) {
  const Window window{1, -60, -60, 60, 60};
  for (const double sigma : {0.0, 0.1, 2.0, 9.0}) {
    const GaussianBlur blur(sigma);
    for (const double level : {0.0, 1.0, -123.456, 3e38}) {
      const Raster flat = painted(window.grown(blur.reach()), [&](auto, auto) { return level; });
      EXPECT_TRUE(agrees(blur.apply(flat, window), flat)) << sigma;
    }
    for (const Pattern& pattern : kHardMasks) {
      const Raster soft = blur.apply(painted(window.grown(blur.reach()), pattern), window);
      EXPECT_TRUE(agrees(soft, painted(window, [&](auto i, auto j) { return std::clamp(soft.at(i, j), 0.0F, 1.0F); })));
    }
  }
}

}  // namespace
}  // namespace croft
