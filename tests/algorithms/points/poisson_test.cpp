#include "croft/algorithms/points/poisson.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <complex>
#include <numbers>
#include <set>
#include <tuple>
#include <vector>

#include "croft/core/instruction_sets.hpp"

namespace croft {
namespace {

// From west to east.
std::vector<std::tuple<double, double, std::uint64_t>> listed(const Points& points) {
  std::vector<std::tuple<double, double, std::uint64_t>> list;
  list.reserve(points.size);
  for (std::size_t row = 0; row < points.size; ++row) {
    list.emplace_back(points[Field::x][row], points[Field::y][row], points.ids[row]);
  }
  std::ranges::sort(list);
  return list;
}

Region square_at(Vec2 corner, Metres side) { return {corner.x, corner.y, corner.x + side, corner.y + side}; }

constexpr std::array kPoissonCorners{Vec2{-17, -23}, Vec2{1e7, -1e7}, Vec2{-9.9e7, 9.9e7}};

TEST(Poisson, NoPairIsTooCloseAndNoneShareACoordinate) {
  for (const Vec2 corner : kPoissonCorners) {
    for (const Metres gap : {0.001, 0.37, 2.0}) {
      const Points points = poisson_points(square_at(corner, 70 * gap), {.min_distance = gap, .salt = 5});
      ASSERT_EQ(find_defect(points), std::nullopt);
      EXPECT_GT(points.size, 0.62 * 70 * 70);
      const auto list = listed(points);
      std::set<double> xs;
      for (std::size_t a = 0; a < list.size(); ++a) {
        const auto [x, y, id] = list[a];
        xs.insert(x);
        for (std::size_t b = a + 1; b < list.size() && std::get<0>(list[b]) - x < gap; ++b) {
          ASSERT_GE(length(Vec2{std::get<0>(list[b]) - x, std::get<1>(list[b]) - y}), gap);
        }
      }
      EXPECT_GT(xs.size(), 0.995 * list.size());
    }
  }
}

TEST(Poisson, PacksAsTightlyAsItSays) {
  EXPECT_NEAR(poisson_points(square_at({}, 1500), {.min_distance = 3}).size / (500.0 * 500), kPoissonPacking, 0.002);
}

TEST(Poisson, AnyRegionIsThatPartOfALargerOneOnEveryInstructionSet) {
  const PoissonOptions options{.min_distance = 0.7, .salt = 3, .random = {9}};
  for (const Vec2 corner : kPoissonCorners) {
    const Points whole = poisson_points(square_at(corner, 60), options);
    for (const InstructionSet& set : instruction_sets()) {
      const ForcedInstructionSet forced(set);
      ASSERT_EQ(listed(poisson_points(square_at(corner, 60), options)), listed(whole)) << set.name;
      for (std::uint64_t draw = 0; draw < 160; draw += 4) {
        const auto metres = [&](int part) { return 30 * Random{1}.fraction(draw + part); };
        const Vec2 start = corner + Vec2{metres(0), metres(1)};
        const Region part{start.x, start.y, start.x + metres(2), start.y + metres(3)};
        ASSERT_EQ(listed(poisson_points(part, options)), listed(whole.lying_in(part))) << set.name;
      }
    }
  }
}

TEST(Poisson, RegionsAreHalfOpen) {
  const Points points = poisson_points(square_at({-1e7, 3}, 10), {});
  for (const auto& [x, y, id] : listed(points)) {
    EXPECT_EQ(poisson_points(square_at({x, y}, 1e-6), {}).size, 1);
    EXPECT_EQ(poisson_points({x - 0.1, y - 0.1, x, y + 0.1}, {}).size, 0);
    EXPECT_EQ(poisson_points({x - 0.1, y - 0.1, x + 0.1, y}, {}).size, 0);
  }
  EXPECT_EQ(poisson_points({4, 4, 4, 9}, {}).size, 0);
}

TEST(Poisson, SaltAndRandomKeyEachGiveAnotherPattern) {
  const Region region = square_at({}, 10);
  const Vec3 first = poisson_points(region, {}).position(0);
  EXPECT_NE(poisson_points(region, {.salt = 1}).position(0), first);
  EXPECT_NE(poisson_points(region, {.random = {1}}).position(0), first);
}

TEST(Poisson, PointsDoNotLieInRows) {
  // Rows of some period would make the points' phases at that period add up: to 1 for perfect rows.
  const auto list = listed(poisson_points(square_at({}, 100), {}));
  for (int step = 0; step < 150; ++step) {
    const double frequency = 0.3 + step * 0.005;
    std::complex<double> eastward;
    std::complex<double> northward;
    for (const auto& [x, y, id] : list) {
      eastward += std::polar(1.0, 2 * std::numbers::pi * frequency * x);
      northward += std::polar(1.0, 2 * std::numbers::pi * frequency * y);
    }
    ASSERT_LT(std::max(std::abs(eastward), std::abs(northward)) / list.size(), 0.06) << frequency;
  }
}

}  // namespace
}  // namespace croft
