#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "nodes/laws.hpp"
#include "support/test_world.hpp"

// The nodes that work with the room that things take up.
namespace croft::test {
namespace {

using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;

// The node "it" has these settings besides its points, which are flat on the ground, 2 m cubes, and of density 0.6.
std::string field(const std::string& type, const std::string& settings) {
  return R"toml([nodes]
sown = { type = "scatter", density = 0.1 }
thin = { type = "set", points = "@sown", values = { density = 0.6 } }
grass = { type = "bounds", points = "@thin", size = 2 }
barn = { type = "points", at = [{ at = [50, 50, 0], yaw = 90, scale = 2, bounds_min = [-10, -5, -4], bounds_max = [10, 5, 4], steepness = 0.5, density = 0.8 }] }
cloud = { type = "transform", points = "@barn", offset = [0, 0, 99] }
plot = { type = "curve", through = [[40, 30, 99], [60, 30, 99], [60, 70, 99], [40, 70, 99]], closed = true }
lane = { type = "curve", through = [[-50, 40, 5], [150, 40, 5]], left_width = 6, right_width = 2 }
block = { type = "box", center = [50, 50, 0], size = [20, 40, 60] }
roof = { type = "box", center = [50, 50, 99], size = [20, 40, 1] }
out = { type = "spawn", points = "@it", assets = { oak = 1 } }
[nodes.it]
points = "@grass"
type = ")toml" +
         type + "\"\n" + settings + "\n";
}

// `density` gives what a point at a place must have; 0 if it must go to `rest`.
template <class Density>
void expect_densities(const std::string& type, const std::string& settings, const Density& density) {
  TestWorld world(field(type, settings));
  const Points kept = world.points("it");
  const Points rest = world.points("it.rest");
  EXPECT_EQ(kept.size + rest.size, world.points("grass").size) << settings;
  for (std::size_t row = 0; row < kept.size; ++row) {
    ASSERT_NEAR(kept[Field::density][row], density(kept.position(row).plan()), 1e-4) << type << ": " << settings;
  }
  for (std::size_t row = 0; row < rest.size; ++row) {
    ASSERT_LE(density(rest.position(row).plan()), 0) << type << ": " << settings;
    ASSERT_EQ(rest[Field::density][row], 0.6);
  }
}

// From a square that reaches `half` from its centre to the rectangle that the barn, the plot and the block all cover.
double gap_to_plot(Vec2 p, double half = 0) {
  const Vec2 out{std::abs(p.x - 50) - 10 - half, std::abs(p.y - 50) - 20 - half};
  return std::max(out.x, out.y) < 0 ? std::max(out.x, out.y) : std::hypot(std::max(out.x, 0.0), std::max(out.y, 0.0));
}

double barn_cover(Vec2 p) {
  return 0.8 * std::clamp(2 * (1 - std::max(std::abs(p.x - 50) / 10, std::abs(p.y - 50) / 20)), 0.0, 1.0);
}

TEST(DifferenceNode, ClearsEveryKindOfVolume) {
  for (const std::string volumes :
       {"'@barn'", "'@cloud'\nplan = true", "'@plot'", "'@block'", "'@roof'\nplan = true"}) {
    expect_densities("difference", "volumes = " + volumes, [](Vec2 p) { return gap_to_plot(p) < 0 ? 0 : 0.6; });
    expect_densities("intersection", "test = 'bounds'\nvolumes = " + volumes,
                     [](Vec2 p) { return gap_to_plot(p, 1) < 0 ? 0.6 : 0; });
  }
  for (const std::string overhead : {"'@cloud'", "'@roof'"}) {
    expect_densities("difference", "test = 'bounds'\nvolumes = " + overhead, [](Vec2 /*place*/) { return 0.6; });
  }
  expect_densities("difference", "volumes = '@barn'\nmargin = 3",
                   [](Vec2 p) { return gap_to_plot(p, 3) < 0 ? 0 : 0.6; });
}

TEST(DifferenceNode, ClearsCorridorsToTheirWidths) {
  expect_densities("difference", "volumes = '@lane'", [](Vec2 p) { return p.y > 38 && p.y < 46 ? 0 : 0.6; });
  expect_densities("difference", "volumes = '@lane'\ntest = 'bounds'\nmargin = 2",
                   [](Vec2 p) { return p.y > 35 && p.y < 49 ? 0 : 0.6; });
  expect_densities("difference", "volumes = '@plot'\nfill = false\nmargin = 3",
                   [](Vec2 p) { return std::abs(gap_to_plot(p)) < 3 ? 0 : 0.6; });
}

TEST(VolumeNodes, CombineDensityByTheirMode) {
  const std::string barn = "volumes = '@barn'\nmode = ";
  expect_densities("difference", barn + "'minimum'", [](Vec2 p) { return std::min(0.6, 1 - barn_cover(p)); });
  expect_densities("difference", barn + "'subtractive'", [](Vec2 p) { return 0.6 - barn_cover(p); });
  expect_densities("intersection", barn + "'minimum'", [](Vec2 p) { return std::min(0.6, barn_cover(p)); });
  expect_densities("intersection", barn + "'subtractive'", [](Vec2 p) { return 0.6 - (1 - barn_cover(p)); });
  const auto cover = [](Vec2 p) { return std::clamp(1 - gap_to_plot(p) / 20, 0.0, 1.0); };
  const std::string plot = "volumes = '@plot'\nfalloff = 20\nmode = ";
  expect_densities("union", plot + "'binary'", [&](Vec2 p) { return cover(p) > 0 ? 1 : 0.6; });
  expect_densities("union", plot + "'maximum'", [&](Vec2 p) { return std::max(0.6, cover(p)); });
  expect_densities("union", plot + "'additive'", [&](Vec2 p) { return std::min(0.6 + cover(p), 1.0); });
}

TEST(VolumeNodes, FadeOverTheFalloffFromTheMargin) {
  for (const std::string volumes : {"'@plot'", "'@block'"}) {
    const std::string settings = "mode = 'minimum'\nfalloff = 15\nvolumes = " + volumes;
    expect_densities("difference", settings + "\nmargin = -4",
                     [](Vec2 p) { return std::min((gap_to_plot(p) + 4) / 15, 0.6); });
    expect_densities("difference", settings + "\nmargin = 2\ntest = 'bounds'",
                     [](Vec2 p) { return std::min((gap_to_plot(p, 1) - 2) / 15, 0.6); });
  }
}

TEST(DifferenceNode, AtRandomDropsPointsWithTheChanceOfTheirCover) {
  TestWorld world(field("difference", "volumes = '@plot'\nmode = 'random'\nfalloff = 40"));
  const Points all = world.points("grass");
  double expected = 0;
  for (std::size_t row = 0; row < all.size; ++row) {
    expected += std::clamp(gap_to_plot(all.position(row).plan()) / 40, 0.0, 1.0);
  }
  const Points kept = world.points("it");
  EXPECT_NEAR(kept.size, expected, 40);
  for (std::size_t row = 0; row < kept.size; ++row) {
    EXPECT_GT(gap_to_plot(kept.position(row).plan()), 0);
  }
}

TEST(UnionNode, JoinsTwoSetsWithoutTheSecondsPointsInsideTheFirst) {
  TestWorld world(field("filter", "where = 1\n[nodes.both]\ntype = 'union'\npoints = '@barn'\nvolumes = '@grass'"));
  const Points all = world.points("grass");
  const Points inside =
      all.subset(rows_where(all.size, [&](std::size_t row) { return gap_to_plot(all.position(row).plan()) < 0; }));
  EXPECT_EQ(ids_of(world.points("both.rest")), ids_of(inside));
  EXPECT_EQ(world.points("both").size, all.size - inside.size + 1);
}

TEST(BoundsNode, SetsScalesAndShifts) {
  const auto bounds = [](const std::string& settings) {
    return TestWorld(field("bounds", settings)).points("it").bounds(0);
  };
  EXPECT_EQ(bounds("size = [2, 4, 6]"), (Box{{-1, -2, -3}, {1, 2, 3}}));
  EXPECT_EQ(bounds("asset = 'pine'\nscale = [3, 3, 0.5]"), (Box{{-3, -3, 0}, {3, 3, 3}}));
  EXPECT_EQ(bounds("scale = 2\non_ground = true\noffset = [1, 0, -1]"), (Box{{-1, -2, -1}, {3, 2, 3}}));
  EXPECT_THAT(numbers_of(TestWorld(field("bounds", "steepness = 'density * 9'")).points("it"), Field::steepness),
              Each(1));

  const Points named = TestWorld(R"toml([nodes]
sown = { type = "scatter", density = 0.01 }
named = { type = "set", points = "@sown", values = { kind = "if(x < 50, 'pine', '')" } }
it = { type = "bounds", points = "@named", by_attribute = "kind", size = 1 })toml")
                           .points("it");
  for (std::size_t row = 0; row < named.size; ++row) {
    EXPECT_EQ(named.bounds(row).max.z, named[Field::x][row] < 50 ? 6 : 0.5);
  }
}

TEST(FootingNode, MeasuresTheGroundUnderTheTurnedBase) {
  TestWorld world(R"([nodes]
ground = { type = "formula", value = "x / 4" }
sown = { type = "scatter", surface = "@ground", density = 0.02 }
boxed = { type = "bounds", points = "@sown", size = [8, 2, 3], on_ground = true }
turned = { type = "transform", points = "@boxed", yaw = [0, 360] }
it = { type = "footing", points = "@turned", tolerance = 1.5, sink = true }
leaning = { type = "transform", points = "@turned", align = 1 }
snug = { type = "footing", points = "@leaning", tolerance = 0.001 })");
  const auto rise = [](const Points& points, std::size_t row) {
    const Vec3 forward = rotate(points.rotation(row), {1, 0, 0});
    return (8 * std::abs(forward.x) + 2 * std::abs(forward.y)) / 4;
  };
  const Points passed = world.points("it");
  const Points rest = world.points("it.rest");
  ASSERT_GT(std::min(passed.size, rest.size), 40U);
  for (std::size_t row = 0; row < passed.size; ++row) {
    EXPECT_LE(rise(passed, row), 1.5);
    EXPECT_NEAR(passed[Field::z][row], passed[Field::x][row] / 4 - rise(passed, row) / 2, 1e-5);
  }
  for (std::size_t row = 0; row < rest.size; ++row) {
    EXPECT_GT(rise(rest, row), 1.5);
    EXPECT_NEAR(rest[Field::z][row], rest[Field::x][row] / 4, 1e-5);
  }
  EXPECT_EQ(world.points("snug.rest").size, 0U);
}

TEST(FootingNode, SeesABumpBetweenTheCorners) {
  TestWorld world(R"toml([nodes]
ground = { type = "formula", value = "max(0, 2 - abs(x - 51) - abs(y - 52))" }
huts = { type = "points", at = [[50, 50, 0], [20, 20, 0]] }
boxed = { type = "bounds", points = "@huts", size = 10 }
it = { type = "footing", points = "@boxed", surface = "@ground" })toml");
  EXPECT_THAT(numbers_of(world.points("it"), Field::x), testing::ElementsAre(20));
}

TEST(PruneNode, ByBoundsKeepsTheLargeOnesAndLeavesNoOverlap) {
  TestWorld world(R"toml([nodes]
sown = { type = "scatter", density = 0.05 }
sized = { type = "transform", points = "@sown", scale = [1, 6] }
it = { type = "prune", points = "@sized", order = "large_first" }
same = { type = "prune", points = "@sized", priority = "sx" })toml");
  const Points all = world.points("sized", {-40, -40, 140, 140});
  Rows order = rows_where(all.size, [](std::size_t /*row*/) { return true; });
  std::ranges::sort(order, std::greater<>(), [&](std::uint32_t row) { return all[Field::sx][row]; });
  std::vector<Vec3> squares;
  std::vector<std::uint64_t> greedy;
  for (const std::uint32_t row : order) {
    const Vec3 own{all[Field::x][row], all[Field::y][row], all[Field::sx][row] / 2};
    if (std::ranges::none_of(squares, [own](Vec3 other) {
          return std::max(std::abs(own.x - other.x), std::abs(own.y - other.y)) < own.z + other.z;
        })) {
      squares.push_back(own);
      greedy.insert(greedy.end(), Region{0, 0, 100, 100}.contains(own.x, own.y) ? 1 : 0, all.ids[row]);
    }
  }
  std::ranges::sort(greedy);
  EXPECT_EQ(ids_of(world.points("it")), greedy);
  EXPECT_EQ(ids_of(world.points("same")), greedy);
  EXPECT_EQ(world.points("it.rest").size, world.points("sized").size - greedy.size());
}

TEST(VolumeNodes, SayWhatIsWrong) {
  const auto error = [](const std::string& type, const std::string& settings) {
    return TestWorld(field(type, settings)).error();
  };
  EXPECT_THAT(error("bounds", "asset = 'pin'"), HasSubstr(R"(did you mean "pine")"));
  EXPECT_THAT(error("bounds", "asset = 'pine'\nsize = 1"), HasSubstr("remove one"));
  EXPECT_THAT(error("footing", ""), HasSubstr("stand on no surface"));
  EXPECT_THAT(error("difference", "volumes = '@barn'\nfalloff = 2"), HasSubstr("steepness"));
  EXPECT_THAT(error("difference", "volumes = '@plot'\nmargin = -1\ntest = 'bounds'"), HasSubstr("shrunken"));
  TestWorld bare(field("difference", "volumes = '@plot'\nfill = false"));
  bare.build();
  EXPECT_THAT(bare.warnings(), HasSubstr("have no width"));
}

// A node's one example cannot take all its paths.
class OtherUses : public testing::TestWithParam<std::pair<std::string_view, std::string_view>> {};

TEST_P(OtherUses, ObeyTheLaws) {
  NodeType type = find_node_type(standard_nodes(), GetParam().first);
  const std::string example = "points = '@crowd'\n" + std::string(GetParam().second);
  type.name = "variant";
  type.example = example;
  EXPECT_THAT(broken_laws(type), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(
    Volumes, OtherUses,
    testing::ValuesIn(std::vector<OtherUses::ParamType>{
        {"prune", "plan = true"},
        {"prune", "min_distance = 2.5\npriority = '@ground'"},
        {"difference", "volumes = '@rock'\ntest = 'bounds'\nmode = 'minimum'\nfalloff = 4"},
        {"difference", "volumes = '@road'\ntest = 'bounds'\nmode = 'minimum'\nfalloff = 4"},
        {"union", "volumes = '@strayed'\ntest = 'bounds'\nmargin = 0.5"},
        {"union", "volumes = '@yard'"},
        {"distance", "to = '@rock'\nplan = true\nmax_distance = 9"},
        {"nearest", "to = '@road'\nmax_distance = 9\nsnap = true\nvalues = { a = 'wear + @patches', b = 'rotation' }"},
    }),
    [](const auto& use) { return std::string(use.param.first) + std::to_string(use.index); });

}  // namespace
}  // namespace croft::test
