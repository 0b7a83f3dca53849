#include "croft/algorithms/mesh/colliders.hpp"

#include <gtest/gtest.h>

#include "croft/algorithms/mesh/model_edits.hpp"
#include "croft/algorithms/mesh/primitives.hpp"
#include "croft/algorithms/mesh/prism.hpp"
#include "croft/algorithms/ways/contours.hpp"
#include "croft/core/hash.hpp"
#include "croft/core/maths.hpp"

namespace croft::test {
namespace {

double solid_volume(const Mesh& mesh) {
  EXPECT_TRUE(is_closed(mesh));
  double volume = 0;
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    const auto [a, b, c] = mesh.face(face);
    volume += dot(a, cross(b, c)) / 6;
  }
  return volume;
}

Mesh collider_of(Collider collider, const Model& model) {
  return collider_mesh({.model = model, .bounds = bounds_of(model), .collider = collider});
}

Model model_through(const std::vector<Vec3>& places) {
  ModelPart part;
  for (std::uint32_t index = 0; index < places.size(); ++index) {
    part.positions.push_back(to_float3(places[index]));
    part.indices.push_back(index);
  }
  return {{part}};
}

TEST(Colliders, HaveTheVolumesOfTheirShapes) {
  Model towers = make_primitive(Primitive::box, {2, 2, 10}, {});
  towers.parts.push_back(transformed(towers.parts[0], {.shift = {4, 0, 0}}));
  EXPECT_EQ(collider_of(Collider::none, towers).face_count(), 0);
  EXPECT_NEAR(solid_volume(collider_of(Collider::mesh, towers)), 80, 1e-9);
  EXPECT_NEAR(solid_volume(collider_of(Collider::convex, towers)), 120, 1e-9);
  const Model pyramid = make_primitive(Primitive::pyramid, {2, 2, 9}, {});
  EXPECT_NEAR(solid_volume(collider_of(Collider::convex, pyramid)), 12, 1e-9);
  EXPECT_NEAR(solid_volume(collider_of(Collider::box, pyramid)), 36, 1e-9);
  // Its 16 sides lose 3% of the round one's.
  EXPECT_NEAR(solid_volume(collider_of(Collider::capsule, pyramid)) / (kPi * (7 + 4.0 / 3)), 0.97, 0.005);
}

TEST(Colliders, ACapsuleLiesAlongALog) {
  const Capsule log = capsule_in({{0, -4, 0}, {1, 4, 0.5}});
  EXPECT_EQ(log.from, (Vec3{0.5, -3.5, 0.25}));
  EXPECT_EQ(log.to, (Vec3{0.5, 3.5, 0.25}));
  EXPECT_EQ(log.radius, 0.5);
}

// Places on a coarse grid are full of repeats, lines and planes.
TEST(Colliders, AHullIsClosedAndHoldsEveryVertex) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    auto draw = [&, next = 0U]() mutable {
      const double number = unit_fraction(combine(seed, next++));
      return seed % 2 == 0 ? number * 4 : std::floor(number * 5);
    };
    std::vector<Vec3> places(150);
    std::ranges::generate(places, [&] { return Vec3{draw(), draw(), seed % 3 == 0 ? 1 : draw()}; });
    const Mesh hull = collider_of(Collider::convex, model_through(places));
    EXPECT_GT(solid_volume(hull), 0);
    for (std::size_t face = 0; face < hull.face_count(); ++face) {
      for (const Vec3 place : places) {
        ASSERT_LT(dot(place - hull.face(face)[0], normal_of(hull.face(face))), 1e-4) << seed;
      }
    }
  }
}

// Masks of 0 and 1 give holes that are all in line, and at a level near 1, very thin strips.
TEST(Prisms, OfRandomMasksAreClosedAndCoverThemOnce) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Raster mask({.east = 24, .north = 24});
    for (std::int64_t j = 0; j < 24; ++j) {
      for (std::int64_t i = 0; i < 24; ++i) {
        const double number = unit_fraction(hash_square(seed, i, j));
        mask.row(j)[i] = static_cast<float>(seed % 3 == 0 ? number : std::floor(number + 0.7));
      }
    }
    const std::vector<Loop> contours = contours_of(mask, std::array{0.3, 0.5, 0.9998}[seed % 3], Enclosed::at_or_above);
    for (const Polygon& polygon : clip(contours, AreaOperation::unite, {})) {
      double area = 0;
      for (const Loop& loop : polygon) {
        for (std::size_t edge = 0; edge < loop.size(); ++edge) {
          area += cross(loop[edge], loop[(edge + 1) % loop.size()]) / 2;
        }
      }
      const Mesh prism = prism_of(polygon, {1, 3});
      double roof = 0;
      for (std::size_t face = 0; face < prism.face_count(); ++face) {
        const Box box = bounds_of(prism.face(face));
        roof += box.min.z == 3 ? area_of(prism.face(face)) : 0;
      }
      ASSERT_NEAR(roof, area, 1e-6) << seed;
      ASSERT_NEAR(solid_volume(prism), 2 * area, 1e-6) << seed;
    }
  }
}

}  // namespace
}  // namespace croft::test
