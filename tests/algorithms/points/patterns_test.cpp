#include "croft/algorithms/points/patterns.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "croft/core/instruction_sets.hpp"

namespace croft {
namespace {

constexpr PatternKeys kPatternKeys{11, {22}};

using PlacesById = std::map<std::uint64_t, std::pair<double, double>>;

PlacesById places_by_id(const Points& points) {
  PlacesById places;
  for (std::size_t row = 0; row < points.size; ++row) {
    places[points.ids[row]] = {points[Field::x][row], points[Field::y][row]};
  }
  EXPECT_EQ(places.size(), points.size);
  return places;
}

TEST(Patterns, APartIsThatPartOfTheWholeNearAndFar) {
  for (const double place : {0.0, -9e7}) {
    const Region whole = Region{place, place, place, place}.grown(10);
    const Region part{place - 3.3, place - 0.75, place + 7.25, place + 9};
    const Points random = random_points(whole, 3, kPatternKeys);
    EXPECT_NEAR(random.size, 1200, 100);
    for (const InstructionSet& set : instruction_sets()) {
      const ForcedInstructionSet forced(set);
      EXPECT_EQ(places_by_id(random_points(part, 3, kPatternKeys)), places_by_id(random.lying_in(part)));
    }
    for (const GridPattern grid : {GridPattern{0.5, 0}, GridPattern{0.7, 1}}) {
      EXPECT_EQ(places_by_id(grid_points(part, grid, kPatternKeys)),
                places_by_id(grid_points(whole, grid, kPatternKeys).lying_in(part)));
    }
  }
}

// Where points fall independently, the counts in small boxes have a variance equal to their mean.
TEST(Patterns, RandomPointsAreUniformAndIndependentAtAnyDensity) {
  for (const double density : {1e-7, 0.013, 1.0, 700.0}) {
    const double box = std::sqrt(2 / density);
    const Points points = random_points(Region{}.grown(25 * box), density, kPatternKeys);
    std::map<std::pair<double, double>, int> counts;
    for (std::size_t row = 0; row < points.size; ++row) {
      ++counts[{std::floor(points[Field::x][row] / box), std::floor(points[Field::y][row] / box)}];
    }
    double squares = 0;
    for (const auto& [where, count] : counts) {
      squares += count * count;
    }
    const double mean = static_cast<double>(points.size) / 2500;
    EXPECT_NEAR(mean, 2, 0.1) << density;
    EXPECT_NEAR(squares / 2500 - mean * mean, 2, 0.3) << density;
  }
}

TEST(Patterns, AGridHasOnePointToASquareWithinItsJitter) {
  for (const double jitter : {0.0, 0.4, 1.0}) {
    const Points points = grid_points({-30, -30, 30, 30}, {3, jitter}, kPatternKeys);
    EXPECT_EQ(points.size, 400U);
    double furthest = 0;
    for (std::size_t row = 0; row < points.size; ++row) {
      for (const Field axis : {Field::x, Field::y}) {
        furthest = std::max(furthest, std::abs(std::remainder(points[axis][row] - 1.5, 3)));
      }
    }
    EXPECT_LE(furthest, 1.5 * jitter);
    EXPECT_GE(furthest, 1.45 * jitter);
  }
}

}  // namespace
}  // namespace croft
