#include <gmock/gmock.h>

#include "algorithms/booleans/boolean_shapes.hpp"
#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/solid_triangles.hpp"
#include "support/error_text.hpp"

namespace croft::test {
namespace {

using enum BooleanOperation;
using testing::AllOf;
using testing::HasSubstr;

TEST(Booleans, CubesThatShareAFaceBecomeOneBox) {
  for (const double gap : {0.0, 4e-5, -4e-5, 1e-4}) {
    const Solid both = union_of(box_between({0, 0, 0}, {1, 1, 1}), box_between({1 + gap, 0, 0}, {2, 1, 1}));
    EXPECT_TRUE(is_solid(both, 2)) << gap;
    EXPECT_NEAR(area_of(both), 10, 1e-9);
    EXPECT_EQ(both.faces.size(), 6U);
    EXPECT_EQ(both.vertices.size(), 8U);
  }
  EXPECT_EQ(shell_count(union_of(box_between({0, 0, 0}, {1, 1, 1}), box_between({1.0002, 0, 0}, {2, 1, 1}))), 2);
}

TEST(Booleans, ASolidMinusItselfIsEmpty) {
  for (const Solid& shape : {box_solid({1, 2, 3}), sphere_solid({2, 2, 2}, 24), stairs_solid({3, 1, 2}, 7),
                             arch_solid({4, 1, 4}, 12, 0.5), cone_solid({2, 2, 3}, 64)}) {
    const Solid turned = turned_by(shape, {10, 20, 30});
    EXPECT_TRUE(difference_of(turned, turned).faces.empty());
    EXPECT_TRUE(difference_of(turned, in_floats(turned)).faces.empty());
    const Solid same = union_of(turned, turned);
    EXPECT_TRUE(is_solid(same, volume_of(shape)));
    EXPECT_EQ(same.faces.size(), shape.faces.size());
    EXPECT_EQ(same.vertices.size(), shape.vertices.size());
  }
}

TEST(Booleans, ADoorFlushWithTheFloorIsOpenAndStaysOnTheGrid) {
  const Solid wall = difference_of(box_between({0, 0, 0}, {4, 0.3, 3}), box_between({1, 0, 0}, {2, 0.3, 2.1}));
  EXPECT_TRUE(is_solid(wall, 3.6 - 0.63));
  EXPECT_EQ(wall.faces.size(), 10U);
  EXPECT_THAT(wall.vertices, testing::Contains(Vec3{2, 0.3, 2.1}));
}

TEST(Booleans, FlushWindowsLeaveNoSkinHoweverTheWallIsTurnedOrRounded) {
  for (const auto& [angles, shift, floats] : {std::tuple<Vec3, Vec3, bool>{{0, 0, 0}, {}, false},
                                              {{0, 0, 30}, {}, false},
                                              {{0, 0, 30}, {100, 100, 0}, true},
                                              {{17, 41, 30}, {}, true},
                                              {{0, 0, 30}, {-9e7, 9e7, 500}, false}}) {
    std::vector<Solid> solids{box_between({0, 0, 0}, {40, 0.3, 3})};
    for (int index = 0; index < 20; ++index) {
      solids.push_back(box_between({2 * index + 0.4, 0, 1}, {2 * index + 1.6, 0.3, 2.2}));
    }
    for (Solid& solid : solids) {
      solid = floats ? in_floats(turned_by(solid, angles, shift)) : turned_by(solid, angles, shift);
    }
    const Solid wall = union_minus(std::span(solids).first(1), std::span(solids).subspan(1));
    EXPECT_EQ(result_fault(wall), "");
    EXPECT_EQ(genus_of(wall), 20);
    EXPECT_EQ(wall.faces.size(), 6U + 4 * 20);
    EXPECT_NEAR(volume_of(wall), 36 - 20 * 0.432, 2e-3);
    EXPECT_NEAR(area_of(wall), 265.8 - 20 * (2.88 - 1.44), 1e-2);
  }
}

TEST(Booleans, NearnessIsNotChained) {
  std::vector<Solid> steps;
  steps.reserve(10);
  for (int index = 0; index < 10; ++index) {
    steps.push_back(box_between({1.0 * index, 0, 0}, {index + 1.0, index == 0 ? 1.5 : 1, 1 + 7e-5 * index}));
  }
  const Solid joined = union_minus(steps);
  EXPECT_EQ(result_fault(joined), "");
  EXPECT_NEAR(bounds_of(joined).max.z, 1 + 7e-5 * 9, kFlushDistance);
}

TEST(Booleans, SolidsThatOnlyTouchKeepTheirOwnVertices) {
  const Solid cube = box_between({0, 0, 0}, {1, 1, 1});
  for (const Solid& other : {box_between({1, 1, 0}, {2, 2, 1}), box_between({1, 1, 1}, {2, 2, 2})}) {
    const Solid both = union_of(cube, other);
    EXPECT_TRUE(is_solid(both, 2));
    EXPECT_EQ(both.vertices.size(), 16U);
    EXPECT_EQ(connected_solids(both).size(), 2U);
  }
  const std::vector pinched{cube, box_between({1, 1, 0}, {2, 2, 1}), box_between({0, 0, -1}, {2, 2, 0}),
                            box_between({0, 0, 1}, {2, 2, 2})};
  EXPECT_TRUE(is_solid(union_minus(pinched), 10, 1));
}

TEST(Booleans, StepsActInOrderAndAGroupActsAsOneSolid) {
  const BooleanStep wall = step_of(unite, box_between({0, 0, 0}, {4, 1, 3}));
  const BooleanStep door = step_of(subtract, box_between({1, -5, 0}, {3, 5, 2}));
  const BooleanStep post = step_of(unite, box_between({1.5, 0, 0}, {2.5, 1, 2}));
  EXPECT_TRUE(is_solid(boolean_of(std::array{wall, door, post}), 10));
  EXPECT_TRUE(is_solid(boolean_of(std::array{wall, post, door}), 8));
  EXPECT_TRUE(is_solid(boolean_of(std::array{post, BooleanStep{.group = {wall, door}}}), 10));
  EXPECT_TRUE(is_solid(boolean_of(std::array{wall, BooleanStep{.operation = subtract, .group = {wall, door}}}), 4));
  const BooleanStep afar = step_of(intersect, box_between({50, 0, 0}, {51, 1, 1}));
  EXPECT_TRUE(is_solid(boolean_of(std::array{wall, afar, post}), 2));
  EXPECT_TRUE(boolean_of(std::array{wall, BooleanStep{.operation = intersect}}).faces.empty());
  EXPECT_TRUE(is_solid(union_of(Solid{}, *wall.solid), 12));
}

TEST(Booleans, FacesKeepTheMaterialsOfTheirSolids) {
  const Solid wall = box_between({0, 0, 0}, {4, 1, 3}, "brick");
  const Solid cut = difference_of(wall, box_between({1, 0, 1}, {2, 1, 2}, "frame"));
  EXPECT_NEAR(area_in(cut, "frame"), 4, 1e-9);
  EXPECT_NEAR(area_in(difference_of(wall, box_between({1, 1, 1}, {2, 2, 2}, "frame")), "brick"), 38, 1e-9);

  const Solid patched = union_of(wall, box_between({1, 0, 0}, {2, 1, 1}, "plaster"));
  EXPECT_TRUE(is_solid(patched, 12));
  EXPECT_NEAR(area_in(patched, "plaster"), 3, 1e-9);
  const Solid halved = difference_of(turned_by(patched, {0, 0, 30}),
                                     turned_by(box_between({1.5, -1, -1}, {5, 2, 4}, "cut"), {0, 0, 30}));
  EXPECT_TRUE(is_solid(halved, 4.5));
  EXPECT_NEAR(area_in(halved, "plaster"), 1.5, 1e-6);
  EXPECT_NEAR(area_in(halved, "cut"), 3, 1e-6);
}

TEST(Booleans, ACavityStaysWithTheSolidRoundIt) {
  const Solid vault = difference_of(box_between({0, 0, 0}, {5, 5, 5}), box_between({1, 1, 1}, {4, 4, 4}));
  const Solid safe =
      difference_of(box_between({2, 2, 2}, {3, 3, 3}), box_between({2.25, 2.25, 2.25}, {2.75, 2.75, 2.75}));
  std::vector<double> volumes;
  for (const Solid& part : connected_solids(union_of(vault, safe))) {
    volumes.push_back(std::round(volume_of(part) * 1000));
  }
  EXPECT_THAT(volumes, testing::UnorderedElementsAre(98000, 875));
}

TEST(Booleans, ABadSolidIsRefusedWithItsNameAndPlace) {
  const Solid cube = box_between({0, 0, 0}, {2, 2, 2});
  const auto refusal = [](const Solid& solid) {
    BooleanStep step = step_of(unite, solid);
    step.name = "the tower";
    step.where = {"keep.toml", 7};
    return error_text([&] { boolean_of({&step, 1}); });
  };
  Solid open = cube;
  open.faces.pop_back();
  EXPECT_THAT(refusal(open), AllOf(HasSubstr("keep.toml:7: the tower"), HasSubstr("open"), HasSubstr("at (0, ")));
  EXPECT_THAT(refusal(side_by_side(cube, box_between({1, 1, 1}, {3, 3, 3}))),
              AllOf(HasSubstr("crosses itself"), HasSubstr("at (")));
  EXPECT_THAT(refusal(box_solid({6.8e38, 1, 1})), HasSubstr("the limit is 100000 m"));
  EXPECT_THAT(refusal(turned_by(cube, {}, {2e8, 0, 0})), HasSubstr("from the origin"));
}

TEST(Booleans, RandomPairsGiveSoundSolidsWhoseVolumesAddUp) {
  for (std::uint64_t seed = 900; seed < 1200; ++seed) {
    const RandomPair pair = random_pair(seed);
    EXPECT_EQ(judge(pair).fault, "") << "seed " << seed << ", " << pair.kind;
  }
}

// The slope of the ramp meets the box's edge just where both touch the wall that they share.
TEST(Booleans, AnEdgeThatTouchesAFaceHasTwoTriangles) {
  const RandomPair pair = random_pair(6566);
  EXPECT_EQ(result_fault(pair.first), "");
  EXPECT_EQ(triangles_of(pair.first).positions.size(), pair.first.vertices.size() + 1);
}

// As a modelling package gives them: quads that are each a little bent, and meet at small angles.
TEST(Booleans, AGentleCurveKeepsItsVerticesAndItsResultIsAnOperand) {
  Solid blob = sphere_solid({2, 2, 2}, 40);
  for (Vec3& vertex : blob.vertices) {
    vertex = vertex * (1 + 0.03 * vertex.x * vertex.y * vertex.z);
  }
  const Solid alone = union_minus({&blob, 1});
  EXPECT_TRUE(is_solid(alone, volume_of(with_flat_faces(blob, [](const Face&) { return 0.0; }))));
  EXPECT_LT(alone.vertices.size(), blob.vertices.size() * 21 / 20);
  const Solid half = box_between({0, -2, -1}, {2, 2, 3});
  EXPECT_NEAR(volume_of(difference_of(alone, half)) + volume_of(intersection_of(alone, half)), volume_of(alone),
              area_of(alone) * kFlushDistance);
}

}  // namespace
}  // namespace croft::test
