#include <gmock/gmock.h>

#include <algorithm>

#include "croft/algorithms/points/box_distance.hpp"
#include "croft/algorithms/points/point_distances.hpp"
#include "croft/algorithms/points/pruning.hpp"
#include "croft/core/maths.hpp"
#include "croft/data/point_rows.hpp"
#include "support/point_clouds.hpp"

namespace croft {
namespace {

using RowNumbers = std::vector<std::uint32_t>;

// Heights are few, so that ties stay common.
Points points_of(const PointCloud& cloud) {
  std::vector<PointRow> rows;
  rows.reserve(cloud.x.size());
  for (std::size_t row = 0; row < cloud.x.size(); ++row) {
    rows.push_back({cloud.ranks[row], {cloud.x[row], cloud.y[row], static_cast<double>(cloud.ranks[row] % 3) / 2}});
  }
  return points_from(rows);
}

TEST(PointTree, FindsWhatBruteForceFindsAndEndsTiesInTheId) {
  for (const PointCloud& cloud : awkward_clouds()) {
    const Points points = points_of(cloud);
    for (const Measure measure : {Measure::in_space, Measure::in_plan}) {
      const PointTree tree(points, measure);
      const std::vector<Vec3> places = measured_places(points, measure);
      for (std::uint32_t own = 0; own < points.size; own += 23) {
        std::tuple best(kInfinity, std::uint64_t{0}, own);
        RowNumbers near;
        for (std::uint32_t other = 0; other < points.size; ++other) {
          const double square = dot(places[other] - places[own], places[other] - places[own]);
          if (square <= 1) {
            near.push_back(other);
            best = other == own ? best : std::min(best, {square, cloud.ranks[other], other});
          }
        }
        const auto found = tree.nearest(points.position(own), 1, cloud.ranks[own]);
        EXPECT_EQ(found ? found->row : own, std::get<2>(best)) << cloud.name;
        EXPECT_EQ(found ? found->distance : kInfinity, std::sqrt(std::get<0>(best))) << cloud.name;
        RowNumbers listed;
        tree.within(points.position(own), 1, listed);
        std::ranges::sort(listed);
        EXPECT_EQ(listed, near) << cloud.name;
        EXPECT_EQ(tree.count_within(points.position(own), 1), near.size()) << cloud.name;
      }
    }
  }
  EXPECT_FALSE(PointTree(Points()).nearest({}));
  EXPECT_EQ(PointTree(Points()).count_within({}, kInfinity), 0U);
}

TEST(DistancesToPoints, HaveTheBitsOfBruteForceHoweverPointsCrowd) {
  for (const PointCloud& cloud : awkward_clouds()) {
    const Points all = points_of(cloud);
    const Points points = all.subset(rows_where(all.size, [](std::size_t row) { return row % 7 == 0; }));
    const Points targets = all.subset(rows_where(all.size, [](std::size_t row) { return row % 7 != 0; }));
    const std::vector<Vec3> places = measured_places(targets, Measure::in_space);
    std::vector<double> least(points.size, kInfinity);
    for (std::size_t row = 0; row < points.size; ++row) {
      for (const Vec3 own = points.position(row); const Vec3 place : places) {
        least[row] = std::min(least[row], length(place - own));
      }
    }
    for (const Metres limit : {0.0, 0.3, 1.0, 50.0}) {
      const Buffer<double> distances = distances_to_points(points, targets, limit, Measure::in_space);
      for (std::size_t row = 0; row < points.size; ++row) {
        ASSERT_EQ(distances[row], std::min(least[row], limit)) << cloud.name << " within " << limit;
      }
    }
  }
}

Vec3 drawn_vector(std::uint64_t id, Range range) {
  const auto part = [&](std::uint64_t purpose) { return range.at(Random{mix(purpose)}.fraction(id)); };
  return {part(1), part(2), part(3)};
}

TurnedBox box_of(const PointRow& row) { return TurnedBox::of(points_from({&row, 1}), 0); }

TurnedBox drawn_box(std::uint64_t id) {
  return box_of({.position = drawn_vector(3 * id, {-1.5, 1.5}),
                 .rotation = from_angles(drawn_vector(3 * id + 1, {0, 360})),
                 .scale = drawn_vector(3 * id + 2, {0.3, 3})});
}

Vec3 clamped_into(const TurnedBox& box, Vec3 place) {
  Vec3 inside = box.center;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double half = box.half_sizes[axis];
    inside = inside + box.axes[axis] * std::clamp(dot(place - box.center, box.axes[axis]), -half, half);
  }
  return inside;
}

TEST(TurnedBox, DepthRunsFromTheFacesToTheCentre) {
  const TurnedBox box = box_of({.position = {10, 0, 0},
                                .rotation = turn_about({0, 0, 1}, 90),
                                .scale = {2, -1, 1},
                                .bounds = {{0, -1, 0}, {4, 1, 2}}});
  EXPECT_NEAR(depth_in(box, Vec3{10, 4, 1}, Measure::in_space), 1, 1e-9);
  EXPECT_NEAR(depth_in(box, Vec3{10, 7, 1}, Measure::in_space), 0.25, 1e-9);
  EXPECT_EQ(depth_in(box, Vec3{10, 4, 0}, Measure::in_space), 0);
  EXPECT_LT(depth_in(box, Vec3{11.1, 4, 1}, Measure::in_space), 0);
  EXPECT_LT(depth_in(box, Vec3{10, 7, 50}, Measure::in_space), 0);
  EXPECT_NEAR(depth_in(box, Vec3{10, 7, 50}, Measure::in_plan), 0.25, 1e-9);
}

TEST(TurnedBox, SteepnessIsTheSizeOfTheFullCore) {
  EXPECT_EQ(density_share(0, 1), 1);
  EXPECT_EQ(density_share(-0.01, 1), 0);
  EXPECT_EQ(density_share(0.25, 0.75), 1);
  EXPECT_EQ(density_share(0.125, 0.75), 0.5);
  EXPECT_EQ(density_share(0.3, 0), 0.3);
}

TEST(TurnedBox, SolidBoxesThatOnlyTouchDoNotOverlapButFlatOnesDo) {
  EXPECT_LT(depth_in(box_of({}), box_of({.position = {1, 0.2, 0}}), Measure::in_space), 0);
  EXPECT_GE(depth_in(box_of({}), box_of({.position = {0.999, 0.2, 0}}), Measure::in_space), 0);
  const TurnedBox mat = box_of({.scale = {1, 1, 0}});
  EXPECT_GE(depth_in(mat, box_of({.position = {0.5, 0, 0}, .scale = {1, 1, 0}}), Measure::in_space), 0);
}

// Going to and fro between two convex solids ends at their nearest places.
TEST(TurnedBox, OverlapsWhereAlternatingProjectionMeets) {
  int overlaps = 0;
  for (std::uint64_t id = 0; id < 200; id += 2) {
    const TurnedBox a = drawn_box(id);
    const TurnedBox b = drawn_box(id + 1);
    Vec3 place = a.center;
    for (int step = 0; step < 500; ++step) {
      place = clamped_into(a, clamped_into(b, place));
    }
    const bool meet = length(clamped_into(b, place) - place) < 1e-4;
    EXPECT_EQ(depth_in(a, b, Measure::in_space) >= 0, meet) << id;
    overlaps += meet ? 1 : 0;
  }
  EXPECT_THAT(overlaps, testing::AllOf(testing::Gt(20), testing::Lt(80)));
}

TEST(BoxDistance, IsTheLeastOverAFineGridOnTheTriangle) {
  constexpr int kSteps = 60;
  int meetings = 0;
  for (std::uint64_t id = 0; id < 120; ++id) {
    const bool in_plan = id % 3 == 0;
    TurnedBox box = drawn_box(id);
    if (in_plan) {
      box.axes = box_of({.rotation = turn_about({0, 0, 1}, 7.0 * id)}).axes;
    }
    const Vec3 a = drawn_vector(1000 + id, {-3, 3});
    const Vec3 b = drawn_vector(2000 + id, {-3, 3});
    const Vec3 c = id % 4 == 0 ? b : drawn_vector(3000 + id, {-3, 3});
    const Measure measure = in_plan ? Measure::in_plan : Measure::in_space;
    double least = kInfinity;
    for (int j = 0; j <= kSteps; ++j) {
      for (int i = 0; i + j <= kSteps; ++i) {
        const Vec3 place = a + (b - a) * (1.0 * i / kSteps) + (c - a) * (1.0 * j / kSteps);
        least = std::min(least, length(measured(clamped_into(box, place) - place, measure)));
      }
    }
    const Metres distance = distance_between(box, {a, b, c}, measure);
    EXPECT_LE(distance, least + 1e-6) << id;
    EXPECT_GE(distance, least - 0.06) << id;
    meetings += distance == 0 ? 1 : 0;
  }
  EXPECT_THAT(meetings, testing::AllOf(testing::Gt(15), testing::Lt(100)));
}

RowNumbers greedy(const PointCloud& cloud, const Numbers& merits) {
  Rows order = rows_where(cloud.x.size(), [](std::size_t /*row*/) { return true; });
  std::ranges::sort(order, {}, [&](std::uint32_t row) { return std::pair(-merits[row], cloud.ranks[row]); });
  RowNumbers kept;
  for (const std::uint32_t row : order) {
    if (std::ranges::none_of(kept, [&](std::uint32_t other) { return cloud.squared_distance(row, other) < 1; })) {
      kept.push_back(row);
    }
  }
  std::ranges::sort(kept);
  return kept;
}

RowNumbers pruned(const PointCloud& cloud, std::vector<Numbers> merits) {
  const Rows kept = prune_rivals(points_of(cloud), {.min_distance = 1}, {std::move(merits), cloud.ranks});
  return {kept.begin(), kept.end()};
}

// Along a line, cubes overlap exactly where they are closer than their size.
TEST(Pruning, ByBoundsPlaysTheSameRoundsAsByDistance) {
  const PointCloud cloud = PointCloud().scatter(600, {0, 0, 150, 0});
  for (const std::vector<Numbers>& merits : {std::vector<Numbers>{}, {Numbers(buffer_of<double>(cloud.x))}}) {
    const Rows kept = prune_rivals(points_of(cloud), {.measure = Measure::in_plan}, {merits, cloud.ranks});
    EXPECT_EQ(RowNumbers(kept.begin(), kept.end()), pruned(cloud, merits));
    EXPECT_GT(kept.size(), 75U);
  }
}

TEST(Pruning, ByAFewClassesIsGreedy) {
  const PointCloud cloud = PointCloud().scatter(900, {0, 0, 20, 20});
  Buffer<double> classes(cloud.x.size());
  std::ranges::transform(cloud.ranks, classes.begin(), [](std::uint64_t rank) { return mix(rank) % 3; });
  EXPECT_EQ(pruned(cloud, {classes}), greedy(cloud, classes));
}

TEST(Pruning, ASteadyRiseInMeritStillFillsTheLand) {
  const PointCloud cloud = PointCloud().scatter(1800, {0, 0, 60, 10});
  const Numbers merits = buffer_of<double>(cloud.x);
  const RowNumbers kept = pruned(cloud, {merits});
  EXPECT_GT(kept.size(), 0.9 * greedy(cloud, merits).size());
  for (const std::uint32_t row : kept) {
    EXPECT_EQ(std::ranges::count_if(kept, [&](std::uint32_t other) { return cloud.squared_distance(row, other) < 1; }),
              1);
  }
}

TEST(Pruning, TreesInALongChainStillBeatTheGrass) {
  PointCloud cloud = PointCloud().scatter(1500, {0, -1, 60, 1});
  Buffer<double> merits(1600, 0.0);
  for (std::size_t tree = 0; tree < 100; ++tree) {
    merits[cloud.x.size()] = 1.0 + tree;
    cloud.add(0.6 * tree, 0);
  }
  const auto is_tree = [](std::uint32_t row) { return row >= 1500; };
  EXPECT_EQ(std::ranges::count_if(greedy(cloud, merits), is_tree), 50);
  EXPECT_GE(std::ranges::count_if(pruned(cloud, {merits}), is_tree), 35);
}

}  // namespace
}  // namespace croft
