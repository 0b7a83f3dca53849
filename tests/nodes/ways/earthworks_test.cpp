#include <gmock/gmock.h>

#include <map>

#include "croft/core/maths.hpp"
#include "support/curve_worlds.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

const std::string kHillside = R"([nodes]
hill = { type = "formula", value = "20 + 0.3 * y" }
lane = { type = "curve", through = [[-50, 50, 25], [40, 50, 34], [150, 50, 45]], width = 6 }
)";

// The most that the slope changes from one sample to the next, within 0 to 100 m.
double sharpest_bend(const Raster& heights) {
  double sharpest = 0;
  for (int j = 1; j < 99; ++j) {
    for (int i = 1; i < 99; ++i) {
      const double twice = 2.0 * heights.at(i, j);
      sharpest = std::max({sharpest, std::abs(heights.at(i - 1, j) + heights.at(i + 1, j) - twice),
                           std::abs(heights.at(i, j - 1) + heights.at(i, j + 1) - twice)});
    }
  }
  return sharpest;
}

Vec3 vertex_near(const Path& path, Vec2 place) {
  return std::ranges::min(path.vertices, {}, [&](const auto& at) { return length(at.position.plan() - place); })
      .position;
}

TEST(Carve, GivesTheCurvesHeightAcrossItsWidthAndLeavesTheFarGround) {
  TestWorld world(kHillside + R"(cut = { type = "carve", terrain = "@hill", curves = "@lane" })");
  const Raster hill = world.raster("hill");
  const Raster height = world.raster("cut");
  const Raster bed = world.raster("cut.bed");
  const Raster banks = world.raster("cut.banks");
  for (int j = 0; j < 100; ++j) {
    for (int i = 0; i < 100; ++i) {
      const int away = std::abs(j - 50);
      ASSERT_EQ(bed.at(i, j), away < 3 ? 1 : away == 3 ? 0.5 : 0);
      if (away <= 4) {
        ASSERT_NEAR(height.at(i, j), 30 + 0.1 * i, 1e-4);
        ASSERT_EQ(bed.at(i, j) + banks.at(i, j), 1);
      } else if (away >= 15) {
        ASSERT_EQ(height.at(i, j), hill.at(i, j));
        ASSERT_EQ(banks.at(i, j), 0);
      } else {
        ASSERT_NEAR(height.at(i, j), std::lerp(hill.at(i, j), 30 + 0.1 * i, banks.at(i, j)), 1e-4);
        ASSERT_LT(banks.at(i, j), banks.at(i, j > 50 ? j - 1 : j + 1));
      }
    }
  }
}

TEST(Carve, FollowsWidthsRollProfileAndDepth) {
  TestWorld world(kHillside + R"(
lean = { type = "set_along", curves = "@lane", values = { left_width = 8, right_width = 2, roll = 10 } }
cut = { type = "carve", terrain = "@hill", curves = "@lean", profile = [[1, 2], [0, 0], [-1, -1]] }
dug = { type = "carve", terrain = "@hill", curves = "@lane", depth = 2 })");
  const Raster height = world.raster("cut");
  for (int left = -2; left <= 8; ++left) {
    const double section = left > 0 ? left / 4.0 : left / 2.0;
    EXPECT_NEAR(height.at(20, 50 + left), 32 + left * maths::tan(10 / kDegreesPerRadian) + section, 1e-3) << left;
  }
  const Raster bed = world.raster("cut.bed");
  EXPECT_THAT((std::array{bed.at(20, 47), bed.at(20, 49), bed.at(20, 57), bed.at(20, 59)}),
              testing::ElementsAre(0, 1, 1, 0));
  EXPECT_NEAR(world.raster("dug").at(20, 50), 30, 1e-3);
  EXPECT_NEAR(world.raster("dug").at(20, 53), 32, 1e-3);
}

TEST(Carve, OnlyRaisesOrOnlyLowers) {
  TestWorld world(kHillside + R"(up = { type = "carve", terrain = "@hill", curves = "@lane", mode = "raise" }
down = { type = "carve", terrain = "@hill", curves = "@lane", mode = "lower" })");
  const Raster hill = world.raster("hill");
  const Raster up = world.raster("up");
  const Raster down = world.raster("down");
  for (int i = 0; i < 100; ++i) {
    for (int j = 30; j < 70; ++j) {
      ASSERT_GE(up.at(i, j), hill.at(i, j));
      ASSERT_LE(down.at(i, j), hill.at(i, j));
    }
    ASSERT_NEAR(up.at(i, 50), std::max(35.0, 30 + 0.1 * i), 1e-4);
    ASSERT_NEAR(down.at(i, 50), std::min(35.0, 30 + 0.1 * i), 1e-4);
  }
}

// The height of the nearest place would step by a metre or two inside these bends: more where the bed is wider.
TEST(Carve, LeavesNoStepInsideBendsOrAtJunctions) {
  for (const auto& [widths, limit] :
       std::map<std::string, double>{{"width = 4", 0.3}, {"left_width = 7, right_width = 2", 0.6}}) {
    TestWorld world(R"([nodes]
hill = { type = "formula", value = "20 + 0.15 * y + 0.05 * x" }
a = { type = "curve", through = [[-20, 20], [70, 25], [70, 70], [-20, 75]], )" +
                    widths + R"( }
b = { type = "curve", through = [[20, -20], [30, 74]], width = 3 }
ways = { type = "grade", curves = ["@a", "@b"], terrain = "@hill" }
cut = { type = "carve", terrain = "@hill", curves = "@ways" })");
    EXPECT_LT(sharpest_bend(world.raster("cut")), limit) << widths;
  }
}

TEST(Carve, ExplainsMistakes) {
  const auto with = [](const std::string& settings) {
    return kHillside + R"(flat = { type = "curve", through = [[0, 0], [9, 9]] }
land = { type = "terrain", height = "@cut" }
cut = { type = "carve", terrain = "@hill", )" +
           settings + " }";
  };
  EXPECT_THAT(TestWorld(with(R"(curves = "@lane", profile = [[-3, 0], [3, 0]])")).error(), HasSubstr("from -1 to 1"));
  EXPECT_THAT(TestWorld(with(R"(curves = "@lane", profile = [[-1, 0], [1, 1], [0, 2]])")).error(),
              HasSubstr("in order"));
  TestWorld ungraded(with(R"(curves = "@flat")"));
  ungraded.build();
  EXPECT_THAT(ungraded.warnings(), HasSubstr("`grade`"));
}

TEST(Grade, IronsOutBumpsAndKeepsToTheGrade) {
  TestWorld world(kHillside + R"toml(bumpy = { type = "formula", value = "0.1 * x + sin(x)" }
even = { type = "grade", curves = "@lane", terrain = "@bumpy", offset = 2 }
gentle = { type = "grade", curves = "@lane", terrain = "@bumpy", max_grade = 0.04 })toml");
  const Curves even = curves_of(world, "even");
  for (const PathVertex& vertex : even[0].paths[0].vertices) {
    if (std::abs(vertex.position.x - 50) < 60) {
      ASSERT_NEAR(vertex.position.z, 2 + 0.1 * vertex.position.x, 0.03);
    }
  }
  const auto vertices = curves_of(world, "gentle")[0].paths[0].vertices;
  for (std::size_t at = 1; at < vertices.size(); ++at) {
    const Vec3 step = vertices[at].position - vertices[at - 1].position;
    ASSERT_LE(std::abs(step.z), 0.04 * step.x + 1e-9);
  }
  // It climbs all that it may, give or take a bump.
  EXPECT_NEAR(vertices.back().position.z - vertices[0].position.z, 8, 1);
}

TEST(Grade, BringsASideRoadIntoThePlaneOfTheMainOne) {
  TestWorld world(kHillside + R"(side = { type = "curve", through = [[20, -30, 20], [20, 50, 28]], width = 9 }
ways = { type = "grade", curves = ["@lane", "@side"] }
cut = { type = "carve", terrain = "@hill", curves = "@ways" })");
  const Raster height = world.raster("cut");
  for (int j = 47; j <= 53; ++j) {
    for (int i = 0; i < 40; ++i) {
      ASSERT_NEAR(height.at(i, j), 30 + 0.1 * i, 0.03) << i << ", " << j;
    }
  }
  EXPECT_NEAR(height.at(20, 0), 23, 1e-3);
}

TEST(Grade, LetsNoRiverRunUphillAndLiftsRoadsOverThem) {
  // The main river is drawn upstream, and the brook comes through a hollow that lies below it.
  TestWorld world(R"toml([nodes]
land = { type = "formula", value = "30 - 0.1 * x + 2 * sin(x / 9) - 9 * smoothstep(30, 0, abs(y - 10))" }
main = { type = "curve", through = [[120, 60], [-20, 60]], width = 8 }
brook = { type = "curve", through = [[-40, -60], [50, 60]], width = 3 }
lane = { type = "curve", through = [[90, 30], [90, 100]], width = 4 }
rivers = { type = "grade", curves = ["@main", "@brook"], terrain = "@land", downhill = true, smoothing = 10 }
bridge = { type = "grade", curves = "@lane", terrain = "@land", over = "@rivers", clearance = 7 })toml");
  const Curves rivers = curves_of(world, "rivers");
  for (std::size_t river = 0; river < 2; ++river) {
    const auto& vertices = rivers[river].paths[0].vertices;
    for (std::size_t at = 1; at < vertices.size(); ++at) {
      const Vec3 step = vertices[at].position - vertices[at - 1].position;
      ASSERT_LE(step.z * step.x, 0);
    }
  }
  const Path& main = rivers[0].paths[0];
  EXPECT_NEAR(rivers[1].paths[0].vertices.back().position.z, vertex_near(main, {50, 60}).z, 0.1);
  // The floor of the hollow, where the brook crosses it at x = 12.5.
  EXPECT_NEAR(vertex_near(main, {50, 60}).z, 21.7, 0.3);
  EXPECT_NEAR(vertex_near(curves_of(world, "bridge")[0].paths[0], {90, 60}).z, vertex_near(main, {90, 60}).z + 7, 0.1);
}

TEST(Flatten, LevelsPadsUnderPointsCurvesAndMeshes) {
  for (
      const std::string under :
      {R"(pad = { type = "box", center = [50, 50, 37], size = [20, 10, 4] })",
       R"(pad = { type = "curve", through = [[40, 45, 33], [60, 45, 33], [60, 55, 37], [40, 55, 37]], closed = true })",
       R"toml(at = { type = "points", at = [[50, 50, 35]] }
pad = { type = "set", points = "@at", values = { sx = 20, sy = 10 } })toml"}) {
    TestWorld world(kHillside + under + R"(
level = { type = "flatten", terrain = "@hill", under = "@pad", margin = 2, falloff = 8, offset = -1 })");
    const Raster hill = world.raster("hill");
    const Raster height = world.raster("level");
    const Raster pads = world.raster("level.pads");
    for (int j = 0; j < 100; ++j) {
      for (int i = 0; i < 100; ++i) {
        const double away =
            length(Vec2{std::max(std::abs(i - 50) - 10, 0) * 1.0, std::max(std::abs(j - 50) - 5, 0) * 1.0});
        const double t = std::clamp((away - 3.5) / 8, 0.0, 1.0);
        ASSERT_NEAR(height.at(i, j), std::lerp(34.0, hill.at(i, j), t * t * (3 - 2 * t)), 1e-4) << under;
        ASSERT_NEAR(pads.at(i, j), std::clamp(2.5 - away, 0.0, 1.0), 1e-6) << under;
      }
    }
  }
}

TEST(Flatten, KeepsNeighboursLevelAndRampsBetweenThem) {
  TestWorld world(kHillside + R"(low = { type = "box", center = [50, 40, 33], size = [10, 10, 2] }
high = { type = "box", center = [50, 60, 39], size = [10, 10, 2] }
level = { type = "flatten", terrain = "@hill", under = ["@low", "@high"] })");
  const Raster height = world.raster("level");
  EXPECT_NEAR(height.at(50, 46), 32, 1e-3);
  EXPECT_NEAR(height.at(50, 54), 38, 1e-3);
  for (int j = 46; j < 54; ++j) {
    EXPECT_THAT(height.at(50, j + 1) - height.at(50, j), testing::AllOf(testing::Ge(0), testing::Lt(2.5)));
  }
}

}  // namespace
}  // namespace croft::test
