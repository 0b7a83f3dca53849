#include <fmt/core.h>

#include "croft/core/maths.hpp"
#include "support/wall_worlds.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

std::string one_wall(std::string_view curve, std::string_view settings = "", std::string_view nodes = "") {
  return walls_world(fmt::format("line = {{ type = \"curve\", {} }}\n{}", curve, nodes),
                     fmt::format("curves = \"@line\"\n{}", settings));
}

TEST(Walls, TwoRoomsAreOneSolidWithExactCorners) {
  TestWorld world(two_rooms_with(""));
  const Solid solid = house_solid(world);
  EXPECT_TRUE(is_solid(solid, 3 * kTwoRoomsFootprint, 2));
  EXPECT_EQ(solid.vertices.size(), 24U);
  EXPECT_TRUE(has_vertex(only_mesh(world, "house"), {10.1, 6.1, 3}, 0));
  EXPECT_TRUE(has_vertex(only_mesh(world, "house"), {4.1, 0.1, 0}, 0));
}

// A mitre adds on the outside what it takes from the inside.
TEST(Walls, AMitredCornerKeepsTheVolumeOfAStraightWall) {
  for (const double turn : {0.0, 1.0, 30.0, 90.0, -120.0, 150.0}) {
    const auto [sin, cos] = maths::sin_cos_degrees(turn);
    TestWorld world(one_wall(fmt::format("through = [[-5, 0], [0, 0], [{}, {}]]", 5 * cos, 5 * sin)));
    EXPECT_TRUE(is_solid(house_solid(world), 10 * 0.2 * 3)) << turn;
  }
}

TEST(Walls, AVerySharpCornerIsCutOff) {
  TestWorld world(one_wall("through = [[-20, 0], [0, 0], [-20, 1]]"));
  EXPECT_EQ(defect_text(house_solid(world)), "none");
  EXPECT_LT(bounds_of(only_mesh(world, "house")).max.x, 0.11);
}

TEST(Walls, SeparateCurvesMitreCrossAndOverlap) {
  const auto volume = [](std::string_view other) {
    TestWorld world(walls_world(fmt::format(R"(a = {{ type = "curve", through = [[0, 0], [10, 0]] }}
                                               b = {{ type = "curve", {} }})",
                                            other),
                                "curves = [\"@a\", \"@b\"]\nheight = 1"));
    EXPECT_EQ(defect_text(house_solid(world)), "none") << other;
    return volume_of(house_solid(world));
  };
  EXPECT_NEAR(volume("through = [[10, 5], [10, 0]]"), 15 * 0.2, 1e-9);
  EXPECT_NEAR(volume("through = [[5, -2], [5, 3]]"), 15 * 0.2 - 0.04, 1e-9);
  EXPECT_NEAR(volume("through = [[14, 0], [6, 0]]"), 14 * 0.2, 1e-9);
  EXPECT_NEAR(volume("through = [[10, 0], [10, 5]], attributes = { thickness = 0.6 }"), 9.7 * 0.2 + 5.1 * 0.6, 1e-6);
}

TEST(Walls, ALowWallLeavesATallCornerWhole) {
  TestWorld world(walls_world(R"(a = { type = "curve", through = [[0, 0], [5, 0], [5, 5]] }
                                 b = { type = "curve", through = [[5, 0], [9, 0]], attributes = { height = 1 } })",
                              R"(curves = ["@a", "@b"])"));
  EXPECT_TRUE(is_solid(house_solid(world), 10 * 0.2 * 3 + 3.9 * 0.2));
}

TEST(Walls, AWallDrawnToAnothersFaceJoinsIt) {
  TestWorld world(
      walls_world(R"(a = { type = "curve", through = [[0, 0], [10, 0], [10, 6], [0, 6]], closed = true }
                                 b = { type = "curve", through = [[4, 0.1], [4, 5.95]] })",
                  "curves = [\"@a\", \"@b\"]\nopenings = { kind = \"window\", on = \"outer\", spacing = 50 }"));
  EXPECT_TRUE(is_solid(house_solid(world), 3 * kTwoRoomsFootprint - 6 * 1.2 * 1.2 * 0.2, 8));
}

TEST(Walls, EachBuildingIsAMeshThatNoOtherChanges) {
  const auto hashes = [](double east) {
    TestWorld world(walls_world(
        fmt::format("{}shed = {{ type = \"curve\", through = [[{}, 0], [20, 0], [20, 4]] }}", kTwoRooms, east),
        R"(curves = ["@outer", "@inner", "@shed"])"));
    const Meshes meshes = meshes_of(world, "house");
    EXPECT_EQ(meshes.size(), 2U);
    return std::pair(content_hash(meshes[0]), content_hash(meshes[1]));
  };
  EXPECT_EQ(hashes(10.5).first, hashes(15).first);
  EXPECT_NE(hashes(10.5).second, hashes(15).second);
}

TEST(Walls, RiseFromASlopingCurve) {
  TestWorld world(one_wall("through = [[0, 0, 0], [10, 0, 2], [20, 0, 1]]"));
  EXPECT_TRUE(is_solid(house_solid(world), 20 * 0.2 * 3));
  EXPECT_TRUE(has_bounds(only_mesh(world, "house"), {0, -0.1, 0}, {20, 0.1, 5}));
}

TEST(Walls, ALevelTopClearsTheHighestPlace) {
  TestWorld world(one_wall("through = [[0, 0, 0], [10, 0, 2], [20, 0, 1]]", R"(top = "level")"));
  EXPECT_TRUE(is_solid(house_solid(world), 20 * 0.2 * 5));
  EXPECT_EQ(house_solid(world).vertices.size(), 8U);
}

TEST(Walls, ASteppedTopClimbsInLevelSteps) {
  TestWorld world(one_wall("through = [[0, 0, 0], [12, 0, 3]]", "top = \"stepped\"\nstep_height = 1\nheight = 2"));
  EXPECT_TRUE(is_solid(house_solid(world), 12 * 0.2 * 3));
  for (const Vec3 corner : {Vec3{0, 0.1, 3}, Vec3{4, 0.1, 3}, Vec3{4, 0.1, 4}, Vec3{8, 0.1, 5}, Vec3{12, 0.1, 2}}) {
    EXPECT_TRUE(has_vertex(only_mesh(world, "house"), corner, 1e-5)) << corner.x << " " << corner.z;
  }
}

TEST(Walls, FoundationsReachBelowADipBetweenCorners) {
  TestWorld world(one_wall("through = [[0, 0, 5], [20, 0, 5]]", R"(surface = "@ground")",
                           R"(ground = { type = "formula", value = "min(4, abs(x - 7)) + 1" })"));
  const Box box = bounds_of(only_mesh(world, "house"));
  EXPECT_LT(box.min.z, 1);
  EXPECT_GE(box.min.z, 0.7 - 1e-6);
  EXPECT_EQ(box.max.z, 8);
}

TEST(Walls, ADrapedRingIsSoundWithEveryTop) {
  for (const std::string_view top : {"sloped", "level", "stepped"}) {
    for (const std::string_view ground : {"", R"(surface = "@ground")"}) {
      TestWorld world(walls_world(R"(ground = { type = "noise", wavelength = 40, range = [0, 8] }
        ring = { type = "curve", through = [[0, 0], [14, -3], { at = [20, 9], corner = true }, [5, 15]], closed = true, smooth = true }
        laid = { type = "drape", curves = "@ring", surface = "@ground" })",
                                  fmt::format("curves = \"@laid\"\nthickness = 0.5\ntop = \"{}\"\n{}", top, ground)));
      const Solid solid = house_solid(world);
      EXPECT_EQ(defect_text(solid), "none") << top << ground;
      EXPECT_EQ(shell_count(solid), 1) << top << ground;
      EXPECT_EQ(genus_of(solid), 1) << top << ground;
    }
  }
}

TEST(Walls, WarnsOfAPlanThatIsUnderTheGround) {
  TestWorld world(two_rooms_with(R"(surface = "@ground")", R"(ground = { type = "formula", value = "40" })"));
  world.data("house");
  EXPECT_THAT(world.warnings(), HasSubstr("are under the ground; give their curves heights"));
}

TEST(Walls, RefusesWhatCannotBeBuilt) {
  EXPECT_THAT(TestWorld(two_rooms_with("floor_thickness = 3")).error(), HasSubstr("leaves no room in a storey"));
  EXPECT_THAT(TestWorld(one_wall("through = [[0, 0], [5, 0]], attributes = { storeys = 1.5 }")).error(),
              HasSubstr(R"("storeys" is 1.5; it must be a whole number from 1 to 200)"));
  EXPECT_THAT(TestWorld(one_wall("through = [[0, 0, 0], [5, 0, 1e7]]", R"(top = "stepped")")).error(),
              HasSubstr(R"(raise "step_height")"));
  EXPECT_THAT(TestWorld(two_rooms_with(R"(stairwells = "@inner")")).error(), HasSubstr("add closed = true"));
}

TEST(Walls, AWallWithFoundationsIsOnePieceOnAnyGround) {
  for (int seed = 0; seed < 6; ++seed) {
    TestWorld world(walls_world(fmt::format(R"(ground = {{ type = "noise", wavelength = 40, range = [0, 8], seed = {} }}
      line = {{ type = "curve", through = [[0, 0], [14, -3], [20, 9], [5, 15]], smooth = true }}
      laid = {{ type = "drape", curves = "@line", surface = "@ground" }})",
                                            seed),
                                "curves = \"@laid\"\nthickness = 0.5\nsurface = \"@ground\""));
    EXPECT_EQ(shell_count(house_solid(world)), 1) << seed;
  }
}

TEST(Walls, TellsOfOpeningsAndFloorsThatCannotFit) {
  TestWorld high(two_rooms_with("openings = [{ at = [7, 0], sill = 4 }]"));
  high.data("house");
  EXPECT_THAT(high.warnings(), HasSubstr("is left out"));
  EXPECT_THAT(TestWorld(two_rooms_with(R"(openings = [{ from = "south", along = 100 }])")).error(),
              HasSubstr("the curve ends 32 m from that point"));
  TestWorld sloping(one_wall("through = [[0, 0, 0], [9, 0, 2], [9, 9, 2]], closed = true", "storeys = 2"));
  sloping.data("house");
  EXPECT_THAT(sloping.warnings(), HasSubstr(R"(set top = "level")"));
}

}  // namespace
}  // namespace croft::test
