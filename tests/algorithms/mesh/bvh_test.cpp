#include "croft/algorithms/mesh/bvh.hpp"

#include <gtest/gtest.h>

#include "croft/algorithms/mesh/ray_triangle.hpp"
#include "croft/core/hash.hpp"

namespace croft {
namespace {

Vec3 random_vector(std::uint64_t key) {
  const Random random{mix(key)};
  return {random.fraction(1) - 0.5, random.fraction(2) - 0.5, random.fraction(3) - 0.5};
}

TEST(RayTriangle, GivesDistanceAndWeightsFromEitherSide) {
  for (const double side : {-1, 1}) {
    const Ray ray{{1, 1, 6 * side}, {0, 0, -2 * side}};
    const auto hit = hit_triangle(ray, kInfinity, {0, 0, 0}, {4, 0, 0}, {0, 2, 0});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->distance, 3);
    EXPECT_EQ(hit->b, 0.25);
    EXPECT_EQ(hit->c, 0.5);
    EXPECT_FALSE(hit_triangle(ray, 2.9, {0, 0, 0}, {4, 0, 0}, {0, 2, 0}));
    EXPECT_FALSE(hit_triangle(ray, kInfinity, {0, 0, 0}, {4, 0, 0}, {2, 0, 0}));
  }
}

TEST(Bvh, FindsTheSameNearestTriangleAsBruteForce) {
  int hits = 0;
  for (const std::uint32_t count : {0, 1, 2, 3, 5, 7, 13, 17, 400}) {
    std::vector<std::array<Vec3, 3>> triangles;
    for (std::uint32_t n = 0; n < count; ++n) {
      const Vec3 corner = random_vector(3 * n) * 10;
      triangles.push_back({corner, corner + random_vector(3 * n + 1) * 4, corner + random_vector(3 * n + 2) * 4});
    }
    const Bvh bvh(count, [&](std::uint32_t n) {
      Box box;
      for (const Vec3 corner : triangles[n]) {
        box.include(corner);
      }
      return box;
    });
    for (int n = 0; n < 300; ++n) {
      const Ray ray{random_vector(9000 + n) * 12, n % 5 == 0 ? Vec3{0, 0, -1} : random_vector(7000 + n)};
      const auto shorten = [&](double& reach, std::uint32_t item) {
        if (const auto hit = hit_triangle(ray, reach, triangles[item][0], triangles[item][1], triangles[item][2])) {
          reach = hit->distance;
        }
        return false;
      };
      double expected = kInfinity, found = kInfinity;
      for (std::uint32_t item = 0; item < count; ++item) {
        shorten(expected, item);
      }
      bvh.trace(ray, found, [&](std::uint32_t item, double) { return shorten(found, item); });
      ASSERT_EQ(found, expected) << count << " triangles, ray " << n;
      hits += expected < kInfinity ? 1 : 0;
    }
  }
  EXPECT_GT(hits, 100);
}

TEST(Bvh, VisitsEachOfManyBoxesInOnePlaceOnceOrStopsWhenTold) {
  const Bvh bvh(1000, [](std::uint32_t) { return Box{{0, 0, 0}, {1, 1, 1}}; });
  const Ray ray{{0.5, 0.5, 9}, {0, 0, -1}};
  std::vector<int> visits(1000);
  EXPECT_FALSE(bvh.trace(ray, kInfinity, [&](std::uint32_t item, double) { return ++visits[item] > 1; }));
  EXPECT_EQ(visits, std::vector<int>(1000, 1));
  int count = 0;
  EXPECT_TRUE(bvh.trace(ray, kInfinity, [&](std::uint32_t, double) { return ++count == 3; }));
  EXPECT_EQ(count, 3);
}

TEST(Bvh, CoverHoldsEveryItem) {
  const Bvh bvh(200, [](std::uint32_t n) { return Box{random_vector(n), random_vector(n)}; });
  const std::vector<Box> cover = bvh.cover(2);
  EXPECT_LE(cover.size(), 16);
  for (int n = 0; n < 200; ++n) {
    EXPECT_TRUE(std::ranges::any_of(cover, [&](const Box& box) {
      Box grown = box;
      grown.include(random_vector(n));
      return grown == box;
    }));
  }
}

}  // namespace
}  // namespace croft
