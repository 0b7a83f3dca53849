#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "croft/algorithms/curves/stations.hpp"
#include "support/curve_worlds.hpp"

namespace croft::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Vec3> positions_in(const Path& path) {
  std::vector<Vec3> positions;
  positions.reserve(path.vertices.size());
  for (const PathVertex& vertex : path.vertices) {
    positions.push_back(vertex.position);
  }
  return positions;
}

// Barry and Goldman's pyramid, with centripetal knots, between the middle two points.
Vec3 catmull_rom(const std::array<Vec3, 4>& p, double fraction) {
  std::array<double, 4> k{};
  for (std::size_t i = 1; i < 4; ++i) {
    k[i] = k[i - 1] + std::sqrt(length(p[i] - p[i - 1]));
  }
  const double t = k[1] + (k[2] - k[1]) * fraction;
  const auto between = [&](Vec3 a, Vec3 b, int from, int to) { return lerp(a, b, (t - k[from]) / (k[to] - k[from])); };
  const Vec3 middle = between(p[1], p[2], 1, 2);
  return between(between(between(p[0], p[1], 0, 1), middle, 0, 2), between(middle, between(p[2], p[3], 2, 3), 1, 3), 1,
                 2);
}

TEST(Curve, IsACentripetalSplineWithinFiveMillimetres) {
  TestWorld world(R"([nodes]
line = { type = "curve", through = [[0, 0], [3, 1], [90, 20], [91, 25], [50, 80]], smooth = true })");
  const Path path = curves_of(world, "line")[0].paths[0];
  for (int step = 0; step <= 200; ++step) {
    EXPECT_LT(plan_distance(path, catmull_rom({{{0, 0}, {3, 1}, {90, 20}, {91, 25}}}, step / 200.0)), 0.005);
  }
}

TEST(Curve, NeverTurnsBackOnUnevenSpacing) {
  TestWorld world(R"([nodes]
line = { type = "curve", through = [[0, 0], [100, 0], [100.5, 0.2], [300, 0]], smooth = true })");
  const std::vector<Vec3> places = positions_in(curves_of(world, "line")[0].paths[0]);
  for (std::size_t index = 1; index < places.size(); ++index) {
    EXPECT_GT(places[index].x, places[index - 1].x);
  }
}

TEST(Curve, TangentsMakeAQuarterCircle) {
  TestWorld world(R"([nodes.arc]
type = "curve"
through = [{ at = [10, 0], tangent = [0, 16.5685, 0] }, { at = [0, 10], tangent_in = [-16.5685, 0, 0] }])");
  const Path path = curves_of(world, "arc")[0].paths[0];
  EXPECT_NEAR(Ruler(path).length(), 5 * std::numbers::pi, 0.01);
  for (const Vec3 place : positions_in(path)) {
    EXPECT_NEAR(length(place), 10, 0.004);
  }
}

TEST(Curve, DropsRepeatsAndIsStraightBetweenCorners) {
  TestWorld world(R"([nodes]
ring = { type = "curve", through = [[0, 0], [9, 0], [9, 0], [9, 9], [0, 0]], closed = true }
bow = { type = "curve", through = [[0, 0], { at = [9, 0], corner = true }, [9, 9], [0, 12]], smooth = true })");
  EXPECT_THAT(positions_in(curves_of(world, "ring")[0].paths[0]), ElementsAre(Vec3{}, Vec3{9, 0, 0}, Vec3{9, 9, 0}));
  const Path bow = curves_of(world, "bow")[0].paths[0];
  EXPECT_EQ(bow.vertices[1].position, (Vec3{9, 0, 0}));
  EXPECT_EQ(spans_of(bow, Breaks::corners).size(), 2);
}

TEST(Curve, SaysWhatIsWrongAndWhere) {
  const auto error = [](const std::string& keys) { return TestWorld("[nodes.c]\ntype = \"curve\"\n" + keys).error(); };
  EXPECT_THAT(error("through = [[1, 1], [1, 1]]"), HasSubstr("needs 2 different points, and has 1"));
  EXPECT_THAT(error("through = [{ at = [0, 0], id = 1 },\n{ at = [5, 0], id = 1 }]"),
              testing::AllOf(HasSubstr("world.toml:11:"), HasSubstr("two points have the id 1")));
  EXPECT_THAT(error("through = [[0, 0], { at = [5, 0], width = -1 }]"), HasSubstr(R"("width" is -1)"));
  EXPECT_THAT(error("through = [[0, 0], [5, 0]]\nholes = [[[1, 1], [2, 2], [1, 2]]]"), HasSubstr("add closed = true"));
  TestWorld slip("[nodes]\nc = { type = 'curve', through = [[0, 0], { at = [5, 0], widht = 2, wall_width = 1 }] }");
  curves_of(slip, "c");
  EXPECT_THAT(slip.warnings(), HasSubstr(R"("widht" is taken for an attribute; did you mean "width"?)"));
  EXPECT_THAT(slip.warnings(), testing::Not(HasSubstr("wall_width")));
}

TEST(CurveFiles, AreChosenByTagAndKeepTheirIdsWhenOthersAreAdded) {
  const auto roads = [](bool more) {
    TestWorld world("[nodes]\nroads = { type = 'curve_files', tags = 'road' }");
    world.write("curves/north.toml", "format = 1\nthrough = [[0, 0], [5, 0]]\ntags = ['road']\nwidth = 6");
    if (more) {
      world.write("curves/brook.toml", "format = 1\nthrough = [[0, 0], { at = [0, 5], depth = 2 }]\ntags = ['river']");
      world.write("curves/notes.txt", "not a curve");
    }
    return curves_of(world, "roads");
  };
  const Curves chosen = roads(true);
  ASSERT_EQ(chosen.size(), 1);
  EXPECT_EQ(chosen.rows.attributes.find("name")->text(0), "north");
  EXPECT_EQ(chosen[0].paths[0].vertices[1].left_width, 3);
  EXPECT_EQ(chosen.rows.ids[0], roads(false).rows.ids[0]);
}

TEST(CurveFiles, ErrorsGiveTheFileAndLine) {
  TestWorld world("[nodes]\nall = { type = 'curve_files' }");
  world.write("curves/a.toml", "format = 1\nthrough = [[0, 0], [5, 0]]\nsmoth = true");
  world.write("curves/b.toml", "format = 1\n\nthrough = [[0, 0], [5]]");
  EXPECT_THAT(world.error(), testing::AllOf(HasSubstr("curves/a.toml:3:"), HasSubstr(R"(did you mean "smooth"?)"),
                                            HasSubstr("curves/b.toml:3:")));
}

TEST(SubPath, RunsOnPastTheStartOfALoop) {
  TestWorld world("[nodes]\nc = { type = 'curve', through = [[0, 0], [8, 0], [8, 8], [0, 8]], closed = true }");
  const Path path = curves_of(world, "c")[0].paths[0];
  const Ruler ruler(path);
  EXPECT_THAT(positions_in(*sub_path(path, ruler.station_at(28), ruler.station_at(8), 2, 4)),
              ElementsAre(Vec3{0, 4, 0}, Vec3{}, Vec3{8, 0, 0}));
  const Path round = *sub_path(path, {0, 0}, {0, 0}, 2, 4);
  EXPECT_EQ(Ruler(round).length(), 32);
  EXPECT_EQ(find_defect(Curve{{round}}), std::nullopt);
}

TEST(Drape, LiesOnTheGroundAtItsOffset) {
  TestWorld world(R"toml([nodes]
ground = { type = "formula", value = "abs(x - 20) / 2 + y / 4" }
line = { type = "curve", through = [[0, 0, 99], [40, 30, -5]] }
draped = { type = "drape", curves = "@line", surface = "@ground", offset = 2 })toml");
  const Path path = curves_of(world, "draped")[0].paths[0];
  EXPECT_EQ(path.vertices.size(), 51);
  EXPECT_EQ(spans_of(path).size(), 1);
  for (const Vec3 place : positions_in(path)) {
    EXPECT_NEAR(place.z, std::abs(place.x - 20) / 2 + place.y / 4 + 2, 1e-5);
  }
}

TEST(SetAlong, WritesHeightWidthsAndAttributes) {
  TestWorld world(R"toml([nodes]
ground = { type = "formula", value = "x / 4" }
line = { type = "curve", through = [[0, 0], [40, 0]], attributes = { base = 3 } }
shaped = { type = "set_along", curves = "@line", values = { left_width = "1", width = "8 * fraction_along", z = "@ground + base", wet = "distance_along > 30" } })toml");
  const Path path = curves_of(world, "shaped")[0].paths[0];
  ASSERT_EQ(path.vertices.size(), 41);
  for (std::size_t metre = 0; metre <= 40; ++metre) {
    EXPECT_NEAR(path.vertices[metre].position.z, metre / 4.0 + 3, 1e-6);
    EXPECT_NEAR(path.vertices[metre].right_width, metre / 10.0, 1e-9);
    EXPECT_EQ(path.vertices[metre].left_width, 1);
  }
  EXPECT_EQ(path.attributes.find("wet")->parts[0][29], 0);
  EXPECT_EQ(path.attributes.find("wet")->parts[0][31], 1);
}

TEST(Resample, KeepsCornersAndCanBeRepeated) {
  TestWorld world(R"([nodes]
line = { type = "curve", through = [[0, 0], [20, 0], [20, 10]] }
once = { type = "resample", curves = "@line", spacing = 9 }
twice = { type = "resample", curves = "@once", spacing = 5 }
counted = { type = "resample", curves = "@line", count = 3 })");
  EXPECT_THAT(positions_in(curves_of(world, "once")[0].paths[0]),
              ElementsAre(Vec3{}, Vec3{10, 0, 0}, Vec3{20, 0, 0}, Vec3{20, 10, 0}));
  EXPECT_EQ(spans_of(curves_of(world, "twice")[0].paths[0]).size(), 6);
  EXPECT_THAT(positions_in(curves_of(world, "counted")[0].paths[0]),
              ElementsAre(Vec3{}, Vec3{15, 0, 0}, Vec3{20, 10, 0}));
}

TEST(SmoothCurve, MatchesASmoothCurveOrCutsACornerByASixthOfTheRadius) {
  TestWorld world(R"([nodes]
line = { type = "curve", through = [[0, 0], [30, 0], [30, 30]] }
bent = { type = "curve", through = [[0, 0], [30, 0], [30, 30]], smooth = true }
splined = { type = "smooth_curve", curves = "@line" }
rounded = { type = "smooth_curve", curves = "@line", radius = 6 }
graded = { type = "smooth_curve", curves = "@line", radius = 6, axes = "height" })");
  EXPECT_EQ(positions_in(curves_of(world, "splined")[0].paths[0]), positions_in(curves_of(world, "bent")[0].paths[0]));
  const Path rounded = curves_of(world, "rounded")[0].paths[0];
  EXPECT_TRUE(is_near(rounded.vertices[spans_of(rounded)[1].first].position, {29, 1, 0}));
  EXPECT_EQ(rounded.vertices.back().position, (Vec3{30, 30, 0}));
  EXPECT_NEAR(plan_distance(rounded, {20, 0, 0}), 0, 1e-9);
  EXPECT_EQ(plan_distance(curves_of(world, "graded")[0].paths[0], {30, 0, 0}), 0);
}

TEST(OffsetCurve, GrowsAnAreaAndShrinksItsHoleWhicheverWayTheyRun) {
  TestWorld world(R"([nodes]
yard = { type = "curve", through = [[0, 0], [0, 20], [30, 20], [30, 0]], closed = true, holes = [[[5, 5], [15, 5], [15, 15], [5, 15]]] }
grown = { type = "offset_curve", curves = "@yard", side = "outside", distance = 2, up = 1 }
filled = { type = "offset_curve", curves = "@yard", side = "outside", distance = 6 }
gone = { type = "offset_curve", curves = "@yard", side = "inside", distance = 11 })");
  const Curve grown = curves_of(world, "grown")[0];
  EXPECT_THAT(positions_in(grown.paths[0]),
              ElementsAre(Vec3{-2, -2, 1}, Vec3{-2, 22, 1}, Vec3{32, 22, 1}, Vec3{32, -2, 1}));
  EXPECT_EQ(Ruler(grown.paths[1]).length(), 24);
  EXPECT_EQ(curves_of(world, "filled")[0].paths.size(), 1);
  EXPECT_EQ(curves_of(world, "gone").size(), 0);
}

TEST(OffsetCurve, LeavesNoLoopInsideATightBend) {
  TestWorld world(R"([nodes]
level = { type = "formula", value = "0" }
bend = { type = "curve", through = [[0, 0], [40, 0], [43, 3], [43, 40]], smooth = true }
sharp = { type = "curve", through = [[0, 0], [40, 0], [40, 40]] }
corner = { type = "drape", curves = "@sharp", surface = "@level" }
bend_in = { type = "offset_curve", curves = "@bend", distance = 8.3 }
corner_in = { type = "offset_curve", curves = "@corner", distance = 8.3 })");
  for (const std::string name : {"bend", "corner"}) {
    const Path source = curves_of(world, name)[0].paths[0];
    for (const Vec3 place : positions_in(subdivided(curves_of(world, name + "_in")[0].paths[0], 0.5))) {
      EXPECT_NEAR(plan_distance(source, place), 8.3, 0.02) << name;
    }
  }
  EXPECT_NEAR(Ruler(curves_of(world, "corner_in")[0].paths[0]).length(), 2 * (40 - 8.3), 1e-9);
}

TEST(OffsetCurve, FollowsBothEdgesOfABankedRoad) {
  TestWorld world(R"([nodes]
road = { type = "curve", through = [[0, 0], [10, 0]], left_width = 4, right_width = 2, roll = 30 }
kerbs = { type = "offset_curve", curves = "@road", side = "both", from_edge = true })");
  const Curves kerbs = curves_of(world, "kerbs");
  EXPECT_TRUE(is_near(kerbs[0].paths[0].vertices[0].position, {0, 2 * std::sqrt(3), 2}));
  EXPECT_TRUE(is_near(kerbs[1].paths[0].vertices[1].position, {10, -std::sqrt(3), -1}));
}

TEST(CurveFromPoints, JoinsEachGroupInOrder) {
  TestWorld world(R"([nodes]
line = { type = "curve", through = [[0, 0], [20, 0]], width = 4 }
dots = { type = "sample_curve", curves = "@line", count = 3, across = 2 }
rails = { type = "curve_from_points", points = "@dots", order = "-x", by = "fraction_across", width = "x" })");
  const Curves rails = curves_of(world, "rails");
  ASSERT_EQ(rails.size(), 2);
  for (std::size_t index = 0; index < 2; ++index) {
    const double y = 2 * numbers_of(rails.rows, "fraction_across")[index];
    const Path& path = rails[index].paths[0];
    EXPECT_THAT(positions_in(path), ElementsAre(Vec3{20, y, 0}, Vec3{10, y, 0}, Vec3{0, y, 0}));
    EXPECT_EQ(path.vertices[0].left_width, 10);
    EXPECT_THAT(path.attributes.find("distance_along")->parts[0][1], DoubleNear(10, 1e-9));
  }
}

}  // namespace
}  // namespace croft::test
