#include <gmock/gmock.h>

#include <cmath>
#include <functional>

#include "croft/core/maths.hpp"
#include "support/gltf_maker.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

// A road with a grassy verge on its north side, and a slab that lies across both.
constexpr std::string_view kVerge = R"(
tarmac = { type = "box", center = [50, 50, 0], size = [40.5, 6.5, 1], surface_tag = "road" }
verge = { type = "box", center = [50, 55, 0], size = [40.5, 10.5, 0.5], surface_tag = "grass" }
slab = { type = "box", center = [60, 55, 3], size = [4.5, 30.5, 1] }
)";

double beyond_rectangle(Vec2 place, Vec2 half) {
  const Vec2 gap{std::abs(place.x) - half.x, std::abs(place.y) - half.y};
  return std::hypot(std::max(gap.x, 0.0), std::max(gap.y, 0.0)) + std::min(std::max(gap.x, gap.y), 0.0);
}

// In the axes of something at (50, 50) with a yaw of 30.
Vec2 unturned(Vec2 place) { return rotate(turn_about({0, 0, 1}, -30), {place.x - 50, place.y - 50, 0}).plan(); }

// The mask must be that of the outline whose signed distance is given, also when it is made in small tiles.
void expect_footprint(const std::string& tables, const std::string& settings, double margin, double falloff,
                      const std::function<double(Vec2)>& distance, double tolerance = 1e-5) {
  TestWorld world(tables + "\nmask = { type = 'footprint', " + settings + ", margin = " + std::to_string(margin) +
                  ", falloff = " + std::to_string(falloff) + " }");
  world.options.evaluation.tile = 13;
  const Raster mask = world.raster("mask", {25, 25, 75, 75});
  double sum = 0;
  for (int j = 25; j < 75; ++j) {
    for (int i = 25; i < 75; ++i) {
      const double beyond = distance({1.0 * i, 1.0 * j}) - margin;
      const double right = falloff > 0 ? std::clamp(1 - beyond / falloff, 0.0, 1.0) : (beyond < 1e-7 ? 1 : 0);
      ASSERT_NEAR(mask.at(i, j), right, tolerance) << settings << " at " << i << ", " << j << ", margin " << margin;
      sum += right;
    }
  }
  EXPECT_GT(sum, 5);
}

std::string one_placed(const std::string& asset, const std::string& rotation = "angles(0, 0, 30)") {
  return "thing = " + asset + R"(
[nodes]
spot = { type = "points", at = [[50, 50, 0]] }
turned = { type = "set", points = "@spot", values = { scale = 2, rotation = ")" +
         rotation + R"(" } }
placed = { type = "spawn", points = "@turned", assets = "thing" })";
}

TEST(Footprint, OfPointsIsThatOfTheirBoundsDiscOrEllipse) {
  const std::string tables = one_placed("{ primitive = 'cone', size = [12, 4, 9], offset = [2, 0, 0] }");
  const auto own = [](Vec2 place) { return unturned(place) - Vec2{4, 0}; };
  const auto beyond_ellipse = [&](Vec2 place) {
    const Vec2 at = own(place);
    double least = kInfinity;
    for (int step = 0; step <= 400; ++step) {
      const double angle = step * kPi / 800;
      least = std::min(least, std::hypot(std::abs(at.x) - 12 * std::cos(angle), std::abs(at.y) - 4 * std::sin(angle)));
    }
    return std::copysign(least, std::hypot(at.x / 12, at.y / 4) - 1 - 1e-9);
  };
  for (const auto& [margin, falloff] : {std::pair{0.0, 0.0}, {1.5, 0.0}, {2.0, 5.0}, {-2.0, 3.0}}) {
    expect_footprint(tables, "of = '@placed'", margin, falloff,
                     [&](Vec2 place) { return beyond_rectangle(own(place), {12, 4}); });
    expect_footprint(tables, "of = '@placed', shape = 'disc'", margin, falloff,
                     [&](Vec2 place) { return length(own(place)) - 8; });
    expect_footprint(tables, "of = '@placed', shape = 'ellipse'", margin, falloff, beyond_ellipse, 0.006);
  }
}

TEST(Footprint, OfTiltedBoundsIsThatOfTheSameBoxAsACollider) {
  TestWorld world(one_placed("{ primitive = 'cone', size = [9, 4, 7], collider = 'box' }", "angles(25, -40, 70)") + R"x(
bounds = { type = "footprint", of = "@placed", margin = 1, falloff = 3 }
solid = { type = "footprint", of = "@placed", margin = 1, falloff = 3, shape = "collider" }
gap = { type = "formula", value = "abs(@bounds - @solid)" })x");
  const Raster gap = world.raster("gap");
  for (int j = 0; j < 100; ++j) {
    EXPECT_LT(std::ranges::max(gap.row(j)), 1e-6);
  }
  EXPECT_EQ(world.raster("solid").at(50, 50), 1);
}

TEST(Footprint, OfAnAssetFollowsItsCollider) {
  const auto posts = [](const std::string& collider) {
    return one_placed("{ " + collider + R"(parts = [{ primitive = "box", size = 3, offset = [-4, 0, 0] },
                                                    { primitive = "box", size = 3, offset = [4, 0, 0] }] })");
  };
  const std::string settings = "of = '@placed', shape = 'collider'";
  expect_footprint(posts(""), settings, 0.5, 2, [](Vec2 place) {
    return beyond_rectangle({std::abs(unturned(place).x) - 8, unturned(place).y}, {3, 3});
  });
  expect_footprint(posts("collider = 'convex', "), settings, 0.5, 2,
                   [](Vec2 place) { return beyond_rectangle(unturned(place), {11, 3}); });
  expect_footprint(
      posts("collider = 'capsule', "), settings, 0, 4,
      [](Vec2 place) { return beyond_rectangle(unturned(place), {8, 0}) - 3; }, 0.02);
  TestWorld none(posts("collider = 'none', ") + "\nmask = { type = 'footprint', " + settings + " }");
  EXPECT_EQ(none.raster("mask").at(57, 54), 0);
}

TEST(Footprint, OfCurvesFillsAreasAndFollowsWidths) {
  const std::string tables = R"([nodes]
lane = { type = "curve", through = [[35, 50], [50, 50], [65, 50]], width = 9 }
west = { type = "curve", through = [[35, 40], [50, 40], [50, 60], [35, 60]], closed = true }
east = { type = "curve", through = [[50, 40], [65, 40], [65, 60], [50, 60]], closed = true }
moat = { type = "curve", through = [[35, 40], [65, 40], [65, 60], [35, 60]], closed = true, width = 5 })";
  const auto plot = [](Vec2 place) { return beyond_rectangle(place - Vec2{50, 50}, {15, 10}); };
  for (const auto& [margin, falloff] : {std::pair{0.0, 0.0}, {2.0, 5.0}, {-4.0, 8.0}}) {
    expect_footprint(tables, "of = ['@west', '@east']", margin, falloff, plot);
    expect_footprint(
        tables, "of = '@lane'", margin, falloff,
        [](Vec2 place) { return beyond_rectangle(place - Vec2{50, 50}, {15, 0}) - 4.5; }, 0.002);
    expect_footprint(tables, "of = '@moat'", margin, falloff, [&](Vec2 place) { return plot(place) - 2.5; }, 0.002);
  }
  expect_footprint(tables, "of = '@moat', fill = false", 0, 3, [&](Vec2 place) { return std::abs(plot(place)) - 2.5; });
}

TEST(Footprint, OfMeshesGrowsExactlyAndShrinksToWithinASample) {
  const std::string tables = R"([nodes]
hall = { type = "box", center = [50, 50, 9], size = [30, 16.5, 3], yaw = 30 }
wall = { type = "box", center = [50, 50, 9], size = [30, 0.1, 3], yaw = 30 })";
  const auto hall = [](Vec2 place) { return beyond_rectangle(unturned(place), {15, 8.25}); };
  expect_footprint(tables, "of = '@hall'", 0, 0, hall);
  expect_footprint(tables, "of = '@wall'", 1, 4, [](Vec2 at) { return beyond_rectangle(unturned(at), {15, 0.05}); });
  expect_footprint(tables, "of = '@hall'", -5, 10, hall, 0.06);
}

TEST(Footprint, ByTagIsWhereTheTopmostFaceHasIt) {
  const std::string tables = "[nodes]" + std::string(kVerge);
  const std::string of = "of = ['@tarmac', '@verge', '@slab'], ";
  const auto strips = [](double south, double north, double east) {
    return [=](Vec2 at) {
      return at.x >= 30 && at.x <= east && std::abs(at.x - 60) > 2 && at.y >= south && at.y <= north ? -1 : 1;
    };
  };
  expect_footprint(tables, of + "surface_tag = 'grass'", 0, 0, strips(54, 60, 70));
  expect_footprint(tables, of + "surface_tag = ['grass', 'road']", 0, 0, strips(47, 60, 70));
  expect_footprint(tables, of + "surface_tag = 'grass', surface = 'x - 65.5'", 0, 0, strips(54, 60, 65));
  expect_footprint(
      tables, "of = '@verge', surface_tag = 'grass'", 2, 5,
      [](Vec2 place) { return beyond_rectangle(place - Vec2{50, 55}, {20.5, 5.5}); }, 0.05);
}

TEST(Footprint, SaysWhatItLacks) {
  const auto world_with = [](const std::string& settings) {
    return "[nodes]" + std::string(kVerge) + R"(line = { type = "curve", through = [[0, 0], [9, 9]] }
seeds = { type = "scatter", density = 0.01 }
mask = { type = "footprint", )" +
           settings + " }\nland = { type = 'terrain', height = '@mask' }";
  };
  EXPECT_THAT(TestWorld(world_with("of = '@line', surface_tag = 'grass'")).error(), HasSubstr("with `sweep`"));
  EXPECT_THAT(TestWorld(world_with("of = '@seeds', shape = 'collider'")).error(), HasSubstr("name no asset"));
  EXPECT_THAT(TestWorld(world_with("of = '@verge', margin = -9000")).error(), HasSubstr("lower them"));
  for (const auto& [settings, warning] : {std::pair{"of = '@verge', surface_tag = 'gras'", R"(did you mean "grass")"},
                                          {"of = '@line'", "have no width"}}) {
    TestWorld world(world_with(settings));
    world.build();
    EXPECT_THAT(world.warnings(), HasSubstr(warning));
  }
}

TEST(Lift, PlantsTheVergeAndTheOpenGroundButNoOtherFace) {
  TestWorld world("[nodes]" + std::string(kVerge) +
                  R"(seeds = { type = "scatter", surface = "x / 10 - 6.5", density = 1 }
up = { type = "lift", points = "@seeds", onto = ["@tarmac", "@verge", "@slab"], surface_tag = "grass" })");
  const Points seeds = world.points("seeds"), up = world.points("up");
  std::size_t row = 0, lifted = 0;
  for (std::size_t seed = 0; seed < seeds.size; ++seed) {
    const Vec3 at = seeds.position(seed);
    const auto under = [&](Vec2 middle, Vec2 half, double top) {
      return beyond_rectangle(at.plan() - middle, half) <= 0 && at.z <= top + 0.001;
    };
    if (under({50, 50}, {20.25, 3.25}, 0.5) || under({60, 55}, {2.25, 15.25}, 3.5)) {
      continue;
    }
    const bool on_verge = under({50, 55}, {20.25, 5.25}, 0.25);
    ASSERT_EQ(up.position(row), (Vec3{at.x, at.y, on_verge ? 0.25 : at.z}));
    ASSERT_EQ(up.attributes.find("surface_tag")->text(row++), on_verge ? "grass" : "");
    lifted += on_verge ? 1 : 0;
  }
  EXPECT_EQ(row, up.size);
  EXPECT_GT(lifted, 150);
  EXPECT_EQ(world.points("up.rest").size, seeds.size - up.size);
}

TEST(Lift, FollowsThePoseAndSlopeOfAPlacedAsset) {
  TestWorld world(one_placed(R"({ surface_tag = "rock", collider = "box", parts = [
  { primitive = "box", size = [10, 10, 1] },
  { primitive = "wedge", size = [4, 4, 2], offset = [0, 0, 1], surface_tag = "ground" }] })") +
                  R"(
seeds = { type = "scatter", density = 1 }
up = { type = "lift", points = "@seeds", onto = "@placed", align = 1, max_slope = 27 }
grown = { type = "filter", points = "@up", where = "surface_tag == 'ground'" }
level = { type = "lift", points = "@seeds", onto = "@placed", max_slope = 26 })");
  world.options.evaluation.tile = 7;
  const Points grown = world.points("grown");
  EXPECT_NEAR(grown.size, 64, 25);
  for (std::size_t row = 0; row < grown.size; ++row) {
    EXPECT_NEAR(grown.position(row).z, 4 + unturned(grown.position(row).plan()).x / 2, 1e-9);
    EXPECT_NEAR(rotate(grown.rotation(row), {0, 0, 1}).z, 2 / std::sqrt(5), 1e-9);
  }
  EXPECT_NEAR(world.points("up.rest").size, 400 - 64, 60);
  EXPECT_EQ(world.points("level.rest").size, world.points("up.rest").size + grown.size);
}

TEST(SurfaceTags, ComeFromTheFileThenTheTableThenTheDefault) {
  const auto tags_with = [](const std::string& keys) {
    GltfMaker gltf;
    gltf.patch(
        R"({"materials": [{"name": "Moss"}, {"name": "Stone"}, {"name": "Pool", "extras": {"surface_tag": "water"}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0},
        {"attributes": {"POSITION": 0}, "material": 1}, {"attributes": {"POSITION": 0}, "material": 2}]}]})");
    TestWorld world("crag = { file = 'crag.glb', " + keys + " }");
    world.write("crag.glb", gltf.glb());
    if (std::string error = world.error(); error != "no error") {
      return error;
    }
    std::string tags;
    for (const ModelPart& part : world.world().settings().assets.back().model.parts) {
      tags += part.material.name + "=" + part.material.surface + " ";
    }
    return tags;
  };
  EXPECT_EQ(tags_with("surface_tag = 'rock', surface_tags = { Moss = 'grass' }"), "Moss=grass Stone=rock Pool=water ");
  EXPECT_THAT(tags_with("surface_tags = { moss = 'grass' }"), HasSubstr(R"(did you mean "Moss")"));
  EXPECT_THAT(tags_with("surface_tags = 'grass'"), HasSubstr(R"(for one tag, use "surface_tag")"));
  EXPECT_THAT(tags_with("collider = 'convx'"), HasSubstr("convex"));
}

TEST(SurfaceTags, CountInTheDigest) {
  const auto digest = [](const std::string& tag) {
    return TestWorld("[nodes]\nm = { type = 'mesh', asset = 'oak', at = [9, 9, 0], surface_tag = '" + tag +
                     "' }\nout = { type = 'output_mesh', meshes = '@m' }")
        .build()
        .digest;
  };
  EXPECT_NE(digest("grass"), digest("rock"));
}

}  // namespace
}  // namespace croft::test
