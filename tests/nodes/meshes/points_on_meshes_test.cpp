#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "support/mesh_worlds.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

Vec3 normal_in(const Points& points, std::size_t row) {
  const Values& normals = *points.attributes.find("normal");
  return {normals.parts[0][row], normals.parts[1][row], normals.parts[2][row]};
}

constexpr std::string_view kSownBlock = R"([nodes]
block = { type = "box", center = [50, 50, 5], size = [40, 20, 10] }
sown = { type = "scatter_on_mesh", meshes = "@block", density = "$density", align = 1 }
[params]
density = )";

TEST(ScatterOnMesh, CoversEachSideEvenlyWithPointsThatFaceOutwards) {
  TestWorld world(std::string(kSownBlock) + "4");
  const Points sown = world.points("sown");
  std::map<std::array<double, 6>, int> counts;
  for (std::size_t row = 0; row < sown.size; ++row) {
    const Vec3 at = (sown.position(row) - Vec3{50, 50, 5}) * Vec3{0.05, 0.1, 0.2};
    const Vec3 normal = normal_in(sown, row);
    ASSERT_NEAR(dot(at, normal), 1, 1e-9);
    ASSERT_NEAR(std::max({std::fabs(at.x), std::fabs(at.y), std::fabs(at.z)}), 1, 1e-9);
    ASSERT_TRUE(is_near(axis_of(sown, row, {0, 0, 1}), normal));
    ++counts[{normal.x, normal.y, normal.z, at.x > 0 ? 1.0 : 0.0, at.y > 0 ? 1.0 : 0.0, at.z > 0 ? 1.0 : 0.0}];
  }
  ASSERT_EQ(counts.size(), 24U);
  for (const auto& [quarter, count] : counts) {
    const double expected = std::fabs(quarter[0] * 200 + quarter[1] * 400 + quarter[2] * 800);
    EXPECT_NEAR(count, expected, 4 * std::sqrt(expected));
  }
  EXPECT_NEAR(static_cast<double>(sown.size), 4 * 2800, 100);
}

TEST(ScatterOnMesh, RaisingTheDensityMovesNoPoint) {
  const Points few = TestWorld(std::string(kSownBlock) + "0.1").points("sown");
  const Points many = TestWorld(std::string(kSownBlock) + "0.37").points("sown");
  const std::vector<std::uint64_t> ids = ids_of(many);
  ASSERT_GT(few.size, 200U);
  for (std::size_t row = 0; row < few.size; ++row) {
    const auto found = std::ranges::find(ids, few.ids[row]);
    ASSERT_NE(found, ids.end());
    EXPECT_TRUE(is_near(many.position(found - ids.begin()), few.position(row), 0));
  }
}

TEST(ScatterOnMesh, FacesFarSmallerThanOnePointsShareStillGetTheirs) {
  TestWorld world(R"([nodes]
line = { type = "curve", through = [[0, 50], [100, 50]], width = 2, attributes = { speed = 50 } }
road = { type = "sweep", curves = "@line", spacing = 0.05 }
sown = { type = "scatter_on_mesh", meshes = "@road", density = 2 })");
  const std::vector<double> speeds = numbers_of(world.points("sown"), "speed");
  EXPECT_NEAR(static_cast<double>(speeds.size()), 400, 80);
  EXPECT_THAT(speeds, testing::Each(50));
}

// A hundred points 20 m up, over ground that rises to the east and a block 30 m square and 15 m high.
TestWorld projecting(std::string_view keys, int height = 20) {
  return TestWorld(R"([nodes]
ground = { type = "formula", value = "x / 8" }
block = { type = "box", center = [45, 45, 7.5], size = [30, 30, 15] }
grid = { type = "scatter", pattern = "grid", spacing = 10 }
raised = { type = "transform", points = "@grid", offset = [0, 0, )" +
                   std::to_string(height) + R"(] }
[nodes.it]
type = "project"
points = "@raised"
)" + std::string(keys));
}

bool is_over_block(Vec3 place) { return std::fabs(place.x - 45) < 15 && std::fabs(place.y - 45) < 15; }

TEST(ProjectNode, PointsLandOnWhicheverTheyMeetFirstAndLeanToIt) {
  const Points landed = projecting("surface = '@ground'\nmeshes = '@block'\nalign = 1").points("it");
  ASSERT_EQ(landed.size, 100U);
  for (std::size_t row = 0; row < landed.size; ++row) {
    const Vec3 place = landed.position(row);
    EXPECT_NEAR(place.z, is_over_block(place) ? 15 : place.x / 8, 1e-9);
    EXPECT_TRUE(is_near(axis_of(landed, row, {0, 0, 1}), normalized(Vec3{is_over_block(place) ? 0.0 : -1.0, 0, 8})));
  }
}

TEST(ProjectNode, ThoseThatMissOrAreTooFarAreTheRestAndStayPut) {
  TestWorld missing = projecting("meshes = '@block'");
  EXPECT_THAT(numbers_of(missing.points("it"), Field::z), testing::ElementsAreArray(std::vector(9, 15.0)));
  EXPECT_THAT(numbers_of(missing.points("it.rest"), Field::z), testing::ElementsAreArray(std::vector(91, 20.0)));
  TestWorld short_ray = projecting("surface = '@ground'\nmax_distance = 10");
  EXPECT_THAT(numbers_of(short_ray.points("it"), Field::x), testing::Each(testing::Gt(80)));
  EXPECT_EQ(short_ray.points("it").size, 20U);
  EXPECT_EQ(short_ray.points("it.rest").size, 80U);
}

TEST(ProjectNode, BuriedPointsRiseOntoTheGroundAndOntoARoofOnlyWithBackDistance) {
  for (const bool back : {false, true}) {
    const std::string keys =
        back ? "surface = '@ground'\nmeshes = '@block'\nback_distance = 50" : "surface = '@ground'\nmeshes = '@block'";
    const Points landed = projecting(keys, -3).points("it");
    ASSERT_EQ(landed.size, 100U);
    for (std::size_t row = 0; row < landed.size; ++row) {
      const Vec3 place = landed.position(row);
      EXPECT_NEAR(place.z, back && is_over_block(place) ? 15 : place.x / 8, 1e-9);
    }
  }
}

TEST(ProjectNode, ASlantedRayLandsWhereItsLineMeetsTheGround) {
  TestWorld world = projecting("surface = '@ground'\ndirection = [1, 0.5, -1]\nmax_distance = 40");
  const Points from = world.points("raised");
  const Points landed = world.points("it", {0, 0, 150, 150});
  const std::vector<std::uint64_t> ids = ids_of(landed);
  ASSERT_EQ(from.size, 100U);
  for (std::size_t row = 0; row < from.size; ++row) {
    const Vec3 start = from.position(row);
    const auto found = std::ranges::find(ids, from.ids[row]);
    ASSERT_NE(found, ids.end());
    EXPECT_TRUE(is_near(landed.position(found - ids.begin()), start + Vec3{1, 0.5, -1} * ((20 - start.x / 8) / 1.125)));
  }
}

TEST(ProjectNode, ALevelRayLandsOnAWall) {
  const Points landed = projecting("meshes = '@block'\ndirection = [0, 1, 0]\nmax_distance = 20\nalign = 1", 4)
                            .points("it", {0, 0, 100, 40});
  ASSERT_EQ(landed.size, 6U);
  for (std::size_t row = 0; row < landed.size; ++row) {
    EXPECT_TRUE(is_near(landed.position(row), {landed.position(row).x, 30, 4}));
    EXPECT_TRUE(is_near(axis_of(landed, row, {0, 0, 1}), {0, -1, 0}));
  }
}

TEST(ProjectNode, BadSettingsGetARemedy) {
  const auto error_of = [](const std::string& keys) {
    return projecting(keys + "\n[nodes.out]\ntype = 'spawn'\npoints = '@it'\nassets = { oak = 1 }").error();
  };
  EXPECT_THAT(error_of(""), HasSubstr(R"(wire "surface", "meshes" or both)"));
  EXPECT_THAT(error_of("meshes = '@block'\ndirection = [1, 0, 0]"), HasSubstr(R"(add "max_distance")"));
  EXPECT_THAT(error_of("meshes = '@block'\ndirection = [0, 0, 0]"), HasSubstr("has no length"));
}

}  // namespace
}  // namespace croft::test
