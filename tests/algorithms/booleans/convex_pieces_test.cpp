#include "croft/algorithms/booleans/convex_pieces.hpp"

#include "algorithms/booleans/boolean_shapes.hpp"

namespace croft::test {
namespace {

// How far a vertex is in front of the plane of a face that is large enough to have one.
Metres concavity_of(const Solid& solid) {
  Metres deepest = 0;
  for (const Face& face : solid.faces) {
    const Vec3 area = area_vector(solid, face);
    const Vec3 middle = middle_of(solid, face);
    for (const Vec3 vertex : length(area) > 0.01 ? solid.vertices : std::vector<Vec3>()) {
      deepest = std::max(deepest, dot(vertex - middle, normalized(area)));
    }
  }
  return deepest;
}

TEST(ConvexPieces, PlainShapesGetTheFewestPossible) {
  const Solid wall = box_between({0, 0, 0}, {4, 0.3, 3});
  const auto count = [](const Solid& solid) { return convex_pieces(turned_by(solid, {0, 0, 30})).size(); };
  EXPECT_EQ(count({}), 0U);
  EXPECT_EQ(count(sphere_solid({1, 1, 1}, 32)), 1U);
  EXPECT_EQ(count(stairs_solid({3, 1, 2}, 6)), 6U);
  EXPECT_EQ(count(difference_of(wall, box_between({1, 0, 0}, {2, 0.3, 2}))), 3U);
  EXPECT_EQ(count(difference_of(wall, box_between({1, 0, 1}, {2, 0.3, 2}))), 4U);
}

TEST(ConvexPieces, AreConvexAndFillTheSolidOnce) {
  for (std::uint64_t seed = 0; seed < 36; ++seed) {
    const RandomPair pair = random_pair(seed);
    const Solid solid = difference_of(pair.first, pair.second);
    const std::vector<Solid> pieces = convex_pieces(solid);
    double volume = 0;
    for (const Solid& piece : pieces) {
      ASSERT_EQ(defect_text(piece), "none") << seed;
      EXPECT_LT(concavity_of(piece), 1e-3) << seed;
      volume += volume_of(piece);
    }
    const double slack = area_of(solid) * kFlushDistance;
    EXPECT_NEAR(volume, volume_of(solid), slack) << seed;
    EXPECT_LE(volume_of(union_minus({&solid, 1}, pieces)), slack) << seed;
  }
}

}  // namespace
}  // namespace croft::test
