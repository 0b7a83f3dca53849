#include <gmock/gmock.h>

#include <numbers>

#include "support/plan_shapes.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;

const std::string kAreaScene = R"([nodes]
plot = { type = "curve", through = [[10, 10], [90, 10], [90, 70], [10, 70]], closed = true, holes = [[[40, 30], [60, 30], [60, 50], [40, 50]]], attributes = { crop = "rye" } }
fence = { type = "curve", through = [[0, 40, 0], [20, 40, 2], [80, 40, 8], [100, 40, 10]] }
lane = { type = "curve", through = [[30, 0], [30, 100]], width = 4 }
)";

Curves curves_from(TestWorld& world, std::string_view node) {
  auto curves = std::get<Curves>(world.data(node));
  EXPECT_EQ(find_defect(curves.rows), std::nullopt);
  for (std::size_t curve = 0; curve < curves.size(); ++curve) {
    EXPECT_EQ(find_defect(curves[curve]), std::nullopt);
  }
  return curves;
}

// Expects the fence's pieces to start and end at those values of x.
void expect_fence_pieces(const std::string& settings, const std::vector<double>& ends, const std::string& more = "",
                         double tolerance = 1e-9) {
  TestWorld world(kAreaScene + R"(cut = { type = "cut_curve", curves = "@fence", )" + settings + " }\n" + more);
  const Curves pieces = curves_from(world, "cut");
  std::vector<double> found;
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    for (const PathVertex& end : {pieces[piece].paths[0].vertices.front(), pieces[piece].paths[0].vertices.back()}) {
      found.push_back(end.position.x);
      EXPECT_NEAR(end.position.z, end.position.x / 10, 1e-9);
    }
  }
  EXPECT_THAT(found, Pointwise(DoubleNear(tolerance), ends)) << settings;
}

TEST(ScatterInArea, KeepsJustThePointsThatAreInside) {
  for (const std::string pattern : {"random", "grid", "poisson"}) {
    const std::string node = R"(seeds = { type = "scatter", density = 0.05, pattern = ")" + pattern + '"';
    TestWorld open(kAreaScene + node + " }");
    TestWorld bounded(kAreaScene + node + R"(, area = "@plot" })");
    const Curves plot = curves_from(open, "plot");
    const Points all = open.points("seeds");
    const Points expected =
        all.subset(rows_where(all.size, [&](std::size_t row) { return in_any_area(plot, all.position(row).plan()); }));
    const Points points = bounded.points("seeds");
    ASSERT_GT(points.size, 150);
    ASSERT_EQ(ids_of(points), ids_of(expected));
    const std::vector<double> distances = numbers_of(points, "edge_distance");
    for (std::size_t row = 0; row < points.size; ++row) {
      ASSERT_EQ(points.position(row), expected.position(row));
      ASSERT_NEAR(distances[row], distance_to_lines(plot, points.position(row)), 1e-10);
      ASSERT_EQ(points.attributes.find("crop")->text(row), "rye");
    }
  }
}

TEST(ScatterInArea, WarnsOfAnOpenCurve) {
  TestWorld world(kAreaScene + R"(seeds = { type = "scatter", area = "@lane" })");
  EXPECT_EQ(world.points("seeds").size, 0);
  EXPECT_THAT(world.warnings(), HasSubstr("an open curve bounds no area"));
}

TEST(AreaNodes, ALaneDividesAPlotAndBothPartsKeepItsAttributes) {
  TestWorld world(kAreaScene + R"(verge = { type = "outline", curves = "@lane", margin = 1 }
fields = { type = "area_boolean", curves = "@plot", operation = "difference", with = "@verge" }
all = { type = "area_boolean", curves = "@fields", with = "@plot" })");
  const Curves fields = curves_from(world, "fields");
  ASSERT_EQ(fields.size(), 2);
  EXPECT_NEAR(signed_area(fields), 74 * 60 - 400, 1e-9);
  EXPECT_EQ(fields.rows.attributes.find("crop")->text(1), "rye");
  EXPECT_NEAR(signed_area(curves_from(world, "all")), 80 * 60 - 400, 1e-9);
}

TEST(CutCurve, CutsAtTheExactPlaces) {
  expect_fence_pieces(R"(by = "@lane", margin = 0.5)", {0, 27.5, 32.5, 100});
  expect_fence_pieces(R"(by = "@lane", shape = "line")", {0, 30, 30, 100});
  expect_fence_pieces(R"(by = ["@lane", "@fence"])", {0, 28, 32, 100});
  expect_fence_pieces(R"(by = "@plot")", {0, 10, 40, 60, 90, 100});
  expect_fence_pieces(R"(by = "@plot", margin = -2)", {0, 12, 38, 62, 88, 100});
  expect_fence_pieces(R"(by = "@plot", min_length = 11)", {40, 60});
  expect_fence_pieces(R"(rectangle = [20, 43, 50, 60], margin = 5)", {0, 16, 54, 100});
  expect_fence_pieces(R"(rectangle = [20, 40, 50, 60])", {0, 100});
  expect_fence_pieces(R"(where = "z > 3.33 and x < 77.7")", {0, 33.3, 77.7, 100}, "", 1e-6);
  expect_fence_pieces(R"(by = "@mask")", {0, 62.5}, R"(mask = { type = "formula", value = "x / 125" })", 1e-4);
}

TEST(CutCurve, CutsByTheTurnedBoundsOfPoints) {
  const double reach = 2 * std::numbers::sqrt2;
  expect_fence_pieces(R"(by = "@huts")", {0, 40 - reach, 40 + reach, 100},
                      R"(spots = { type = "scatter", pattern = "grid", spacing = 80 }
huts = { type = "transform", points = "@spots", yaw = 45, scale = 4 })");
}

TEST(CutCurve, SpansThatAreNotCutKeepTheirControlPoints) {
  TestWorld world(kAreaScene + R"(cut = { type = "cut_curve", curves = "@fence", by = "@lane" })");
  const Curves fence = curves_from(world, "fence");
  const Curves pieces = curves_from(world, "cut");
  const std::vector<PathVertex>& whole = fence[0].paths[0].vertices;
  ASSERT_EQ(pieces.size(), 2);
  EXPECT_EQ(pieces.rows.ids[0], fence.rows.ids[0]);
  EXPECT_EQ(pieces[0].paths[0].vertices[1].control, whole[1].control);
  EXPECT_EQ(pieces[1].paths[0].vertices[1].control, whole[2].control);
  EXPECT_EQ(pieces[1].paths[0].vertices[2].control, whole[3].control);
  EXPECT_EQ(curves_from(world, "cut.inside").size(), 1);
}

TEST(CutCurve, ALoopWithOneGapIsOnePieceAndAnUncutOneKeepsItsHole) {
  TestWorld world(kAreaScene + R"(gate = { type = "cut_curve", curves = "@plot", rectangle = [48, 0, 52, 20] }
none = { type = "cut_curve", curves = "@plot", rectangle = [0, 0, 5, 5] })");
  const Curves pieces = curves_from(world, "gate");
  ASSERT_EQ(pieces.size(), 2);
  const Path& wall = pieces[0].paths[0];
  EXPECT_EQ(wall.vertices.size(), 6);
  EXPECT_NEAR(wall.vertices.front().position.x, 52, 1e-9);
  EXPECT_NEAR(wall.vertices.back().position.x, 48, 1e-9);
  EXPECT_TRUE(pieces[1].closed());
  EXPECT_EQ(content_hash(curves_from(world, "none")[0]), content_hash(curves_from(world, "plot")[0]));
}

}  // namespace
}  // namespace croft::test
