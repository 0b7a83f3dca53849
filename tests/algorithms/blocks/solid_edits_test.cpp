#include "croft/algorithms/blocks/solid_edits.hpp"

#include <gmock/gmock.h>

#include "croft/algorithms/blocks/face_filling.hpp"
#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/algorithms/blocks/solid_primitives.hpp"
#include "support/error_text.hpp"
#include "support/solid_checks.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

// From (-1, -1, 0) to (1, 1, 2). Vertices 0 to 3 go round the bottom from the south-west, and 4 to 7 round the top.
Solid edit_cube() { return box_solid({2, 2, 2}); }
constexpr std::uint32_t kBottomFace = 0, kTopFace = 1, kEastFace = 3;

Solid u_shape() { return prism_solid({{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}}, {0, 1}); }
Solid ring_shape() { return prism_solid({{{0, 0}, {4, 0}, {4, 4}, {0, 4}}, {{1, 1}, {1, 3}, {3, 3}, {3, 1}}}, {0, 1}); }

bool has_flat_faces(const Solid& solid) { return with_flat_faces(solid).faces.size() == solid.faces.size(); }

TEST(SolidEdits, VerticesEdgesAndFacesMove) {
  EXPECT_TRUE(is_solid(move_parts(edit_cube(), {.faces = {kTopFace}}, {5, 0, 1}), 12));
  EXPECT_TRUE(is_solid(move_parts(edit_cube(), {.edges = {{5, 4}}}, {0, 0, 1}), 10));
  const Solid bent = move_parts(edit_cube(), {.vertices = {6}}, {0, 0, 1});
  EXPECT_FALSE(is_flat(bent, bent.faces[kTopFace]));
  EXPECT_TRUE(is_solid(with_flat_faces(bent), volume_of(bent)));
  EXPECT_TRUE(is_solid(push_faces(edit_cube(), {.faces = {kTopFace, kEastFace}}, 1), 18));
  EXPECT_TRUE(is_solid(scale_parts(edit_cube(), {.faces = {kTopFace}}, {0.5, 0.5, 1}), 2.0 / 3 * (4 + 2 + 1)));
}

TEST(SolidEdits, MovesSnapOnlyAlongTheirAxes) {
  EXPECT_EQ(moved_place({0.13, 0.13, 0.13}, {0.3, 0, -0.3}, 0.25), (Vec3{0.5, 0.13, -0.25}));
  EXPECT_EQ(moved_place(moved_place({0.3, 0, 0}, {0.05, 0, 0}, 0.1), {-0.05, 0, 0}, 0.1), (Vec3{0.3, 0, 0}));
  EXPECT_TRUE(is_solid(move_parts(edit_cube(), {.faces = {kTopFace}}, {0, 0, 0.6}, 0.25), 10));
  EXPECT_TRUE(is_solid(snap_parts(box_solid({2.2, 1.9, 2.1}), {}, 0.5), 8));
}

TEST(SolidEdits, FacesAreExtrudedTogetherOrEach) {
  EXPECT_TRUE(is_solid(extrude_faces(edit_cube(), {.faces = {kTopFace}}, 1), 12));
  const Solid together = extrude_faces(edit_cube(), {.faces = {kTopFace, kEastFace}}, 1);
  EXPECT_TRUE(is_solid(together, 18));
  EXPECT_EQ(together.faces.size(), 12);
  EXPECT_TRUE(is_solid(extrude_faces(edit_cube(), {}, 1, FaceGrouping::each), 8 + 6 * 4));
  EXPECT_TRUE(is_solid(extrude_faces(ring_shape(), {.faces = {kTopFace}}, 2), 36, 1));
}

TEST(SolidEdits, AnInsetFaceMakesARecess) {
  const Solid inset = inset_faces(edit_cube(), {.faces = {kTopFace}}, 0.5);
  EXPECT_TRUE(is_solid(inset, 8));
  EXPECT_EQ(length(area_vector(inset, inset.faces[kTopFace])), 1);
  EXPECT_TRUE(is_solid(extrude_faces(inset, {.faces = {kTopFace}}, -1.5), 6.5));
  const Solid ring = inset_faces(ring_shape(), {.faces = {kTopFace}}, 0.25);
  EXPECT_EQ(length(area_vector(ring, ring.faces[kTopFace])), 3.5 * 3.5 - 2.5 * 2.5);
  const Solid corner = inset_faces(edit_cube(), {.faces = {kTopFace, kEastFace}}, 0.5);
  EXPECT_TRUE(is_solid(corner, 8));
  EXPECT_EQ(length(area_vector(corner, corner.faces[kEastFace])), 1.5);
}

TEST(SolidEdits, ASliceBisectsAnEdgeAndGoesRoundEveryArm) {
  const Solid arms = u_shape();
  const Solid sliced = slice_solid(arms, bisector_of(arms, {3, 4}));
  EXPECT_TRUE(is_solid(sliced, 7));
  EXPECT_EQ(std::ranges::count(sliced.vertices, 2, &Vec3::y), 8);
  EXPECT_EQ(sliced.faces.size(), arms.faces.size() + 8);
  const Solid tips = slice_solid(arms, bisector_of(arms, {4, 3}), SliceKeep::front);
  EXPECT_TRUE(is_solid(tips, 2));
  EXPECT_EQ(shell_count(tips), 2);
  EXPECT_TRUE(is_solid(slice_solid(arms, bisector_of(arms, {4, 3}), SliceKeep::back), 5));
}

TEST(SolidEdits, ASlicePassesThroughHolesVerticesAndFaces) {
  EXPECT_TRUE(is_solid(slice_solid(ring_shape(), {{0, 0, 0.25}, {0, 0, 1}}, SliceKeep::front), 9, 1));
  EXPECT_TRUE(is_solid(slice_solid(ring_shape(), {{0.5, 0, 0}, {1, 0, 0}}), 12, 1));
  EXPECT_TRUE(is_solid(slice_solid(ring_shape(), {{}, {1, -1, 0}}, SliceKeep::back), 6));
  EXPECT_TRUE(is_solid(slice_solid(ring_shape(), {{1, 0, 0}, {1, 0, 0}}, SliceKeep::back), 4));
  EXPECT_TRUE(is_solid(slice_solid(ring_shape(), {{1, 0, 0}, {1, 0, 0}}, SliceKeep::front), 8));
  EXPECT_TRUE(is_solid(slice_solid(edit_cube(), {{0, 0, 1}, {1, 1, 1}}, SliceKeep::front), 4));
}

TEST(SolidEdits, BevelsCutOffWhatTheirFormulasSay) {
  constexpr double kWidth = 0.25, kSection = kWidth * kWidth / 2, kCubed = kWidth * kWidth * kWidth;
  EXPECT_TRUE(is_solid(bevel_parts(edit_cube(), {.edges = {{4, 5}}}, kWidth), 8 - 2 * kSection));
  EXPECT_TRUE(is_solid(bevel_parts(edit_cube(), {.vertices = {6}}, kWidth), 8 - kCubed / 6));
  EXPECT_TRUE(is_solid(bevel_parts(edit_cube(), {.faces = {kTopFace}}, kWidth), 7 + kWidth / 3 * (4 + 3 + 2.25)));
  const Solid all = bevel_parts(edit_cube(), {}, kWidth);
  EXPECT_TRUE(is_solid(all, 8 - 12 * 1.5 * kSection - 8 * kCubed * 5 / 6));
  EXPECT_EQ(all.faces.size(), 26);
  EXPECT_TRUE(is_solid(bevel_parts(u_shape(), {.edges = {{4, 12}}}, kWidth), 7 + kSection));
  EXPECT_TRUE(is_solid(bevel_parts(u_shape(), {.edges = {{12, 13}}}, kWidth), 7 - kSection));
}

TEST(SolidEdits, ABevelEndsAtASlice) {
  const Solid halved = slice_solid(edit_cube(), bisector_of(edit_cube(), {4, 5}));
  const auto middle =
      static_cast<std::uint32_t>(std::ranges::find(halved.vertices, Vec3{0, -1, 2}) - halved.vertices.begin());
  EXPECT_TRUE(is_solid(bevel_parts(halved, {.edges = {{4, middle}}}, 0.5), 8 - 0.125));
  const Solid diagonal = slice_solid(edit_cube(), {{0, 0, 1}, {0, 1, 1}});
  EXPECT_TRUE(is_solid(bevel_parts(diagonal, {.edges = {{4, 5}}}, 0.5), 8 - 0.25));
  EXPECT_EQ(bevel_parts(halved, {}, 0.25).faces.size(), 26 + 8);
}

TEST(SolidEdits, EveryPrimitiveTakesABevelWithFlatFaces) {
  const Vec3 size{4, 2, 3};
  for (const Solid& solid : {cylinder_solid({3, 3, 3}, 16), cone_solid({3, 3, 3}, 8), ramp_solid(size),
                             stairs_solid(size, 6), arch_solid(size, 8, 0.5), ring_shape()}) {
    const Solid bevelled = bevel_parts(solid, {}, 0.02);
    EXPECT_NEAR(volume_of(bevelled), volume_of(solid), 0.02);
    EXPECT_EQ(genus_of(bevelled), genus_of(solid));
    EXPECT_TRUE(has_flat_faces(bevelled)) << solid.faces.size();
  }
}

TEST(SolidEdits, MergedVerticesMakeRoofsAndPyramids) {
  const Solid pyramid = merge_parts(edit_cube(), {.faces = {kTopFace}});
  EXPECT_TRUE(is_solid(pyramid, 8.0 / 3));
  EXPECT_EQ(pyramid.faces.size(), 5);
  EXPECT_TRUE(is_solid(merge_parts(merge_parts(edit_cube(), {.edges = {{6, 7}}}), {.vertices = {4, 5}}), 4));
  const Solid merged = merge_nearby(bevel_parts(edit_cube(), {}, 0.001), {}, 0.01);
  EXPECT_EQ(merged.vertices.size(), 8);
  EXPECT_EQ(merged.faces.size(), 6);
}

TEST(SolidEdits, WhatWouldBreakItIsRefusedWithAPlace) {
  const Solid cube = edit_cube();
  const Selection top{.faces = {kTopFace}};
  EXPECT_THAT(error_text([&] { push_faces(cube, top, -3); }), HasSubstr("inside out, at (0, 0, -0.5)"));
  EXPECT_THAT(error_text([&] { push_faces(cube, top, -2); }), HasSubstr("has no length"));
  EXPECT_THAT(error_text([&] { move_parts(cube, {.vertices = {6}}, {-0.5, -0.5, -3}); }), HasSubstr("itself"));
  EXPECT_THAT(error_text([&] { extrude_faces(cube, top, -1); }), HasSubstr("lies against itself"));
  EXPECT_THAT(error_text([&] { extrude_faces(u_shape(), {.faces = {5}}, 1.5); }), HasSubstr("itself"));
  EXPECT_THAT(error_text([&] { extrude_faces(inset_faces(cube, top, 0.5), top, -3); }), HasSubstr("crosses itself"));
  EXPECT_THAT(error_text([&] { inset_faces(cube, top, 1.2); }), HasSubstr("is too short"));
  EXPECT_THAT(error_text([&] { inset_faces(cube, top, -0.2); }), HasSubstr("would break"));
  EXPECT_THAT(error_text([&] { inset_faces(cube, {}, 0.2); }), HasSubstr("have no border"));
  EXPECT_THAT(error_text([&] { bevel_parts(cube, {}, 1); }), HasSubstr("is too short"));
  EXPECT_THAT(error_text([&] { merge_parts(cube, {.faces = {kBottomFace, kTopFace}}); }), HasSubstr("nothing is left"));
  EXPECT_THAT(error_text([&] { slice_solid(cube, {{1, 0, 0}, {1, 0, 0}}); }), HasSubstr("does not pass through"));
  EXPECT_THAT(error_text([&] { bisector_of(cube, {0, 6}); }), HasSubstr("no edge joins vertices 0 and 6"));
  EXPECT_THAT(error_text([&] { push_faces(cube, {.faces = {6}}, 1); }), HasSubstr("there is no face 6"));
}

}  // namespace
}  // namespace croft::test
