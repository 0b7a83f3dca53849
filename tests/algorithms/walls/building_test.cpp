#include "croft/algorithms/walls/building.hpp"

#include <gtest/gtest.h>

#include <set>

#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/walls/plan_areas.hpp"
#include "croft/algorithms/walls/wall_faces.hpp"
#include "croft/core/maths.hpp"
#include "support/solid_checks.hpp"

namespace croft::test {
namespace {

constexpr int kRandomPlans = 40;

struct DrawnPlan {
  void add(Vec2 from, Vec2 to, Metres thickness) {
    curves.push_back(std::make_unique<Curve>(Curve{{Path{{{on_ground(from)}, {on_ground(to)}}}}}));
    sources.push_back({.curve = curves.back().get(), .id = curves.size(), .thickness = thickness});
  }

  std::vector<std::unique_ptr<Curve>> curves;
  std::vector<WallCurve> sources;
};

// Walls along the lines of a 3 m grid, some of them on each other, inside a frame. Turned, and far from the origin.
struct GridPlan : DrawnPlan {
  explicit GridPlan(Dice& dice) : turn(maths::sin_cos_degrees(dice.between(0, 360))), east(dice.between(-1e6, 1e6)) {
    for (const int edge : {0, kCells}) {
      line(edge, 0, kCells, false);
      line(edge, 0, kCells, true);
    }
    for (int count = 0; count < 9; ++count) {
      const auto first = static_cast<int>(dice.below(kCells));
      const int last = first + 1 + static_cast<int>(dice.below(kCells - first));
      line(static_cast<int>(dice.below(kCells)), first, last, count % 2 == 0);
    }
  }

  void line(int across, int first, int last, bool northwards) {
    const auto place = [&](int along) {
      const Vec2 flat = northwards ? Vec2{3.0 * across, 3.0 * along} : Vec2{3.0 * along, 3.0 * across};
      return Vec2{east + turn.cos * flat.x - turn.sin * flat.y, turn.sin * flat.x + turn.cos * flat.y};
    };
    add(place(first), place(last), 0.2);
    for (int along = first; along < last; ++along) {
      edges.emplace(across, along, northwards);
    }
  }

  // By flooding the cells.
  std::size_t room_count() const {
    std::set<std::pair<int, int>> seen;
    const std::function<bool(int, int)> flood = [&](int i, int j) {
      if (!seen.emplace(i, j).second) {
        return false;
      }
      for (const int step : {0, 1}) {
        if (!edges.contains({i + step, j, true})) {
          flood(i + 2 * step - 1, j);
        }
        if (!edges.contains({j + step, i, false})) {
          flood(i, j + 2 * step - 1);
        }
      }
      return true;
    };
    std::size_t count = 0;
    for (int cell = 0; cell < kCells * kCells; ++cell) {
      count += flood(cell % kCells, cell / kCells) ? 1 : 0;
    }
    return count;
  }

  static constexpr int kCells = 5;
  maths::SinCos turn;
  double east;
  std::set<std::tuple<int, int, bool>> edges;
};

double area_of_all(std::span<const Polygon> polygons) {
  double area = 0;
  std::ranges::for_each(polygons, [&](const Polygon& polygon) { area += plan_area(polygon); });
  return area;
}

// What the walls cover, less the openings.
void expect_sound_walls(const Building& building) {
  double volume = 3 * area_of_all(building.storeys()[0].footprint);
  for (const Opening& opening : building.openings()) {
    volume -= plan_area(opening.outline()) * opening.rule->height;
  }
  const Solid solid = building.solid();
  EXPECT_EQ(defect_text(solid), "none");
  EXPECT_NEAR(volume_of(solid), volume, 1e-5 * area_of(solid));
  for (const Slab& slab : building.floors()) {
    EXPECT_EQ(defect_text(solid_of(slab)), "none");
  }
}

TEST(Buildings, RoomsAndWallsTileAGridPlan) {
  const BuildingRules rules{.openings = {{.kind = "door", .walls = WallSort::inner},
                                         {.kind = "window", .height = 1, .sill = 1, .spacing = 2}}};
  for (std::uint64_t seed = 0; seed < kRandomPlans; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice{seed};
    const GridPlan plan(dice);
    ASSERT_EQ(group_into_buildings(plan.sources).size(), 1U);
    const Building building(plan.sources, rules);
    const Storey& storey = building.storeys()[0];
    EXPECT_EQ(storey.rooms.size(), plan.room_count());
    double area = area_of_all(storey.footprint);
    for (const Room& room : storey.rooms) {
      area += plan_area(room.outline);
      EXPECT_EQ(storey.room_at(room.center), &room);
    }
    EXPECT_NEAR(area, 15.2 * 15.2, 1e-6);
    const auto faces = faces_of_walls(storey, building.openings());
    EXPECT_EQ(std::ranges::count(faces, nullptr, &WallFace::opening) + 2 * building.openings().size(), faces.size());
    expect_sound_walls(building);
  }
}

TEST(Buildings, WallsThrownAtRandomCoverJustWhatIsNearTheirLines) {
  for (std::uint64_t seed = 0; seed < kRandomPlans; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice{seed};
    const auto anywhere = [&] { return Vec2{dice.between(0, 12), dice.between(0, 12)}; };
    DrawnPlan plan;
    Vec2 from = anywhere();
    for (int count = 0; count < 10; ++count) {
      const Vec2 to = anywhere();
      plan.add(from, to, count < 5 ? 0.3 : dice.between(0.1, 0.6));
      from = count % 3 == 0 ? anywhere() : to;
    }
    const BuildingRules rules;
    const Building building(plan.sources, rules);
    expect_sound_walls(building);
    for (int trial = 0; trial < 300; ++trial) {
      const Vec2 place = anywhere();
      bool within = false, far = true;
      for (const WallCurve& wall : plan.sources) {
        const auto& ends = wall.curve->paths[0].vertices;
        const auto [fraction, squared] = approach(ends[0].position.plan() - place, ends[1].position.plan() - place);
        const bool beside = fraction > 0 && fraction < 1;
        within |= beside && std::sqrt(squared) < wall.thickness / 2 - 1e-3;
        far &= std::sqrt(squared) > wall.thickness / 2 + 1e-3 && length(place - ends[0].position.plan()) > 1.3 &&
               length(place - ends[1].position.plan()) > 1.3;
      }
      const bool covered = std::ranges::any_of(building.storeys()[0].footprint,
                                               [&](const Polygon& polygon) { return encloses(polygon, place); });
      EXPECT_TRUE(covered ? !far : !within) << place.x << " " << place.y;
    }
  }
}

}  // namespace
}  // namespace croft::test
