#include "croft/algorithms/mesh/primitives.hpp"

#include <gtest/gtest.h>

#include <map>
#include <numbers>

#include "croft/algorithms/mesh/model_edits.hpp"
#include "support/model_measures.hpp"

namespace croft {
namespace {

constexpr Vec3 kSize{2, 3, 5};

class EachPrimitive : public testing::TestWithParam<Primitive> {
 protected:
  Model model = make_primitive(GetParam(), kSize, {.name = "stone"});
  const ModelPart& part = model.parts.at(0);
};

TEST_P(EachPrimitive, FillsItsBoxAndStandsOnItsPivot) {
  EXPECT_EQ(find_defect(model), std::nullopt);
  EXPECT_EQ(bounds_of(model), (Box{{-1, -1.5, 0}, {1, 1.5, 5}}));
  EXPECT_EQ(part.material.name, "stone");
  EXPECT_LE(part.indices.size(), 3 * 120U);
}

TEST_P(EachPrimitive, IsClosedAndFacesOutwards) {
  std::map<std::pair<std::array<float, 3>, std::array<float, 3>>, int> edges;
  for (std::size_t at = 0; at < part.indices.size(); ++at) {
    ++edges[{part.positions[part.indices[at]], part.positions[part.indices[at - at % 3 + (at + 1) % 3]]}];
  }
  for (const auto& [edge, count] : edges) {
    EXPECT_EQ(count, 1);
    EXPECT_TRUE(edges.contains({edge.second, edge.first}));
  }
  for (const auto& [a, b, c] : test::triangles_of(model)) {
    EXPECT_GT(dot(cross(b - a, c - a), a - Vec3{0, 0, 1}), 0);
  }
  EXPECT_GT(test::least_normal_agreement(model), 0.7);
}

INSTANTIATE_TEST_SUITE_P(Primitives, EachPrimitive,
                         testing::Values(Primitive::box, Primitive::cone, Primitive::cylinder, Primitive::sphere,
                                         Primitive::pyramid, Primitive::wedge, Primitive::rock));

TEST(Primitives, HaveTheVolumesOfTheirFormulas) {
  const auto share = [](Primitive primitive) { return test::volume_of(make_primitive(primitive, kSize, {})) / 30; };
  EXPECT_NEAR(share(Primitive::box), 1, 1e-6);
  EXPECT_NEAR(share(Primitive::wedge), 1.0 / 2, 1e-6);
  EXPECT_NEAR(share(Primitive::pyramid), 1.0 / 3, 1e-6);
  // A regular dodecagon covers three quarters of its square.
  EXPECT_NEAR(share(Primitive::cylinder), 0.75, 1e-6);
  EXPECT_NEAR(share(Primitive::cone), 0.25, 1e-6);
  EXPECT_NEAR(share(Primitive::sphere), std::numbers::pi / 6, 0.06);
}

TEST(Primitives, AConesTipIsAboveItsPivot) {
  const Model cone = make_primitive(Primitive::cone, kSize, {});
  for (const auto& position : cone.parts[0].positions) {
    EXPECT_TRUE(position[2] == 0 || to_vec3(position) == (Vec3{0, 0, 5}));
  }
}

}  // namespace
}  // namespace croft
