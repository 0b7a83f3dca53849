#include "croft/algorithms/raster/height_field.hpp"

#include <gtest/gtest.h>

#include "croft/algorithms/mesh/ray_triangle.hpp"
#include "croft/core/hash.hpp"

namespace croft {
namespace {

/// 14 x 7 samples, 2 m apart, from (-6, 4) to (20, 16).
template <class Height>
Raster field_samples(const Height& height) {
  Raster raster(Window{2, -3, 2, 11, 9});
  for (int j = 2; j < 9; ++j) {
    for (int i = -3; i < 11; ++i) {
      raster.row(j)[i + 3] = static_cast<float>(height(i, j));
    }
  }
  return raster;
}

constexpr Region kFieldExtent{-6, 4, 20, 16};

TEST(HeightField, RaysHitTheSameTrianglesAsBruteForce) {
  const Raster raster = field_samples([](int i, int j) { return 5 * unit_fraction(hash_square(1, i, j)); });
  const HeightField field(raster, kFieldExtent);
  const auto vertex = [&](int i, int j) { return Vec3{2.0 * i, 2.0 * j, raster.at(i, j)}; };
  int hits = 0;
  for (std::uint64_t n = 0; n < 1500; ++n) {
    const auto random = [n](int part) { return unit_fraction(combine(mix(n), part)); };
    Ray ray{{-5 + 24 * random(0), 5 + 10 * random(1), 0}, {random(2) - 0.5, random(3) - 0.5, 0.3 * random(4) - 0.25}};
    if (n % 4 == 0) {  // Along the lattice's lines and diagonals, and straight down.
      ray = {{2 * std::round(ray.origin.x / 2), 2 * std::round(ray.origin.y / 2), 0},
             {std::round(2 * ray.direction.x), std::round(2 * ray.direction.y), -0.4}};
    }
    ray.origin.z = field.height_at(ray.origin.plan()) + 0.01 + 6 * random(5);
    double expected = kInfinity;
    for (int j = 2; j < 8; ++j) {
      for (int i = -3; i < 10; ++i) {
        for (const Vec3 corner : {vertex(i + 1, j), vertex(i, j + 1)}) {
          if (const auto hit = hit_triangle(ray, expected, vertex(i, j), corner, vertex(i + 1, j + 1))) {
            expected = hit->distance;
          }
        }
      }
    }
    const auto found = field.hit(ray, kInfinity);
    ASSERT_EQ(found.has_value(), expected < kInfinity) << "ray " << n;
    if (found) {
      ++hits;
      EXPECT_NEAR(*found, expected, 1e-9) << "ray " << n;
      EXPECT_FALSE(field.hit(ray, expected * 0.99));
    }
  }
  EXPECT_GT(hits, 500);
}

TEST(HeightField, ARampHasItsHeightsAndNormalOutToItsEdgesAndSolidSides) {
  const HeightField field(field_samples([](int i, int) { return 1.5 * i; }), kFieldExtent);
  EXPECT_EQ(field.heights(), (Range{-4.5, 15}));
  for (const double x : {-6.0, -5.0, 3.3, 20.0}) {
    EXPECT_NEAR(field.height_at({x, 5}), 0.75 * x, 1e-12);
    EXPECT_NEAR(length(field.normal_at({x, 5}) - Vec3{-0.6, 0, 0.8}), 0, 1e-12);
  }
  EXPECT_EQ(field.hit({{30, 10, 2}, {-1, 0, 0}}, kInfinity), 10);
}

}  // namespace
}  // namespace croft
