#include <numeric>

#include "support/wall_worlds.hpp"

namespace croft::test {
namespace {

using testing::UnorderedElementsAre;

constexpr double kHallArea = 3.8 * 5.8, kDenArea = 5.8 * 5.8;

TEST(Rooms, EachStoreyHasItsRoomsAndFloorsAndTheLastHasCeilings) {
  TestWorld world(two_rooms_with(R"(storeys = 2
    rooms = [{ at = [2, 2], name = "hall" }, { at = [7, 2], name = "loft", storey = 1 }])"));
  const Points rooms = curves_of(world, "house.rooms").rows;
  EXPECT_THAT(numbers_of(rooms, "area"), are_about({kHallArea, kHallArea, kDenArea, kDenArea}));
  EXPECT_THAT(numbers_of(rooms, "level"), are_about({0, 0, 3, 3}));
  EXPECT_THAT(numbers_of(rooms, "center"), are_about({2, 2, 7, 7}));
  EXPECT_THAT(texts_in(rooms, "room"), UnorderedElementsAre("hall", "hall", "", "loft"));
  EXPECT_NEAR(volume_of_all(world, "house.floors"), 2 * 0.2 * (kHallArea + kDenArea), 1e-9);
  const Meshes ceilings = meshes_of(world, "house.ceilings");
  EXPECT_THAT(numbers_of(ceilings.rows, "storey"), are_about({1, 1}));
  EXPECT_EQ(bounds_of(ceilings[0]).max.z, 6);
}

TEST(Rooms, ACourtyardIsAHoleATagOrALabel) {
  const std::string ring = R"(ring = { type = "curve", through = [[0, 0], [12, 0], [12, 12], [0, 12]], closed = true)";
  const std::string yard = "[[4, 4], [8, 4], [8, 8], [4, 8]]";
  const std::string apart = ring + " }\nyard = { type = \"curve\", closed = true, through = " + yard;
  const std::string both = "storeys = 2\ncurves = [\"@ring\", \"@yard\"]\n";
  const std::string holed = ring + ", holes = [" + yard + "] }";
  for (const std::string& text :
       {walls_world(holed, "storeys = 2\ncurves = \"@ring\""), walls_world(apart + R"(, tags = "courtyard" })", both),
        walls_world(apart + " }", both + "rooms = { at = [6, 6], courtyard = true }")}) {
    TestWorld world(text);
    const double area = 11.8 * 11.8 - 4.2 * 4.2;
    EXPECT_THAT(numbers_of(curves_of(world, "house.rooms").rows, "area"), are_about({area, area, 3.8 * 3.8}));
    EXPECT_THAT(numbers_of(curves_of(world, "house.rooms").rows, "courtyard"), are_about({0, 0, 1}));
    EXPECT_NEAR(volume_of_all(world, "house.floors"), 2 * 0.2 * area, 1e-9);
    EXPECT_NEAR(volume_of_all(world, "house.ceilings"), 0.2 * area, 1e-9);
  }
}

TEST(Rooms, StairsOpenOnlyTheFloorsThatTheyRiseInto) {
  TestWorld world(two_rooms_with("storeys = 3\nstairwells = \"@stairs\"",
                                 R"(stairs = { type = "box", center = [7, 5.4, 1.5], size = [4, 1, 3] })"));
  EXPECT_THAT(numbers_of(meshes_of(world, "house.floors").rows, "area"),
              are_about({kHallArea, kHallArea, kHallArea, kDenArea, kDenArea - 4, kDenArea}));
  EXPECT_THAT(numbers_of(curves_of(world, "house.rooms").rows, "area"),
              are_about({kHallArea, kHallArea, kHallArea, kDenArea - 4, kDenArea - 4, kDenArea}));
  EXPECT_NEAR(volume_of_all(world, "house.ceilings"), 0.2 * (kHallArea + kDenArea), 1e-9);
}

TEST(Rooms, ACurveOpensEveryUpperFloor) {
  TestWorld world(
      two_rooms_with("storeys = 3\nstairwells = \"@well\"",
                     R"(well = { type = "curve", through = [[6, 2], [8, 2], [8, 3], [6, 3]], closed = true })"));
  EXPECT_NEAR(volume_of_all(world, "house.floors"), 0.2 * (3 * (kHallArea + kDenArea) - 2 * 2), 1e-9);
}

TEST(Rooms, AFloorRunsThroughADoorway) {
  TestWorld world(two_rooms_with(R"(openings = { on = "inner" })"));
  EXPECT_NEAR(volume_of_all(world, "house.floors"), 0.2 * (kHallArea + kDenArea + 0.2), 1e-9);
}

// The upper storey stands on the west room and half of the east one, with no partition.
TEST(Rooms, UnlikeStoreysFitTogetherWithNoOverlap) {
  TestWorld world(walls_world(R"(
    outer = { type = "curve", through = [[0, 0], [10, 0], [10, 6], [0, 6]], closed = true }
    inner = { type = "curve", through = [[4, 0], [4, 6]] }
    upper = { type = "curve", through = [[0, 0], [7, 0], [7, 6], [0, 6]], closed = true, attributes = { first_storey = 1 } }
    whole = { type = "boolean", solids = ["@house", "@house.floors", "@house.ceilings"] })",
                              R"(curves = ["@outer", "@inner", "@upper"])"));
  const double below = 10.2 * 6.2 * 3 - (kHallArea + kDenArea) * (2.8 - 0.2);
  const double above = 7.2 * 6.2 * 3 - 6.8 * 5.8 * 2.8;
  EXPECT_NEAR(volume_of_all(world, "whole"), below + above, 1e-4);
  EXPECT_NEAR(
      volume_of_all(world, "house") + volume_of_all(world, "house.floors") + volume_of_all(world, "house.ceilings"),
      below + above, 1e-4);
  EXPECT_THAT(numbers_of(meshes_of(world, "house.ceilings").rows, "area"), are_about({2.8 * 5.8, 6.8 * 5.8}));
}

TEST(Rooms, TerracedHousesKeepTheirOwnLevels) {
  TestWorld world(walls_world(R"(
    low = { type = "curve", through = [[0, 0, 1], [5, 0, 1], [5, 6, 1], [0, 6, 1]], closed = true }
    high = { type = "curve", through = [[5, 0, 2], [9, 0, 2], [9, 6, 2], [5, 6, 2]], closed = true })",
                              R"(curves = ["@low", "@high"])"));
  EXPECT_THAT(numbers_of(curves_of(world, "house.rooms").rows, "level"), are_about({1, 2}));
  EXPECT_TRUE(is_solid(house_solid(world), (22 + 20) * 0.2 * 3 - 6.2 * 0.2 * 2, 2));
}

TEST(Rooms, FacesGoAllRoundAndStopAtOpenings) {
  TestWorld world(two_rooms_with(R"(rooms = { at = [2, 2], name = "hall" }
    openings = [{ at = [4, 2] }, { kind = "window", at = [2, 6] }]
    [nodes.hall]
    type = "filter"
    points = "@house.faces"
    where = "room == 'hall' and opening == ''")"));
  const Curves faces = curves_of(world, "house.faces");
  const std::vector<double> lengths = numbers_of(faces.rows, "face_length");
  EXPECT_NEAR(std::accumulate(lengths.begin(), lengths.end(), 0.0), 2 * (10.2 + 6.2 + 9.6 + 2 * 5.8), 1e-9);
  EXPECT_EQ(std::ranges::count(texts_in(faces.rows, "opening"), "door"), 2);
  const Curves hall = curves_of(world, "hall");
  EXPECT_THAT(numbers_of(hall.rows, "face_length"), are_about({3.8, 5.8, 1.4, 3.4, 1.3, 1.3}));
  for (std::size_t index = 0; index < hall.size(); ++index) {
    const auto& ends = hall[index].paths[0].vertices;
    EXPECT_LT(cross((ends[1].position - ends[0].position).plan(), Vec2{2, 3} - ends[0].position.plan()), 0);
  }
}

}  // namespace
}  // namespace croft::test
