#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "support/curve_worlds.hpp"

namespace croft::test {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

constexpr Vec3 kForward{1, 0, 0};
constexpr Vec3 kLeft{0, 1, 0};
constexpr Vec3 kUp{0, 0, 1};

// The node "it", of that type, on a curve.
std::string on_curve(const std::string& curve, const std::string& type, const std::string& keys) {
  return "hut = { primitive = 'box', size = [6, 8, 4] }\nhall = { primitive = 'box', size = [11, 10, 5] }\n"
         "[nodes.line]\ntype = 'curve'\n" +
         curve + "\n[nodes.it]\ntype = '" + type + "'\ncurves = '@line'\n" + keys;
}

Points sampled(const std::string& curve, const std::string& keys) {
  TestWorld world(on_curve(curve, "sample_curve", keys));
  return points_along(world, "it");
}

Points fitted(const std::string& curve, const std::string& keys) {
  TestWorld world(on_curve(curve, "fit_along", keys));
  return points_along(world, "it");
}

auto are_near(const std::vector<double>& numbers) { return Pointwise(DoubleNear(1e-6), numbers); }

// A corner of a point's bounds, on the ground. `x` and `y` are 0 at the least and 1 at the most.
Vec3 corner_of(const Points& points, std::size_t row, double x, double y) {
  const Box box = points.bounds(row);
  const Vec3 local{box.min.x + box.size().x * x, box.min.y + box.size().y * y, 0};
  return points.position(row) + axis_of(points, row, local * points.scale(row));
}

// How far two points' bounds reach into each other in plan, by separating axes. Negative if they are apart.
double overlap_of(const Points& points, std::size_t a, std::size_t b) {
  double least = kInfinity;
  for (const Vec3 axis : {axis_of(points, a, kForward), axis_of(points, a, kLeft), axis_of(points, b, kForward),
                          axis_of(points, b, kLeft)}) {
    const auto shadow = [&](std::size_t row) {
      return std::pair<double, double>(
          std::minmax({dot(axis, corner_of(points, row, 0, 0)), dot(axis, corner_of(points, row, 0, 1)),
                       dot(axis, corner_of(points, row, 1, 0)), dot(axis, corner_of(points, row, 1, 1))}));
    };
    least = std::min({least, shadow(a).second - shadow(b).first, shadow(b).second - shadow(a).first});
  }
  return least;
}

std::string modules_in(const Points& points) {
  std::string names;
  for (std::size_t row = 0; row < points.size; ++row) {
    names += (row > 0 ? " " : "") + points.attributes.find("module")->text(row);
  }
  return names;
}

TEST(SampleCurve, ByDistanceByCountAndAtControlPoints) {
  const auto distances = [](const std::string& keys) {
    return numbers_of(sampled("through = [[0, 0], [10, 0], [10, 8]]", keys), "distance_along");
  };
  EXPECT_THAT(distances("spacing = 4.5"), are_near({0, 5, 10, 14, 18}));
  EXPECT_THAT(distances("spacing = 4\nstretch = false"), are_near({0, 4, 8, 10, 14, 18}));
  EXPECT_THAT(distances("spacing = 4\nstretch = false\nbetween = 'ends'"), are_near({0, 4, 8, 12, 16}));
  EXPECT_THAT(distances("count = 4"), are_near({0, 6, 12, 18}));
  EXPECT_THAT(distances("count = 1"), are_near({9}));
  EXPECT_THAT(distances(""), are_near({0, 10, 18}));
}

TEST(SampleCurve, OrientationDoesNotJumpWhereALoopCloses) {
  const Points points =
      sampled("through = [[30, 0, 0], [0, 30, 9], [-30, 0, 0], [0, -30, 9], [30, 0, 0]]\nclosed = true\nsmooth = true",
              "count = 80");
  ASSERT_EQ(points.size, 80);
  const auto step = [&](std::size_t row) { return length(points.position((row + 1) % 80) - points.position(row)); };
  const auto turn = [&](std::size_t row, Vec3 axis) {
    return length(axis_of(points, (row + 1) % 80, axis) - axis_of(points, row, axis));
  };
  for (std::size_t row = 0; row < 80; ++row) {
    EXPECT_NEAR(step(row), step(79), 0.02);
    EXPECT_LT(turn(row, kLeft), 0.35);
  }
  // The loop looks the same from its opposite side.
  for (const Vec3 axis : {kForward, kLeft, kUp}) {
    EXPECT_NEAR(turn(79, axis), turn(39, axis), 1e-6);
  }
}

TEST(SampleCurve, ADescendingBendKeepsRollZero) {
  const Points points = sampled("through = [[0, 0, 1], [7, 3, 0.5], [10, 10, 0]]\nsmooth = true", "count = 60");
  for (std::size_t row = 1; row + 1 < points.size; ++row) {
    EXPECT_NEAR(axis_of(points, row, kLeft).z, 0, 1e-12);
    EXPECT_GT(axis_of(points, row, kUp).z, 0.99);
    EXPECT_TRUE(
        is_near(axis_of(points, row, kForward), normalized(points.position(row + 1) - points.position(row - 1)), 0.02));
  }
}

TEST(SampleCurve, AVerticalPieceAndARepeatedPointKeepTheHeading) {
  const std::string ladder = "through = [[0, 0, 0], [0, 0, 4], [0, 4, 4], [0, 4, 4], [0, 4, 0]]";
  for (const Points& points : {sampled(ladder, "spacing = 1"), sampled(ladder, "spacing = 1\nupright = true"),
                               fitted(ladder, "length = 1"), sampled(ladder + "\nsmooth = true", "count = 2")}) {
    ASSERT_GT(points.size, 1);
    for (std::size_t row = 0; row < points.size; ++row) {
      EXPECT_NEAR(std::abs(axis_of(points, row, kLeft).x), 1, 1e-9);
    }
  }
  EXPECT_TRUE(is_near(axis_of(sampled(ladder, "spacing = 1"), 1, kForward), kUp));
  EXPECT_TRUE(is_near(axis_of(sampled(ladder, "spacing = 1"), 10, kLeft), {-1, 0, 0}));
}

TEST(SampleCurve, FacesHalfwayRoundACornerOrAhead) {
  const std::string bend = "through = [[0, 0], [10, 0], [10, 8]]";
  EXPECT_TRUE(is_near(axis_of(sampled(bend, ""), 1, kForward), normalized(Vec3{1, 1, 0})));
  EXPECT_TRUE(is_near(axis_of(sampled(bend, "at_corners = 'ahead'"), 1, kForward), kLeft));
}

TEST(SampleCurve, CarriesAndBlendsAttributes) {
  const Points points =
      sampled(R"(through = [{ at = [0, 0], depth = 1, kind = "ford", roll = 10 }, { at = [8, 0], width = 6 }]
width = 2
tags = "river"
attributes = { depth = 5, kind = "pool" })",
              "count = 3");
  EXPECT_THAT(numbers_of(points, "depth"), ElementsAre(1, 3, 5));
  EXPECT_THAT(numbers_of(points, "width"), ElementsAre(2, 4, 6));
  EXPECT_THAT(numbers_of(points, "fraction_along"), ElementsAre(0, 0.5, 1));
  EXPECT_THAT(numbers_of(points, "river"), Each(1));
  EXPECT_EQ(points.attributes.find("kind")->text(1), "ford");
  EXPECT_EQ(points.attributes.find("kind")->text(2), "pool");
  EXPECT_NEAR(axis_of(points, 1, kLeft).z, std::sin(5 * std::acos(-1) / 180), 1e-12);
  EXPECT_EQ(points.bounds(1), (Box{{-2, -2, -0.5}, {2, 2, 0.5}}));
}

TEST(SampleCurve, RowsCoverTheWidth) {
  const std::string road = "through = [[0, 0], [8, 0]]\nleft_width = 4\nright_width = 2.5";
  EXPECT_THAT(numbers_of(sampled(road, "count = 1\nacross = 3"), Field::y),
              testing::UnorderedElementsAre(-2.5, 0.75, 4));
  const Points row = sampled(road, "count = 1\nacross_spacing = 2");
  EXPECT_THAT(numbers_of(row, "fraction_across"), testing::UnorderedElementsAre(-0.8, 0, 0.5, 1));
  double covered = 0;
  for (std::size_t index = 0; index < row.size; ++index) {
    covered += row.bounds(index).size().y;
  }
  EXPECT_EQ(covered, 6.5);
}

TEST(AlongCurves, EditingOneSpanChangesNothingInTheOthers) {
  const auto far_part = [](const Points& points) {
    std::map<std::uint64_t, std::array<double, 3>> places;
    for (std::size_t row = 0; row < points.size; ++row) {
      if (const Vec3 place = points.position(row); place.x > 91) {
        places[points.ids[row]] = {place.x, place.y, points.scale(row).x};
      }
    }
    EXPECT_GT(places.size(), 5);
    return places;
  };
  const std::string rest = "[30, 9], [60, 1], [90, 7], [120, 0], [160, 30]]\nsmooth = true";
  const std::string before = "through = [[0, 0], " + rest;
  const std::string after = "through = [[-17, 3], [11, -4], " + rest;
  const std::string mixed = "pattern = { choose = ['hut', 'hall'] }\npost = 'pine'";
  EXPECT_EQ(far_part(sampled(before, "spacing = 3")), far_part(sampled(after, "spacing = 3")));
  EXPECT_EQ(far_part(fitted(before, mixed)), far_part(fitted(after, mixed)));
}

TEST(AlongCurves, RefuseAbsurdAmounts) {
  const std::string line = "through = [[0, 0], [100000, 0]]";
  EXPECT_THAT(TestWorld(on_curve(line, "sample_curve", "spacing = 0.001")).error(), HasSubstr("ask for fewer"));
  EXPECT_THAT(TestWorld(on_curve(line, "fit_along", "length = 0.001")).error(), HasSubstr("ask for fewer"));
}

TEST(FitAlong, EachSpanGetsTheNearestNumberOfPieces) {
  const Points points = fitted("through = [[0, 0], [25, 0], [25, 14], [27, 14]]", "length = 10");
  EXPECT_THAT(numbers_of(points, Field::sx), are_near({25 / 30.0, 25 / 30.0, 25 / 30.0, 1.4, 0.2}));
  EXPECT_TRUE(is_near(points.position(3), {25, 7, 0}));
}

TEST(FitAlong, EndsMeetAndPiecesAreEqualOnASmoothHillyLoop) {
  const Points points =
      fitted("through = [[0, 0, 0], [60, 0, 9], [60, 30, 2], [0, 40, 5]]\nclosed = true\nsmooth = true",
             "length = 7\nbetween = 'ends'");
  ASSERT_GT(points.size, 20);
  for (std::size_t row = 0; row < points.size; ++row) {
    EXPECT_TRUE(is_near(corner_of(points, row, 1, 0.5), corner_of(points, (row + 1) % points.size, 0, 0.5)));
    EXPECT_NEAR(points.scale(row).x, points.scale(0).x, 1e-6);
  }
}

TEST(FitAlong, IsPitchedUprightOrSteppedOnAHillside) {
  const std::string hill = "through = [[0, 0, 0], [12, 0, 9]]";
  const Points pitched = fitted(hill, "length = 3");
  EXPECT_EQ(pitched.size, 5);
  EXPECT_TRUE(is_near(axis_of(pitched, 0, kForward), {0.8, 0, 0.6}));
  const Points upright = fitted(hill, "length = 3\non_slopes = 'upright'");
  EXPECT_THAT(numbers_of(upright, Field::z), are_near({1.125, 3.375, 5.625, 7.875}));
  EXPECT_THAT(numbers_of(upright, "rise"), Each(DoubleNear(2.25, 1e-9)));
  EXPECT_THAT(numbers_of(upright, Field::qw), Each(1));
  EXPECT_THAT(numbers_of(fitted(hill, "length = 3\non_slopes = 'stepped'"), Field::z), are_near({0, 2.25, 4.5, 6.75}));
  EXPECT_THAT(numbers_of(fitted(hill, "length = 3\non_slopes = 'stepped'\nstep_height = 2"), Field::z),
              are_near({0, 2, 4, 6}));
}

TEST(FitAlong, FillsAroundAGateThatKeepsItsLength) {
  const std::string keys = R"(pattern = [{ repeat = "hut" }, "gate", { repeat = "hut" }]
modules = { gate = { asset = "hall", stretch = false } })";
  const Points points = fitted("through = [[0, 0], [37, 0]]", keys);
  EXPECT_EQ(modules_in(points), "hut hut gate hut hut");
  EXPECT_THAT(numbers_of(points, Field::x), are_near({3.25, 9.75, 18.5, 27.25, 33.75}));
  EXPECT_EQ(points.scale(2).x, 1);
  EXPECT_EQ(points.attributes.find("asset")->text(2), "hall");
  EXPECT_THAT(numbers_of(fitted("through = [[0, 0], [7, 0]]", keys), Field::sx), are_near({7 / 6.0}));
}

TEST(FitAlong, RepeatsSequencesAndChoosesByWeight) {
  EXPECT_EQ(modules_in(fitted("through = [[0, 0], [45, 0]]", "pattern = [{ repeat = 'hut', count = 2 }, 'hall']")),
            "hut hut hall hut hut hall");
  const Points points =
      fitted("through = [[0, 0], [1900, 0]]", "length = 1\npattern = { choose = { hut = 3, hall = 1 } }");
  ASSERT_EQ(points.size, 1900);
  const std::vector<double> assets = numbers_of(points, "asset");
  // Four standard deviations.
  EXPECT_NEAR(std::count(assets.begin(), assets.end(), text_code("hut")), 1425, 76);
}

TEST(FitAlong, PutsOnePostAtEachJoint) {
  const std::string keys = "pattern = 'hut'\npost = 'pine'\ncorner_post = 'oak'\n";
  const std::string bend = "through = [[0, 0], [12, 0], [12, 6]]";
  EXPECT_EQ(modules_in(fitted(bend, keys)), "oak hut pine hut oak hut oak");
  EXPECT_EQ(modules_in(fitted(bend + "\nclosed = true", keys)), "oak hut pine hut oak hut oak hut pine hut");
  EXPECT_EQ(modules_in(fitted("through = [[0, 0], [15, 0]]",
                              "pattern = [{ repeat = 'hut' }, 'gap', { repeat = 'hut' }]\n"
                              "modules = { gap = { length = 3, empty = true } }\npost = 'pine'")),
            "pine hut pine pine hut pine");
}

TEST(FitAlong, JustifiesPiecesThatDoNotStretch) {
  const auto places = [](const std::string& how) {
    return numbers_of(
        fitted("through = [[0, 0], [22, 0]]", "pattern = 'hut'\nstretch = false\njustify = '" + how + "'"), Field::x);
  };
  EXPECT_THAT(places("start"), are_near({3, 9, 15}));
  EXPECT_THAT(places("center"), are_near({5, 11, 17}));
  EXPECT_THAT(places("end"), are_near({7, 13, 19}));
  EXPECT_THAT(places("spread"), are_near({3, 11, 19}));
}

TEST(FitAlong, LinesAStreetWithHousesThatFaceItAndTouch) {
  for (const std::string side : {"left", "right"}) {
    for (const std::string stretch : {"true", "false"}) {
      const Points houses =
          fitted("through = [[0, 0], [100, 0]]\nwidth = 8",
                 fmt::format("pattern = {{ choose = ['hut', 'hall'] }}\nsetback = 2\nside = '{}'\nstretch = {}", side,
                             stretch));
      const double sign = side == "left" ? 1 : -1;
      double built = 0;
      for (std::size_t row = 0; row < houses.size; ++row) {
        EXPECT_NEAR(corner_of(houses, row, 0, 0).y, 6 * sign, 1e-9);
        EXPECT_TRUE(is_near(axis_of(houses, row, kLeft), kLeft * sign));
        EXPECT_TRUE(row == 0 || std::abs(overlap_of(houses, row - 1, row)) < 1e-6);
        EXPECT_TRUE(stretch == "true" || houses.scale(row).x == 1);
        built += houses.bounds(row).size().x * houses.scale(row).x;
      }
      EXPECT_NEAR(built, stretch == "true" ? 100 : 97, stretch == "true" ? 1e-6 : 3);
    }
  }
}

TEST(FitAlong, HousesNeverOverlapInsideABendOrABlock) {
  const std::string bend = "through = [[0, 0], [60, 10], [100, 50], [110, 110]]\nsmooth = true\nwidth = 6";
  const std::string block = "through = [[0, 0], [70, 0], [80, 55], [0, 50]]\nclosed = true";
  for (const std::string& curve : {bend, block}) {
    for (const std::string how : {"", "stretch = false", "stretch = false\nbetween = 'corners'"}) {
      const Points houses = fitted(curve, "pattern = { choose = ['hut', 'hall'] }\nside = 'both'\n" + how);
      ASSERT_GT(houses.size, 25);
      for (std::size_t a = 0; a < houses.size; ++a) {
        double nearest = -kInfinity;
        for (std::size_t b = 0; b < houses.size; ++b) {
          nearest = a != b ? std::max(nearest, overlap_of(houses, a, b)) : nearest;
        }
        EXPECT_LT(nearest, 1e-4) << how;
        EXPECT_GT(nearest, -0.5) << how;
      }
    }
  }
}

TEST(FitAlong, SaysWhatIsWrongWithAPattern) {
  const auto error = [](const std::string& keys) {
    return TestWorld(on_curve("through = [[0, 0], [9, 0]]", "fit_along", keys)).error();
  };
  EXPECT_THAT(error(""), HasSubstr(R"("length" is missing)"));
  EXPECT_THAT(error("pattern = ['hut',\n'hal']"),
              testing::AllOf(HasSubstr("world.toml:17:"), HasSubstr(R"(did you mean "hall"?)")));
  EXPECT_THAT(error("pattern = { repaet = 'hut' }"), HasSubstr(R"(did you mean "repeat"?)"));
  EXPECT_THAT(error("pattern = { repeat = { repeat = 'hut' } }"), HasSubstr(R"(give one of them a "count")"));
  EXPECT_THAT(error("pattern = { choose = { hut = 0 } }"), HasSubstr("nothing to choose"));
  EXPECT_THAT(error("pattern = 'a'\nmodules = { a = {} }"), HasSubstr("has no length"));
}

}  // namespace
}  // namespace croft::test
