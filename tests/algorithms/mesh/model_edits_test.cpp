#include "croft/algorithms/mesh/model_edits.hpp"

#include <gmock/gmock.h>

#include "croft/algorithms/mesh/primitives.hpp"
#include "support/model_measures.hpp"

namespace croft {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Model pyramid() { return make_primitive(Primitive::pyramid, {1, 1, 3}, {}); }

TEST(ModelEdits, NormalsAndWindingFollowStretchingAndMirroring) {
  for (const Vec3 scale : {Vec3{1, 2, 3}, Vec3{-1, 2, 3}, Vec3{-1, -2, 3}, Vec3{-1, -2, -3}}) {
    const Model model = transformed(pyramid(), Affine::from({4, 5, 6}, normalized(Quat{1, 2, 3, 4}), scale));
    EXPECT_EQ(find_defect(model), std::nullopt);
    EXPECT_NEAR(test::volume_of(model), 6, 1e-4);
    EXPECT_NEAR(test::least_normal_agreement(model), 1, 1e-6);
  }
}

TEST(ModelEdits, ATangentStaysOnTheSurfaceAndChangesHandsInAMirror) {
  const ModelPart vertex{.positions = {{0, 0, 0}}, .normals = {{0.6F, 0, 0.8F}}, .tangents = {{0.8F, 0, -0.6F, 1}}};
  const ModelPart moved = transformed(vertex, Affine::from({}, {}, {-3, 1, 1}));
  EXPECT_NEAR(dot(to_vec3(moved.normals[0]), to_vec3(moved.tangents[0])), 0, 1e-6);
  EXPECT_LT(moved.tangents[0][0], 0);
  EXPECT_EQ(moved.tangents[0][3], -1);
}

TEST(ModelEdits, AFlattenedModelIsStillValid) {
  EXPECT_EQ(find_defect(transformed(pyramid(), Affine::from({}, {}, {1, 1, 0}))), std::nullopt);
}

TEST(ModelEdits, AppendingPadsMissingColoursWithWhite) {
  ModelPart part{.positions = {{0, 0, 0}}, .indices = {0, 0, 0}};
  append(part, {.positions = {{1, 0, 0}}, .colors = {{1, 0, 0, 1}}, .indices = {0, 0, 0}});
  EXPECT_THAT(part.indices, ElementsAre(0, 0, 0, 1, 1, 1));
  EXPECT_THAT(part.colors, ElementsAre(ElementsAre(1, 1, 1, 1), ElementsAre(1, 0, 0, 1)));
}

TEST(ModelEdits, TheValidatorNamesEachDefect) {
  const auto defect_after = [](auto spoil) {
    Model model = pyramid();
    spoil(model.parts[0]);
    return find_defect(model).value_or("none");
  };
  EXPECT_THAT(find_defect(Model{}).value_or("none"), HasSubstr("no triangles"));
  EXPECT_THAT(defect_after([](ModelPart& part) { part.indices.pop_back(); }), HasSubstr("incomplete"));
  EXPECT_THAT(defect_after([](ModelPart& part) { part.indices[0] = 99; }), HasSubstr("index"));
  EXPECT_THAT(defect_after([](ModelPart& part) { part.normals.pop_back(); }), HasSubstr("wrong length"));
  EXPECT_THAT(defect_after([](ModelPart& part) { part.positions[0][0] = NAN; }), HasSubstr("finite"));
  EXPECT_THAT(defect_after([](ModelPart& part) { part.normals[0] = {}; }), HasSubstr("length 1"));
  EXPECT_THAT(defect_after([](ModelPart& part) { part.material.color_map.texture = std::make_shared<Texture>(); }),
              HasSubstr("coordinates"));
}

}  // namespace
}  // namespace croft
