#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <set>

#include "croft/algorithms/points/poses.hpp"
#include "croft/core/maths.hpp"
#include "support/test_world.hpp"

// Points that are listed, gridded, copied, and carried along by their parents.
namespace croft::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::StartsWith;
using testing::UnorderedElementsAre;

constexpr Region kAround{-500, -500, 500, 500};

MATCHER_P3(is_at, x, y, z, "") {
  *result_listener << "at " << arg.x << ", " << arg.y << ", " << arg.z;
  return length(arg - Vec3{double(x), double(y), double(z)}) < 1e-9;
}

std::map<std::string, std::size_t> rows_by_name(const Points& points) {
  std::map<std::string, std::size_t> rows;
  for (std::size_t row = 0; row < points.size; ++row) {
    rows[points.attributes.find("name")->text(row)] = row;
  }
  return rows;
}

std::string listed_points(const std::string& at) { return "[nodes.it]\ntype = 'points'\nat = [" + at + "]\n"; }

TEST(PointsNode, EachHasWhatWasWritten) {
  TestWorld world(listed_points(R"(
    { at = [10, 20, 1], name = "a", yaw = 90, scale = [1, 2, 3], asset = "pine", density = 0.5, age = 7 },
    { at = [60, 20, 2], name = "b", parent = "a", tags = ["loose"] })") +
                  "surface = '@ground'\n[nodes.ground]\ntype = 'formula'\nvalue = 'x / 2'");
  const Points points = world.points("it");
  const std::size_t a = rows_by_name(points).at("a"), b = 1 - a;
  EXPECT_THAT(points.position(a), is_at(10, 20, 6));
  EXPECT_THAT(points.position(b), is_at(60, 20, 7));
  EXPECT_THAT(rotate(points.rotation(a), {1, 0, 0}), is_at(0, 1, 0));
  EXPECT_THAT(points.scale(a), is_at(1, 2, 3));
  EXPECT_EQ(points.bounds(a).max.z, 6);
  EXPECT_EQ(points[Field::density][a], 0.5);
  EXPECT_EQ(numbers_of(points, "age")[a], 7);
  EXPECT_EQ(numbers_of(points, "loose")[b], 1);
  EXPECT_EQ(points.parents[b], points.ids[a]);
  EXPECT_EQ(points[Field::anchor_x][b], 10);
}

TEST(PointsNode, IdsOutliveInsertionsAndANamedPointsMove) {
  const auto ids = [](const std::string& at) { return ids_of(TestWorld(listed_points(at)).points("it")); };
  EXPECT_THAT(ids("[9, 9], { at = [5, 5], name = 'a' }, [1, 2, 8], [1, 2, 9]"),
              IsSupersetOf(ids("[1, 2], { at = [3, 4], name = 'a' }")));
}

TEST(PointsNode, AMistakeIsToldAtItsLine) {
  for (const auto& [point, remedy] :
       std::vector<std::pair<std::string, std::string>>{{"name = 'tree'", "two points are named"},
                                                        {"parent = 'tre'", R"(did you mean "tree"?)"},
                                                        {"name = 'b', parent = 'b'", "its own ancestor"},
                                                        {"scale = 'big'", "scale"},
                                                        {"bounds_min = 3", "is above"}}) {
    TestWorld world(listed_points("{ at = [0, 0], name = 'tree' },\n{ at = [1, 1], " + point + " }") +
                    "[nodes.out]\ntype = 'spawn'\npoints = '@it'\nassets = 'oak'");
    EXPECT_THAT(world.error(), AllOf(StartsWith("world.toml:11:"), HasSubstr(remedy)));
  }
}

Points grid_of(const std::string& settings) {
  TestWorld world("[nodes.it]\ntype = 'grid'\n" + settings);
  world.options.evaluation.tile = 7;
  return world.points("it");
}

TEST(GridNode, CellsFillATurnedBox) {
  for (const Vec3 angles : {Vec3{0, 0, 30}, Vec3{80, 10, 0}, Vec3{45, 60, 10}}) {
    const Points points =
        grid_of("center = [50, 40, 5]\nsize = [20, 9, 4.5]\nspacing = [2, 3, 1]\nrotation = [" +
                std::to_string(angles.x) + "," + std::to_string(angles.y) + "," + std::to_string(angles.z) + "]");
    ASSERT_EQ(points.size, 10U * 3 * 4);
    Box filled;
    for (std::size_t row = 0; row < points.size; ++row) {
      for (const Vec3 corner : {points.bounds(row).min, points.bounds(row).max}) {
        filled.include(rotate(inverse(from_angles(angles)),
                              points.position(row) + rotate(points.rotation(row), corner) - Vec3{50, 40, 5}));
      }
    }
    EXPECT_THAT(filled.min, is_at(-10, -4.5, -2));
    EXPECT_THAT(filled.max, is_at(10, 4.5, 2));
  }
}

TEST(GridNode, ASphereHoldsTheKnownNumberOfLatticePoints) {
  EXPECT_EQ(grid_of("center = [50, 50, 0]\nradius = 0.5\nspacing = 0.1\nyaw = 17").size, 515U);
}

TEST(GridNode, AnAreaIsFilledFromItsFloorAroundItsHole) {
  const Points points = grid_of(R"(area = "@yard"
height = 4
spacing = 2
[nodes.yard]
type = "curve"
closed = true
through = [[10, 10, 3], [30, 10, 3], [30, 20, 5], [10, 20, 3]]
holes = [[[12, 12, 3], [16, 12, 3], [16, 16, 3], [12, 16, 3]]])");
  const std::vector<double> heights = numbers_of(points, Field::z);
  EXPECT_EQ(points.size, (10U * 5 - 4) * 2);
  EXPECT_THAT(std::set(heights.begin(), heights.end()), UnorderedElementsAre(4, 6));
}

TEST(GridNode, AHugeOneIsMadeOnlyWhereItIsAskedFor) {
  EXPECT_EQ(grid_of("size = [1e6, 1e6, 10]\nspacing = 5").size, 20U * 20 * 2);
}

TEST(Poses, ARightAngleUnderAnUnevenMirrorIsExact) {
  const Pose frame{{1, 2, 3}, from_angles({10, 20, 30}), {-2, 3, 0.5}};
  const Pose local{{4, 5, 6}, from_angles({90, 0, 90}), {1, 2, 4}};
  const auto map = [](const Pose& pose) { return Affine::from(pose.position, pose.rotation, pose.scale); };
  const Vec3 right = (map(frame) * map(local)).point({7, 8, 9});
  EXPECT_THAT(map(placed_in(frame, local)).point({7, 8, 9}), is_at(right.x, right.y, right.z));
  EXPECT_THAT(map(pose_from(map(frame) * map(local))).point({7, 8, 9}), is_at(right.x, right.y, right.z));
}

TEST(Poses, APoseAndItsShearMakeTheMap) {
  for (int turn = 0; turn < 360; turn += 40) {
    const Affine map = Affine::from({1, 2, 3}, from_angles({180, 0, 0}), {1, 3, -2}) *
                       Affine::from({}, from_angles({1.0 * turn, 70, 2.0 * turn}), {1, 1, 2});
    const auto [position, rotation, scale] = pose_from(map);
    const Vec3 right = map.point({7, 8, 9});
    EXPECT_THAT((Affine::from(position, rotation, scale) * shear_of(map)).point({7, 8, 9}),
                is_at(right.x, right.y, right.z));
  }
}

const std::string kSapling = R"([nodes.sapling]
type = "points"
at = [
  { at = [1, 0, 2], name = "branch", parent = "trunk", asset = "pine", kind = "wood" },
  { at = [0, 0, 0], name = "trunk", kind = "wood" },
  { at = [2, 0, 2], name = "leaf", parent = "branch", asset = "oak", kind = "green", density = 0.5, tags = ["loose"] },
]
[nodes]
one = { type = "points", at = [{ at = [50, 60, 1], yaw = 90, scale = 2, density = 0.5, age = 9, kind = "green" }] }
many = { type = "scatter", density = 0.04 }
copy = { type = "copy_points", source = "@sapling", targets = "@one" }
copies = { type = "copy_points", source = "@sapling", targets = "@many", copy_random = "luck" }
)";

TEST(CopyPointsNode, ACopyIsPlacedByItsTargetAndKeepsItsHierarchy) {
  const Points points = TestWorld(kSapling).points("copy");
  const auto rows = rows_by_name(points);
  const std::size_t leaf = rows.at("leaf");
  EXPECT_THAT(points.position(leaf), is_at(50, 64, 5));
  EXPECT_THAT(points.scale(leaf), is_at(2, 2, 2));
  EXPECT_THAT(rotate(points.rotation(leaf), {1, 0, 0}), is_at(0, 1, 0));
  EXPECT_EQ(points[Field::density][leaf], 0.25);
  EXPECT_EQ(points.parents[leaf], points.ids[rows.at("branch")]);
  EXPECT_EQ(points.attributes.find("kind")->text(rows.at("trunk")), "wood");
  EXPECT_THAT(numbers_of(points, "age"), Each(9));
  EXPECT_THAT(numbers_of(points, Field::anchor_y), Each(60));
}

TEST(CopyPointsNode, ItCanMatchAndCanIgnoreTheTargetsTurnAndScale) {
  const Points points = TestWorld(kSapling +
                                  "it = { type = 'copy_points', source = '@sapling', targets = '@one', "
                                  "match = 'kind', inherit_rotation = false, inherit_scale = false }")
                            .points("it");
  ASSERT_EQ(points.size, 1U);
  EXPECT_THAT(points.position(0), is_at(52, 60, 3));
}

// How many copies have 1, 2 or 3 parts.
std::map<int, int> copies_by_size(const std::string& nodes) {
  const Points points = TestWorld(kSapling + nodes).points("it", {-10, -10, 110, 110}).anchored_in({0, 0, 100, 100});
  std::map<double, int> parts;
  std::map<int, int> copies;
  std::ranges::for_each(numbers_of(points, "luck"), [&](double luck) { ++parts[luck]; });
  std::ranges::for_each(parts, [&](const auto& copy) { ++copies[copy.second]; });
  return copies;
}

TEST(CopyPointsNode, PartsDrawAloneOrForTheWholeCopy) {
  const auto alone = copies_by_size("it = { type = 'filter', points = '@copies', where = 'random() < 0.5' }");
  EXPECT_NEAR(alone.at(1), 150, 40);
  EXPECT_NEAR(alone.at(3), 50, 25);
  const auto whole = copies_by_size(
      "seeded = { type = 'set', points = '@copies', values = { seed = 'luck' } }\n"
      "it = { type = 'filter', points = '@seeded', where = 'random() < 0.5' }");
  EXPECT_EQ(whole.size(), 1U);
  EXPECT_NEAR(whole.at(3), 200, 45);
}

TEST(CopyPointsNode, MoreTargetsRenameNoCopy) {
  std::string denser = kSapling;
  denser.replace(denser.find("0.04"), 4, "0.05");
  const auto more = ids_of(TestWorld(denser).points("copies"));
  EXPECT_TRUE(std::ranges::includes(more, ids_of(TestWorld(kSapling).points("copies"))));
}

TEST(CopyPointsNode, AnEndlessSourceIsAnError) {
  EXPECT_THAT(TestWorld(kSapling + "it = { type = 'copy_points', source = '@many', targets = '@one' }\n"
                                   "out = { type = 'spawn', points = '@it', assets = 'oak' }")
                  .error(),
              HasSubstr("go on for ever"));
}

// The part of that name goes through `edit`, and the leaf is lifted by 1 m.
std::string edited_sapling(const std::string& name, const std::string& edit) {
  return kSapling + "part = { type = 'filter', points = '@copy', where = \"name == '" + name + "'\" }\n" +
         "edit = { points = '@part', " + edit + " }\n" + R"(
all = { type = "merge", inputs = ["@edit", "@part.rest"] }
lifted = { type = "set", points = "@all", values = { z = "z + loose" } }
it = { type = "follow_parents", points = "@lifted", original = "@copy", max_spill = 20 }
out = { type = "spawn", points = "@it" }
)";
}

TEST(FollowParentsNode, DescendantsVanishWithAnAncestor) {
  const auto left = [](const std::string& name) {
    return TestWorld(edited_sapling(name, "type = 'filter', where = 0")).points("it").size;
  };
  EXPECT_EQ(left("leaf"), 2U);
  EXPECT_EQ(left("branch"), 1U);
  EXPECT_EQ(left("trunk"), 0U);
}

TEST(FollowParentsNode, DescendantsFollowAndKeepTheirOwnEdits) {
  const Points points =
      TestWorld(edited_sapling("trunk", "type = 'transform', offset = [3, 0, 0], yaw = 90, scale = 1.5")).points("it");
  const std::size_t leaf = rows_by_name(points).at("leaf");
  EXPECT_THAT(points.position(leaf), is_at(53 - 4 * 1.5, 60, 1 + 5 * 1.5));
  EXPECT_THAT(points.scale(leaf), is_at(3, 3, 3));
  EXPECT_THAT(rotate(points.rotation(leaf), {1, 0, 0}), is_at(-1, 0, 0));
}

TEST(FollowParentsNode, ItWorksOnAHandWrittenAssemblyAcrossTiles) {
  TestWorld world(listed_points("{ at = [0, 0], name = 'a' }, { at = [90, 0], name = 'b', parent = 'a' }") + R"toml(
[nodes]
moved = { type = "set", points = "@it", values = { y = "if(name == 'a', 5, y)" } }
followed = { type = "follow_parents", points = "@moved", original = "@it" })toml");
  world.options.evaluation.tile = 32;
  EXPECT_THAT(numbers_of(world.points("followed", kAround), Field::y), UnorderedElementsAre(5, 5));
}

TEST(FollowParentsNode, GoingTooFarOrUnrelatedPointsAreErrors) {
  EXPECT_THAT(TestWorld(edited_sapling("trunk", "type = 'transform', offset = [30, 0, 0]")).error(),
              HasSubstr("set max_spill = 30"));
  EXPECT_THAT(TestWorld(kSapling + "it = { type = 'follow_parents', points = '@copy', original = '@sapling' }\n"
                                   "out = { type = 'spawn', points = '@it' }")
                  .error(),
              HasSubstr("edited from"));
}

TEST(SpawnNode, ItTakesTheAttributeAssetAndPassesOverGroups) {
  const Points points = TestWorld(kSapling + "it = { type = 'spawn', points = '@copy' }").points("it");
  ASSERT_EQ(points.size, 2U);
  EXPECT_EQ(points.attributes.find("asset")->text(rows_by_name(points).at("leaf")), "oak");
}

}  // namespace
}  // namespace croft::test
