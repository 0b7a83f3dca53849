#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "support/mesh_worlds.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

// Both nodes make a bar 2 m wide and 1 m high that stands on the curve, so the same answers hold for both.
class BarAlongACurve : public testing::TestWithParam<std::string> {
 protected:
  static TestWorld world_with(std::string_view curve, std::string_view more = "") {
    const std::string_view bar =
        GetParam() == "sweep" ? "profile = [[-1, 0], [1, 0], [1, 1], [-1, 1]]\nclosed = true" : R"(asset = "bar")";
    return TestWorld(fmt::format(R"(bar = {{ primitive = "box", size = [3, 2, 1] }}
[nodes.line]
type = "curve"
{}
[nodes.it]
type = "{}"
curves = "@line"
{}
{})",
                                 curve, GetParam(), bar, more));
  }
  static Mesh bar_along(std::string_view curve, std::string_view more = "") {
    TestWorld world = world_with(curve, more);
    return only_mesh(world, "it");
  }
};

INSTANTIATE_TEST_SUITE_P(Meshes, BarAlongACurve, testing::Values("sweep", "bend"),
                         [](const auto& named) { return named.param; });

TEST_P(BarAlongACurve, AStraightOneIsAPrismWithNoFacesInside) {
  const Mesh bar = bar_along("through = [[0, 5, 2], [20, 5, 2]]");
  EXPECT_TRUE(has_bounds(bar, {0, 4, 2}, {20, 6, 3}));
  EXPECT_NEAR(enclosed_volume(bar), 40, 1e-9);
  EXPECT_NEAR(area_of(bar), 6 * 20 + 2 * 2, 1e-9);
}

TEST_P(BarAlongACurve, CornersAreMitredAlsoWhereALoopCloses) {
  const Mesh frame = bar_along("through = [[0, 0], [20, 0], [20, 10], [0, 10]]\nclosed = true");
  EXPECT_NEAR(enclosed_volume(frame), 22 * 12 - 18 * 8, 1e-9);
  EXPECT_NEAR(area_of(frame), 6 * 60, 1e-9);
  for (const Vec3 corner : {Vec3{-1, -1, 0}, Vec3{1, 1, 1}, Vec3{21, 11, 1}, Vec3{19, 9, 0}}) {
    EXPECT_TRUE(has_vertex(frame, corner));
  }
}

TEST_P(BarAlongACurve, ASmoothOneHasTheVolumeOfItsSectionTimesItsLength) {
  for (const std::string_view between : {"control_points", "corners", "ends"}) {
    TestWorld world = world_with(
        "through = [[0, 0], { at = [30, 0], corner = true }, [40, 30], [0, 25]]\nsmooth = true\nclosed = true",
        GetParam() == "bend" ? fmt::format("between = '{}'", between) : "");
    const Path path = curves_of(world, "line")[0].paths[0];
    double metres = 0;
    for (std::size_t at = 0; at < path.segment_count(); ++at) {
      metres += length(path.vertices[path.after(at)].position - path.vertices[at].position);
    }
    EXPECT_NEAR(enclosed_volume(only_mesh(world, "it")) / (2 * metres), 1, 1e-3);
  }
}

// Expects the bar's bottom edges level with each vertex of the curve, and returns the way to the left one.
std::vector<Vec3> level_lefts(const Mesh& bar, const Path& path) {
  std::vector<Vec3> lefts;
  for (std::size_t at = 0; at < path.vertices.size(); ++at) {
    const Vec3 center = path.vertices[at].position;
    const Vec3 ahead = at < path.segment_count() ? path.vertices[path.after(at)].position - center
                                                 : center - path.vertices[at - 1].position;
    std::vector<Vec3> found;
    for (const Vec3 vertex : bar.positions) {
      const Vec3 away = vertex - center;
      if (std::fabs(away.z) < 1e-9 && std::fabs(length(away) - 1) < 1e-6 && cross(ahead.plan(), away.plan()) > 0) {
        found.push_back(away);
      }
    }
    EXPECT_EQ(found.size(), 1U) << "at vertex " << at;
    lefts.push_back(found.at(0));
    EXPECT_TRUE(has_vertex(bar, center - found[0])) << "at vertex " << at;
  }
  return lefts;
}

TEST_P(BarAlongACurve, OrientationDoesNotJumpWhereANonPlanarLoopCloses) {
  TestWorld world =
      world_with("through = [[20, 0, 0], [0, 20, 9], [-20, 0, 2], [0, -20, -5]]\nsmooth = true\nclosed = true");
  const Mesh ring = only_mesh(world, "it");
  EXPECT_GT(enclosed_volume(ring), 0);
  const std::vector<Vec3> lefts = level_lefts(ring, curves_of(world, "line")[0].paths[0]);
  double greatest = 0;
  for (std::size_t at = 1; at < lefts.size(); ++at) {
    greatest = std::max(greatest, length(lefts[at] - lefts[at - 1]));
  }
  const double last_step = length(lefts.front() - lefts.back());
  EXPECT_GT(last_step, 0);
  EXPECT_LT(last_step, 1.2 * greatest);
  EXPECT_LT(greatest, 0.1);
  // A ring has as many vertices and faces as edges. A doubled end, or caps, would add to them.
  EXPECT_EQ(2 * ring.positions.size(), ring.face_count());
}

TEST_P(BarAlongACurve, ItDoesNotRollOnADescendingBend) {
  TestWorld world = world_with(
      "through = [{ at = [0, 0, 1], tangent = [8, 0, 0] }, { at = [5, 5, 0], tangent = [0, 8, 0] }]\nsmooth = true");
  const std::vector<Vec3> lefts = level_lefts(only_mesh(world, "it"), curves_of(world, "line")[0].paths[0]);
  EXPECT_GT(lefts.size(), 8U);
  EXPECT_TRUE(is_near(lefts.front(), {0, 1, 0}, 0.05));
  EXPECT_TRUE(is_near(lefts.back(), {-1, 0, 0}, 0.05));
}

TEST_P(BarAlongACurve, AVerticalPieceAndARepeatedPointLeaveItWhole) {
  const Mesh step = bar_along("through = [[0, 0, 0], [10, 0, 0], [10, 0, 0], [10, 0, 10], [20, 0, 10]]");
  EXPECT_NEAR(enclosed_volume(step), 60, 1e-9);
  EXPECT_TRUE(has_bounds(step, {0, -1, 0}, {20, 1, 11}));
  for (const auto& normal : step.normals) {
    EXPECT_NEAR(length(to_vec3(normal)), 1, 1e-6);
  }
  EXPECT_NEAR(enclosed_volume(bar_along("through = [[3, 3, 0], [3, 3, 10]]")), 20, 1e-9);
}

TEST_P(BarAlongACurve, OnASlopeItIsSquareToTheCurveUnlessUpright) {
  constexpr std::string_view kRamp = "through = [[0, 0, 0], [8, 0, 6]]";
  EXPECT_TRUE(has_vertex(bar_along(kRamp), {-0.6, 1, 0.8}));
  EXPECT_NEAR(enclosed_volume(bar_along(kRamp)), 20, 1e-9);
  EXPECT_TRUE(has_vertex(bar_along(kRamp, "upright = true"), {0, 1, 1}));
  EXPECT_NEAR(enclosed_volume(bar_along(kRamp, "upright = true")), 16, 1e-9);
}

TEST_P(BarAlongACurve, RollRaisesTheLeftEdgeAndStretchGoesToBothEdges) {
  EXPECT_TRUE(has_vertex(bar_along("through = [[0, 0], [9, 0]]\nroll = 30"), {9, std::numbers::sqrt3 / 2, 0.5}));
  const Mesh wedge = bar_along(
      "through = [{ at = [0, 0], width = 2 }, { at = [9, 0], left_width = 5, right_width = 2 }]", "stretch = true");
  EXPECT_TRUE(has_bounds(wedge, {0, -2, 0}, {9, 5, 1}));
  EXPECT_NEAR(enclosed_volume(wedge), 9 * (2 + 7) / 2.0, 1e-9);
}

TEST(SweepNode, ARibbonHasTheCurvesWidthFacesUpAndCountsItsTextureInMetres) {
  TestWorld world(R"([nodes]
line = { type = "curve", through = [[0, 0], [30, 0]], width = 4, attributes = { speed = 50 } }
it = { type = "sweep", curves = "@line", texture_size = [10, 4] })");
  const Mesh ribbon = only_mesh(world, "it");
  EXPECT_NEAR(area_of(ribbon), 120, 1e-9);
  for (std::size_t corner = 0; corner < ribbon.corners.size(); ++corner) {
    const Vec3 place = ribbon.positions[ribbon.corners[corner]];
    EXPECT_TRUE(is_near(normal_of(ribbon.face(corner / 3)), {0, 0, 1}));
    EXPECT_TRUE(is_near({ribbon.uvs[corner][0], ribbon.uvs[corner][1], 0}, {place.x / 10, (2 - place.y) / 4, 0}, 1e-6));
  }
  EXPECT_EQ(numbers_of(meshes_of(world, "it").rows, "speed")[0], 50);
}

TEST(SweepNode, AConcaveProfileIsCappedAndFacesOutwardsEitherWayRound) {
  TestWorld world(R"([nodes]
line = { type = "curve", through = [[0, 0], [10, 0]] }
one = { type = "sweep", curves = "@line", profile = [[0, 0], [3, 0], [3, 1], [1, 1], [1, 3], [0, 3], [0, 0]] }
other = { type = "sweep", curves = "@line", profile = [[0, 0], [0, 3], [1, 3], [1, 1], [3, 1], [3, 0], [0, 0]] }
open = { type = "sweep", curves = "@line", profile = [[0, 0], [3, 0], [0, 4]], closed = true, caps = false })");
  for (const std::string_view node : {"one", "other"}) {
    EXPECT_NEAR(enclosed_volume(only_mesh(world, node)), 50, 1e-9);
    EXPECT_NEAR(area_of(only_mesh(world, node)), 12 * 10 + 2 * 5, 1e-9);
    EXPECT_TRUE(has_bounds(only_mesh(world, node), {0, 0, 0}, {10, 3, 3}));
  }
  EXPECT_NEAR(area_of(only_mesh(world, "open")), 120, 1e-9);
}

TEST(SweepNode, OnASurfaceItFollowsTheGroundAcrossItsWidthToo) {
  TestWorld world(R"toml([nodes]
ground = { type = "formula", value = "abs(y - 51) + x / 4" }
line = { type = "curve", through = [[10, 50, 99], [30, 50, 99]], width = 8 }
it = { type = "sweep", curves = "@line", surface = "@ground", lift = 0.25 })toml");
  const Mesh road = only_mesh(world, "it");
  EXPECT_EQ(road.positions.size(), 21U * 9U);
  for (const Vec3 place : road.positions) {
    EXPECT_NEAR(place.z, std::fabs(place.y - 51) + place.x / 4 + 0.25, 1e-6);
  }
}

TEST(SweepNode, ACurveWithNoWidthIsAWarning) {
  TestWorld world(R"([nodes]
line = { type = "curve", through = [[0, 0], [10, 0]], width = 0 }
it = { type = "sweep", curves = "@line" })");
  EXPECT_EQ(meshes_of(world, "it").size(), 0U);
  EXPECT_THAT(world.warnings(), HasSubstr(R"(give the curve a "width")"));
}

TEST(BendNode, AWholeNumberOfCopiesFillsEachSpan) {
  TestWorld world(R"([nodes]
line = { type = "curve", through = [[0, 0], [13, 0], [20, 0]] }
spans = { type = "bend", curves = "@line", asset = "pine", length = 4 }
whole = { type = "bend", curves = "@line", asset = "pine", length = 4, between = "ends" })");
  const auto tips_of = [&](std::string_view node) {
    std::vector<double> tips;
    for (const Vec3 vertex : only_mesh(world, node).positions) {
      if (vertex.z == 6) {
        tips.push_back(vertex.x);
      }
    }
    return tips;
  };
  const auto near = testing::DoubleNear(1e-6);
  EXPECT_THAT(tips_of("spans"), testing::UnorderedPointwise(near, std::vector{13 / 6.0, 6.5, 65 / 6.0, 14.75, 18.25}));
  EXPECT_THAT(tips_of("whole"), testing::UnorderedPointwise(near, std::vector{2.0, 6.0, 10.0, 14.0, 18.0}));
}

}  // namespace
}  // namespace croft::test
