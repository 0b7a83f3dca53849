#include <gmock/gmock.h>

#include <cmath>

#include "croft/algorithms/points/exact_sum.hpp"
#include "croft/core/hash.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kSpecies = R"toml([nodes]
species = { type = "table", rows = [
  { kind = "pine", height = 12, share = 3 },
  { kind = "oak", height = 9, share = 1 },
  { kind = "elm", height = 20, share = 0 },
] }
crowd = { type = "scatter", density = 0.2 }
named = { type = "set", points = "@crowd", values = { kind = "if(x < 30, 'oak', if(x < 60, 'pine', 'yew'))" } }
)toml";

std::string error_from(const std::string& node) {
  return TestWorld(kSpecies + "it = " + node + "\nout = { type = 'spawn', points = '@it', assets = 'oak' }").error();
}

double cell_of(TestWorld& world, const std::string& column, std::size_t part = 0) {
  return std::get<Table>(world.data("it")).attributes.find(column)->parts[part][0];
}

TEST(LookupNode, PointsTakeTheRowWithTheirKey) {
  for (const std::string value : {"", ", value = 'kind'"}) {
    const std::string settings = "type = 'lookup', points = '@named', table = '@species', key = 'kind'" + value;
    TestWorld world(std::string(kSpecies).append("it = { ").append(settings).append(" }"));
    const Points matched = world.points("it");
    const std::vector<double> heights = numbers_of(matched, "height");
    for (std::size_t row = 0; row < matched.size; ++row) {
      ASSERT_EQ(heights[row], matched[Field::x][row] < 30 ? 9 : 12);
    }
    EXPECT_EQ(ids_of(matched), ids_of(world.points("crowd", {0, 0, 60, 100})));
    EXPECT_EQ(ids_of(world.points("it.rest")), ids_of(world.points("crowd", {60, 0, 100, 100})));
  }
}

TEST(LookupNode, RowsAreDrawnByWeight) {
  const std::vector<double> heights = numbers_of(
      TestWorld(kSpecies + "it = { type = 'lookup', points = '@crowd', table = '@species', weight = 'share' }")
          .points("it"),
      "height");
  EXPECT_NEAR(static_cast<double>(std::ranges::count(heights, 12)) / heights.size(), 0.75, 0.04);
  EXPECT_EQ(std::ranges::count(heights, 20), 0);
}

TEST(LookupNode, AMistakeIsToldWithARemedy) {
  const std::string start = "{ type = 'lookup', points = '@named', table = '@species', ";
  EXPECT_THAT(error_from(start + "key = 'knd' }"), HasSubstr(R"(did you mean "kind"?)"));
  EXPECT_THAT(error_from(start + "key = 'kind', value = 'x' }"), HasSubstr("match numbers, or strings"));
  EXPECT_THAT(error_from(start + "weight = 'kind' }"), HasSubstr("no float attribute"));
}

std::vector<double> ramp_samples(const std::string& settings) {
  const Raster raster = TestWorld(
                            "[nodes]\neast = { type = 'formula', value = 'x' }\nit = { type = 'remap', "
                            "input = '@east', ramp = [[1, 0], [5, 16], [6, 16], [6, 3]]" +
                            settings + " }")
                            .raster("it", {0, 0, 8, 1});
  return {raster.row(0).begin(), raster.row(0).end()};
}

TEST(RemapNode, ARampIsLinearSmoothOrStepped) {
  EXPECT_THAT(ramp_samples(""), ElementsAre(0, 0, 4, 8, 12, 16, 3, 3));
  EXPECT_THAT(ramp_samples(", interpolation = 'smooth'"), ElementsAre(0, 0, 2.5, 8, 13.5, 16, 3, 3));
  EXPECT_THAT(ramp_samples(", interpolation = 'step'"), ElementsAre(0, 0, 0, 0, 0, 16, 3, 3));
  EXPECT_THAT(ramp_samples(", value = '7 - @east'"), ElementsAre(3, 3, 16, 12, 8, 4, 0, 0));
}

TEST(RemapNode, ItWritesBuiltInColumnsAndAttributes) {
  TestWorld world(kSpecies + R"(
faded = { type = "remap", input = "@crowd", value = "x", ramp = [[0, 0], [100, 2]] }
grown = { type = "remap", input = "@faded", ramp = [[0, 10], [1, 30]], into = "scale" }
it = { type = "remap", input = "@grown", value = "y", ramp = [[0, [0, 1, 5]], [100, [1, 0, 5]]], into = "tint" })");
  const Points points = world.points("it");
  const std::vector<double> greens = numbers_of(points, "tint", 1);
  ASSERT_GT(points.size, 0U);
  for (std::size_t row = 0; row < points.size; ++row) {
    const double density = std::min(points[Field::x][row] / 50, 1.0);
    ASSERT_NEAR(points[Field::density][row], density, 1e-12);
    ASSERT_NEAR(points[Field::sz][row], 10 + 20 * density, 1e-12);
    ASSERT_NEAR(greens[row], 1 - points[Field::y][row] / 100, 1e-12);
  }
  EXPECT_EQ(world.world().plan().layout(world.world().wire("it").items[0].slot).spill.scale, 30);
  EXPECT_THAT(error_from("{ type = 'remap', input = '@crowd', ramp = [[0, 1]], into = 'x' }"), HasSubstr("`set`"));
}

double exact_sum_of(std::initializer_list<double> numbers) {
  ExactSum sum;
  std::ranges::for_each(numbers, [&](double number) { sum.add(number); });
  return sum.value();
}

TEST(ExactSum, NothingIsLostBeforeTheOneRounding) {
  EXPECT_EQ(exact_sum_of({1e308, 1e308, 5e-324, -1e308, -1e308}), 5e-324);
  EXPECT_EQ(exact_sum_of({0x1p53, 1}), 0x1p53);
  EXPECT_EQ(exact_sum_of({-0x1p53, -1, -1e-300}), -0x1p53 - 2);
  EXPECT_EQ(exact_sum_of({1e308, 1e308}), kInfinity);
  EXPECT_FALSE(std::signbit(exact_sum_of({-1, 1})));
  for (std::uint64_t trial = 0; trial < 500; ++trial) {
    const double a = std::ldexp(Random{1}.fraction(trial) - 0.5, static_cast<int>(trial % 70));
    const double b = std::ldexp(Random{1 << 20}.fraction(trial) - 0.5, 35);
    ASSERT_EQ(exact_sum_of({a, b}), a + b);
  }
}

TEST(ReduceNode, OfPointsInAnAreaWhateverTheTiles) {
  const std::string text = kSpecies + "east = { type = 'formula', value = 'x' }\nit = { type = 'reduce', " +
                           "input = '@crowd', value = 'position', where = '@east > 20', area = [0, 0, 50, 70] }";
  TestWorld world(text), tiled(text);
  tiled.options.evaluation.tile = 9;
  const std::vector<double> ys = numbers_of(world.points("crowd", {20, 0, 50, 70}), Field::y);
  long double sum = 0;
  std::ranges::for_each(ys, [&](double y) { sum += y; });
  EXPECT_EQ(cell_of(world, "count"), ys.size());
  EXPECT_EQ(cell_of(world, "min", 1), std::ranges::min(ys));
  EXPECT_EQ(cell_of(world, "max", 1), std::ranges::max(ys));
  EXPECT_DOUBLE_EQ(cell_of(world, "mean", 1), static_cast<double>(sum / ys.size()));
  EXPECT_EQ(cell_of(world, "sum", 1), cell_of(tiled, "sum", 1));
}

TEST(ReduceNode, OfARasterATableAndNothing) {
  const auto cell = [](const std::string& settings, const std::string& column) {
    TestWorld world(kSpecies + "east = { type = 'formula', value = 'x' }\nit = { type = 'reduce', " + settings + " }");
    return cell_of(world, column);
  };
  EXPECT_EQ(cell("input = '@east'", "mean"), 49.5);
  EXPECT_EQ(cell("input = '@east', value = '@east * y', area = [0, 0, 4, 3]", "sum"), 18);
  EXPECT_EQ(cell("input = '@species', value = 'height', where = 'share > 0'", "mean"), 10.5);
  EXPECT_EQ(cell("input = '@species', value = 'height', where = 0", "min"), 0);
}

TEST(ReduceNode, ItDrivesAParameter) {
  TestWorld world(kSpecies + "sizes = { type = 'reduce', input = '@species', value = 'height' }\n" +
                  "it = { type = 'pick', points = '@crowd', count = '@sizes.max + @sizes.count' }");
  EXPECT_EQ(world.points("it").size, 23U);
}

}  // namespace
}  // namespace croft::test
