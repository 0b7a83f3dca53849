#include <fmt/core.h>

#include "croft/core/maths.hpp"
#include "support/wall_worlds.hpp"

namespace croft::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double kDoorVolume = 1 * 2.1 * 0.2, kWindowVolume = 1.2 * 1.2 * 0.2;

std::vector<Vec3> sill_middles(TestWorld& world) {
  const Curves sills = curves_of(world, "house.openings");
  std::vector<Vec3> middles;
  for (std::size_t index = 0; index < sills.size(); ++index) {
    const auto& ends = sills[index].paths[0].vertices;
    middles.push_back((ends[0].position + ends[1].position) * 0.5);
  }
  return middles;
}

TEST(Openings, GoRightThroughAtAnyAngleAndPlace) {
  for (const auto& [yaw, east] : {std::pair(0.0, 0.0), {30, 0}, {77.7, -1e7}}) {
    const auto at = [turn = maths::sin_cos_degrees(yaw), start = east](double x, double y) {
      return fmt::format("[{}, {}]", start + turn.cos * x - turn.sin * y, turn.sin * x + turn.cos * y);
    };
    TestWorld world(
        walls_world(fmt::format("ring = {{ type = \"curve\", through = [{}, {}, {}, {}], closed = true }}", at(0, 0),
                                at(8, 0), at(8, 6), at(0, 6)),
                    fmt::format("curves = \"@ring\"\nopenings = [{{ at = {} }}, {{ kind = \"window\", at = {} }}]",
                                at(3, 0.4), at(8, 3))));
    const Solid solid = house_solid(world);
    EXPECT_TRUE(is_solid(solid, 28 * 0.2 * 3 - kDoorVolume - kWindowVolume, 2)) << yaw;
    EXPECT_EQ(solid.vertices.size(), 32U) << yaw;
  }
}

TEST(Openings, SlideClearOfAJunction) {
  TestWorld world(two_rooms_with("openings = { at = [4.3, -0.2] }"));
  EXPECT_TRUE(is_near(sill_middles(world).at(0), {4.6, 0, 0}));
  EXPECT_TRUE(is_solid(house_solid(world), 3 * kTwoRoomsFootprint - kDoorVolume, 2));
}

TEST(Openings, ADoorMovesWithItsWall) {
  for (const double south : {0, -2}) {
    TestWorld world(walls_world(
        fmt::format(R"(line = {{ type = "curve", through = [[0, 9], {{ at = [1, {0}], id = 7 }}, [9, {0}]] }})", south),
        "curves = \"@line\"\nopenings = [{ from = 7, along = 2 }, { kind = \"window\", from = 7 }]"));
    EXPECT_TRUE(is_near(sill_middles(world).at(0), {3, south, 0}));
    EXPECT_TRUE(is_near(sill_middles(world).at(1), {5, south, 0.9}));
  }
}

TEST(Openings, RulesChooseWallsAndGiveWayToEarlierOnes) {
  TestWorld world(two_rooms_with(R"(storeys = 2
    rooms = [{ at = [2, 2], name = "hall" }, { at = [7, 2], name = "den" }]
    openings = [{ at = [2, 0] }, { on = "inner" }, { kind = "window", on = "outer", spacing = 3 }])"));
  // A storey has a window in each of 2 short walls, and two in each of 4 long ones. The front door takes one place.
  EXPECT_TRUE(is_solid(house_solid(world), 6 * kTwoRoomsFootprint - 3 * kDoorVolume - 19 * kWindowVolume, 2 + 1 + 19));
  const Curves sills = curves_of(world, "house.openings");
  for (std::size_t index = 0; index < sills.size(); ++index) {
    const auto& ends = sills[index].paths[0].vertices;
    const bool outer = numbers_of(sills.rows, "outer")[index] != 0;
    EXPECT_EQ(texts_in(sills.rows, "other_room")[index].empty(), outer);
    const Vec2 room = texts_in(sills.rows, "room")[index] == "hall" ? Vec2{2, 2} : Vec2{7, 2};
    EXPECT_GT(cross((ends[1].position - ends[0].position).plan(), room - ends[0].position.plan()), 0);
  }
  EXPECT_EQ(world.warnings(), "");
}

TEST(Openings, ARuleWithNoSpacingJoinsEachTwoSpacesOnce) {
  TestWorld world(two_rooms_with(R"(rooms = { at = [2, 2], name = "hall" }
    openings = [{ at = [4, 1] }, { on = "all" }, { kind = "hatch", room = "hall", on = "inner", sill = 1, height = 1 }])"));
  EXPECT_THAT(texts_in(curves_of(world, "house.openings").rows, "kind"), ElementsAre("door", "door", "door", "hatch"));
}

TEST(Openings, PointsPlaceThemByKindAndStorey) {
  TestWorld world(two_rooms_with(R"(storeys = 2
    points = "@marks"
    openings = [{ kind = "door", on = "points" }, { kind = "window", on = "points" }])",
                                 R"([nodes.marks]
    type = "points"
    at = [{ at = [2, 0], kind = "door" }, { at = [7, 6], kind = "window", storey = 1 }])"));
  EXPECT_TRUE(is_near(sill_middles(world).at(0), {2, 0, 0}));
  EXPECT_TRUE(is_near(sill_middles(world).at(1), {7, 6, 3.9}));
}

TEST(Openings, AnArchIsHalfAPolygonOnTop) {
  TestWorld world(two_rooms_with("openings = { at = [7, 0], width = 2, height = 2.5, arch = true }"));
  const double area = 2 * 1.5 + 12 * maths::sin_cos_degrees(15).sin / 2;
  EXPECT_TRUE(is_solid(house_solid(world), 3 * kTwoRoomsFootprint - 0.2 * area, 2));
}

TEST(Openings, GoThroughARoundTower) {
  TestWorld world(walls_world(
      R"(ring = { type = "curve", through = [[3, 0], [2, 2], [0, 3], [-2, 2], [-3, 0], [-2, -2], [0, -3], [2, -2]], closed = true, smooth = true })",
      "curves = \"@ring\"\nthickness = 0.6\nopenings = { kind = \"window\", spacing = 3 }"));
  EXPECT_EQ(sill_middles(world).size(), 6U);
  EXPECT_EQ(defect_text(house_solid(world)), "none");
  EXPECT_EQ(genus_of(house_solid(world)), 7);
  EXPECT_EQ(curves_of(world, "house.faces").size(), 24U);
}

TEST(Openings, AGateOnASlopeLeavesNoSliver) {
  TestWorld world(walls_world(R"(line = { type = "curve", through = [[0, 0, 0], [10, 0, 2]] })",
                              "curves = \"@line\"\nopenings = { at = [5, 0] }"));
  EXPECT_TRUE(is_solid(house_solid(world), 6 - 0.2 * 2.2));
}

TEST(Openings, WhatFindsNoPlaceIsToldWithItsLine) {
  TestWorld world(
      two_rooms_with("openings = [\n{ at = [7, 3] },\n{ at = [2, 0], width = 5 },\n{ on = \"courtyard\" },\n]\n"
                     "rooms = { at = [20, 3], name = \"lawn\" }"));
  EXPECT_TRUE(is_solid(house_solid(world), 3 * kTwoRoomsFootprint, 2));
  EXPECT_THAT(world.warnings(), HasSubstr(R"(world.toml:17: node "house": the door at (7, 3) is left out)"));
  EXPECT_THAT(world.warnings(), HasSubstr("with 5 m free of corners"));
  EXPECT_THAT(world.warnings(), HasSubstr("this gives no door"));
  EXPECT_THAT(world.warnings(), HasSubstr("(20, 3) is in no room"));
}

TEST(Openings, MistakesAreRefusedWithARemedy) {
  for (const auto& [settings, remedy] : std::initializer_list<std::pair<const char*, const char*>>{
           {"openings = { widht = 2 }", R"(did you mean "width")"},
           {"openings = [3]", "it must be [{ kind"},
           {R"(openings = { on = "outter" })", R"("outer")"},
           {"openings = { at = [1, 0], spacing = 2 }", R"("spacing" does not go with "at")"},
           {R"(openings = { at = "here" })", R"("at")"},
           {"openings = { along = 2 }", "add from = "},
           {R"(openings = { from = "north" })", R"(id = "north")"},
           {R"(openings = { on = "points" })", "add points = "},
           {"rooms = { at = [1, 1], name = \"hall\" }\nopenings = { room = \"hal\" }", R"(did you mean "hall")"},
           {R"(rooms = { name = "hall" })", "add at = [x, y]"}}) {
    EXPECT_THAT(TestWorld(two_rooms_with(settings)).error(), HasSubstr(remedy));
  }
}

}  // namespace
}  // namespace croft::test
