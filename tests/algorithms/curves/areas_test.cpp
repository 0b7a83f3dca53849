#include <gtest/gtest.h>

#include <numbers>

#include "croft/algorithms/curves/area_booleans.hpp"
#include "croft/algorithms/curves/curve_index.hpp"
#include "croft/algorithms/curves/outlines.hpp"
#include "support/plan_shapes.hpp"

namespace croft::test {
namespace {

// They overlap each other, and each has a hole that sticks out of it.
Curves holed_stars(std::uint64_t seed, int count) {
  std::vector<Curve> list;
  for (int star = 0; star < count; ++star) {
    const Vec2 center = probe_place(seed + star, 30).plan();
    list.push_back({{star_path(center, 20, 14, seed + star), star_path(center + Vec2{6, 0}, 9, 6, seed - star, 100)}});
  }
  return numbered_curves(list, seed);
}

Curves rectangles(const std::vector<Region>& boxes, double z = 0, std::uint64_t first_id = 1) {
  std::vector<Curve> list;
  list.reserve(boxes.size());
  for (const Region& box : boxes) {
    list.push_back({{rectangle_path(box, z)}});
  }
  return numbered_curves(list, first_id);
}

void expect_canonical(const Curves& curves) {
  EXPECT_EQ(find_defect(curves.rows), std::nullopt);
  for (std::size_t curve = 0; curve < curves.size(); ++curve) {
    EXPECT_EQ(find_defect(curves[curve]), std::nullopt);
    for (const Path& path : curves[curve].paths) {
      EXPECT_EQ(signed_area(path) > 0, &path == curves[curve].paths.data());
    }
  }
}

TEST(CurveIndex, AnswersAsBruteForceDoes) {
  const Curves curves = holed_stars(100, 6);
  const CurveIndex index(curves);
  for (std::uint64_t probe = 0; probe < 500; ++probe) {
    const Vec3 place = probe_place(probe, 55);
    const CurvePlace found = index.nearest(place).value();
    ASSERT_NEAR(found.distance, distance_to_lines(curves, place, 1), 1e-10);
    ASSERT_NEAR(length(found.position - place), found.distance, 1e-10);
    ASSERT_NEAR(index.nearest_in_plan(place.plan()).value().distance, distance_to_lines(curves, place), 1e-10);
    ASSERT_EQ(index.areas().contains(place.plan()), in_any_area(curves, place.plan()));
    ASSERT_TRUE(index.nearest(place, found.distance));
    ASSERT_FALSE(index.nearest(place, found.distance * 0.999));
  }
}

TEST(CurveIndex, TiesGoToTheLowestIdInAnyOrder) {
  const Curves curves = numbered_curves(
      {{{path_through({{0, 1, 0}, {9, 1, 0}}, false)}}, {{path_through({{0, -1, 0}, {9, -1, 0}}, false)}}});
  EXPECT_EQ(CurveIndex(curves).nearest({3, 0, 0}).value().curve, 0);
  EXPECT_EQ(CurveIndex(curves.subset(std::array{1U, 0U})).nearest({3, 0, 0}).value().curve, 1);
}

TEST(CurveIndex, KnowsSidesBeyondASharpCornerAndEachSidesWidth) {
  Path path = path_through({{0, 0, 0}, {10, 0, 0}, {0, 2, 0}}, false, 0.5);
  for (PathVertex& vertex : path.vertices) {
    vertex.right_width = 2;
  }
  const CurveIndex index(numbered_curves({{{path}}}));
  EXPECT_EQ(index.nearest_in_plan({14, 3}).value().side, -1);
  EXPECT_EQ(index.nearest_in_plan({2, 0.3}).value().side, 1);
  EXPECT_DOUBLE_EQ(index.corridor_distance({14, 3}), 3);
  EXPECT_DOUBLE_EQ(index.corridor_distance({5, -0.5}), -1.5);
  EXPECT_DOUBLE_EQ(index.corridor_distance({5, -50}, 7), 7);
}

TEST(AreaIndex, MeasuresToTheEdgeOfTheUnion) {
  const AreaIndex neighbours(rectangles({{0, 0, 10, 10}, {10, 2, 20, 8}}));
  EXPECT_DOUBLE_EQ(neighbours.signed_distance({10, 5}), -3);
  EXPECT_DOUBLE_EQ(neighbours.signed_distance({23, 12}), 5);
  EXPECT_EQ(neighbours.area_at({10, 5}), 1);

  const Curves stars = holed_stars(200, 6);
  const Curves joined = united(stars);
  const AreaIndex index(stars);
  for (std::uint64_t probe = 0; probe < 400; ++probe) {
    const Vec3 place = probe_place(probe, 50);
    ASSERT_NEAR(index.edge_distance(place.plan()), distance_to_lines(joined, place), 1e-9);
  }
}

TEST(AreaBooleans, HoldJustThePlacesThatTheyShould) {
  for (const std::uint64_t seed : {300, 400, 500}) {
    const Curves some = holed_stars(seed, 3);
    const Curves others = holed_stars(seed + 50, 3);
    const std::array results{united(some), clipped(some, AreaOperation::subtract, others),
                             clipped(some, AreaOperation::intersect, others)};
    std::ranges::for_each(results, expect_canonical);
    for (std::uint64_t probe = 0; probe < 400; ++probe) {
      const Vec2 place = probe_place(probe, 45).plan();
      ASSERT_EQ(in_any_area(results[0], place), in_any_area(some, place));
      ASSERT_EQ(in_any_area(results[1], place), in_any_area(some, place) && !in_any_area(others, place));
      ASSERT_EQ(in_any_area(results[2], place), in_any_area(some, place) && in_any_area(others, place));
    }
  }
}

TEST(AreaBooleans, AHoleIsAtTheHeightOfItsAreaAndOffTheGrid) {
  const double far = 9'999'000;
  const Curves result = clipped(rectangles({{far, 0, far + 10, 10}}, 7), AreaOperation::subtract,
                                rectangles({{far + 1.1, 2.3, far + 4.7, 5.9}}, -3, 9));
  ASSERT_EQ(result.size(), 1);
  ASSERT_EQ(result[0].paths.size(), 2);
  for (const PathVertex& vertex : result[0].paths[1].vertices) {
    EXPECT_TRUE(vertex.position.x == far + 1.1 || vertex.position.x == far + 4.7);
    EXPECT_EQ(vertex.position.z, 7);
  }
}

TEST(AreaBooleans, DoNotDependOnOrderDirectionOrFarAreas) {
  const Curves stars = holed_stars(600, 4);
  std::vector<Curve> list;
  list.reserve(stars.size() + 1);
  for (std::size_t star = 0; star < stars.size(); ++star) {
    list.push_back(stars[star]);
  }
  list.push_back({{rectangle_path({5000, 0, 5010, 10})}});
  const Curves alone = united(stars);
  const Curves with_more = united(numbered_curves(list, 600).subset(std::array{4U, 2U, 0U, 3U, 1U}));
  ASSERT_EQ(with_more.size(), alone.size() + 1);
  for (std::size_t area = 0, other = 0; area < alone.size(); ++area, ++other) {
    other += with_more.rows.ids[other] == 604 ? 1 : 0;
    EXPECT_EQ(with_more.rows.ids[other], alone.rows.ids[area]);
    EXPECT_EQ(content_hash(with_more[other]), content_hash(alone[area]));
  }
  Curve backwards = list.back();
  std::ranges::reverse(backwards.paths[0].vertices);
  EXPECT_EQ(content_hash(united(numbered_curves({backwards}))[0]),
            content_hash(united(numbered_curves({list.back()}))[0]));
}

TEST(AreaBooleans, NeighboursJoinAndNothingIsLeftOfAnAreaLessItself) {
  const Curves joined = united(rectangles({{0, 0, 10, 10}, {10, 0, 20, 10}}));
  EXPECT_EQ(joined.size(), 1);
  EXPECT_EQ(signed_area(joined), 200);
  const Curves stars = holed_stars(700, 2);
  EXPECT_EQ(clipped(stars, AreaOperation::subtract, stars).size(), 0);
  EXPECT_EQ(united(numbered_curves({{{path_through({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, true)}}})).size(), 0);
}

TEST(Outlines, HaveTheAreasThatFormulasGive) {
  const Curves square = rectangles({{0, 0, 10, 10}});
  EXPECT_NEAR(signed_area(outlines_of(square, {.margin = 2})), 180 + 4 * std::numbers::pi, 0.13);
  EXPECT_NEAR(signed_area(outlines_of(square, {.margin = 2, .sharp = true})), 196, 1e-9);
  EXPECT_NEAR(signed_area(outlines_of(square, {.margin = -2})), 36, 1e-9);
  EXPECT_EQ(outlines_of(square, {.margin = -7}).size(), 0);
  EXPECT_NEAR(signed_area(outlines_of(square, {.margin = 1, .sharp = true, .areas = false})), 144 - 64, 1e-9);
  Path road = path_through({{0, 0, 0}, {20, 0, 5}}, false, 1);
  road.vertices[1].left_width = 3;
  EXPECT_NEAR(signed_area(outlines_of(numbered_curves({{{road}}}), {.sharp = true})), 60, 1e-9);
}

TEST(Outlines, LieAtTheMarginFromCorridorsAndAreas) {
  Path tangle = path_through({}, false);
  for (std::uint64_t corner = 0; corner < 12; ++corner) {
    tangle.vertices.push_back({probe_place(corner + 9000, 40), 2, 2, 0, corner + 1});
  }
  const Curves road = numbered_curves({{{tangle}}});
  const Curves stars = united(holed_stars(800, 3));
  const std::array results{outlines_of(road, {.margin = 1}), outlines_of(stars, {.margin = 3}),
                           outlines_of(stars, {.margin = -3})};
  std::ranges::for_each(results, expect_canonical);
  for (std::uint64_t probe = 0; probe < 400; ++probe) {
    const Vec3 place = probe_place(probe, 45);
    const Metres to_stars = distance_to_lines(stars, place) * (in_any_area(stars, place.plan()) ? -1 : 1);
    const std::array beyond{distance_to_lines(road, place) - 3, to_stars - 3, to_stars + 3};
    for (std::size_t index = 0; index < results.size(); ++index) {
      ASSERT_TRUE(std::abs(beyond[index]) <= kArcTolerance ||
                  in_any_area(results[index], place.plan()) == (beyond[index] < 0))
          << index << " " << probe;
    }
  }
}

}  // namespace
}  // namespace croft::test
