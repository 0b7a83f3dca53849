#include <numeric>
#include <set>

#include "croft/data/curve.hpp"
#include "croft/data/mesh.hpp"
#include "croft/engine/memory_cache.hpp"
#include "support/script_worlds.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSubsetOf;
using testing::UnorderedElementsAre;

TEST(EachPoint, KeepsDropsChangesAndSendsOnWithAttributes) {
  ScriptWorld world(R"(
node.output("young", "points") node.output("old", "points", { inherit = false })
node.attribute("label", "string") node.attribute("offset", "vector")
node.each_point(function(point)
  if point.kind == "oak" then return false end
  point.label = point.kind .. " " .. math.floor(point.age)
  point.offset = point.position * 2
  point.z = point.z + 1
  if point.age >= 40 then return outputs.old end
end))",
                    R"(points = "@crowd")",
                    R"(wanted = { type = "filter", points = "@crowd", where = "x < 50 and age < 40" }
                       others = { type = "filter", points = "@crowd", where = "x < 50 and age >= 40" })");
  const Points young = world.points("it");
  const Points wanted = world.points("wanted");
  ASSERT_EQ(ids_of(young), ids_of(wanted));
  for (std::size_t row = 0; row < young.size; ++row) {
    EXPECT_EQ(young.position(row), wanted.position(row) + (Vec3{0, 0, 1}));
    EXPECT_EQ(numbers_of(young, "offset", 1)[row], 2 * wanted.position(row).y);
    EXPECT_EQ(young.attributes.find("label")->text(row), "pine " + std::to_string(int(numbers_of(wanted, "age")[row])));
  }
  EXPECT_EQ(young.attributes.find("kind")->text(0), "pine");
  EXPECT_EQ(ids_of(world.points("it.old")), ids_of(world.points("others")));
  EXPECT_EQ(world.points("it.old").attributes.size(), 2U);
}

TEST(EachPoint, AddedPointsAreChildrenWhoseKeysDecideTheirIds) {
  constexpr std::string_view kScript = R"(
node.param("first", "int") node.spill { move = 4 }
node.each_point(function(point)
  for step = params.first, 3 do outputs.points:add { key = step, x = point.x + step } end
  return false
end, { emits = 3 }))";
  ScriptWorld all(kScript, "points = \"@few\"\nfirst = 1");
  ScriptWorld fewer(kScript, "points = \"@few\"\nfirst = 2");
  const Points points = all.points("it");
  EXPECT_THAT(numbers_of(points, Field::x), UnorderedElementsAre(11, 12, 13, 41, 42, 43, 91, 92, 93));
  EXPECT_THAT(ids_of(all.points("few")), testing::Contains(points.parents[0]));
  EXPECT_THAT(ids_of(fewer.points("it")), AllOf(testing::SizeIs(6), IsSubsetOf(ids_of(points))));
  EXPECT_THAT(ScriptWorld(kScript, "points = \"@few\"\nfirst = 0").fault(), HasSubstr("write { emits = 4 } or more"));
}

TEST(EachPoint, IsHeldToItsSpill) {
  const auto fault = [](const std::string& top, const std::string& body) {
    return ScriptWorld(top + " node.each_point(function(point)\n" + body + " end)").fault();
  };
  EXPECT_THAT(fault("", "point.x = point.x + 2.5"),
              HasSubstr("mine.lua:2: node \"it\": it moves a point in plan by 2.5"));
  EXPECT_THAT(fault("", "point.scale = 3"), HasSubstr("node.spill { scale = 3 }"));
  EXPECT_THAT(fault("", "point.bounds_max = vec(0, 0, 20)"), HasSubstr("node.spill { bounds = 21 }"));
  EXPECT_THAT(fault("node.param('gap', 'float', { default = 1 }) node.spill { move = 'gap' }", "point.y = point.y - 7"),
              HasSubstr("set gap = 7 or more"));
  EXPECT_EQ(fault("", "point.scale = 0.5 point.z = 900 point.yaw = 30"), "no error");
}

TEST(EachPoint, NeighboursAreThoseThatTheBuiltInCounts) {
  ScriptWorld world(R"(
node.input("points", "points", { reach = 9 }) node.attribute("neighbors", "int") node.attribute("gap", "float")
node.each_point(function(point)
  local near = inputs.points:near(point)
  local nearest, distance = inputs.points:nearest(point)
  assert(near[1] == nearest)
  point.neighbors, point.gap = #near, distance or 9
end))",
                    R"(points = "@crowd")", R"(counted = { type = "neighbors", points = "@crowd", radius = 9 }
      measured = { type = "distance", points = "@crowd", to = "@crowd", max_distance = 9, skip_self = true })");
  world.options.evaluation.tile = 13;
  EXPECT_EQ(numbers_of(world.points("it"), "neighbors"), numbers_of(world.points("counted"), "neighbors"));
  EXPECT_EQ(numbers_of(world.points("it"), "gap"), numbers_of(world.points("measured"), "distance"));
}

TEST(EachPoint, SamplesRastersAndCurves) {
  ScriptWorld world(R"(
node.input("points", "points") node.input("ground", "raster", { reach = 3 }) node.input("yard", "curves", { reach = 15 })
node.input("absent", "raster", { optional = true })
node.attribute("east", "float") node.attribute("inside", "bool") node.attribute("edge", "float")
node.each_point(function(point)
  assert(inputs.absent == nil)
  point.east = inputs.ground:at(point.x + 3, point.y)
  point.inside = inputs.yard:contains(point)
  local place, distance = inputs.yard:nearest(point.x, point.y)
  point.edge = place and distance + place.left_width or -1
end))",
                    "points = \"@few\"\nground = \"@ground\"\nyard = \"@yard\"");
  const Points points = world.points("it");
  EXPECT_THAT(numbers_of(points, "east"), UnorderedElementsAre(9, 34, 51.5));
  EXPECT_THAT(numbers_of(points, "edge"), UnorderedElementsAre(-1, 1, DoubleNear(1 + std::sqrt(200), 1e-9)));
  EXPECT_THAT(numbers_of(points, "inside"), Each(0));
}

TEST(EachPoint, LookingBeyondTheReachIsAnError) {
  const auto fault = [](const std::string& body) {
    return ScriptWorld(R"(node.input("points", "points", { reach = 5 })
node.input("ground", "raster") node.input("yard", "curves", { reach = 2 })
node.each_point(function(point) )" +
                           body + " end)",
                       "points = \"@crowd\"\nground = \"@ground\"\nyard = \"@yard\"")
        .fault();
  };
  EXPECT_EQ(
      fault("inputs.points:near(point, 8)"),
      R"(mine.lua:3: node "it": it looks 8 m away in "points", whose reach is 5 m; declare reach = 8 or more for it, on line 1)");
  EXPECT_THAT(fault("inputs.points:nearest(point.x + 3, point.y, 3)"), HasSubstr("it looks 6 m away"));
  EXPECT_THAT(fault("inputs.ground:at(point.x, point.y - 1)"), HasSubstr(R"(1 m away in "ground")"));
  EXPECT_THAT(fault("inputs.yard:contains(point.x + 3, point.y)"), HasSubstr(R"(3 m away in "yard")"));
  for (const char* body : {"local n = #inputs.points", "local p = inputs.points[1]", "inputs.yard:list()",
                           "local at = inputs.yard:nearest(point.x, point.y) if at then at.curve:at(0) end"}) {
    EXPECT_THAT(fault(body), HasSubstr("sees only what is within its reach")) << body;
  }
  EXPECT_EQ(fault("inputs.points:near(point.x + 3, point.y, 2) inputs.ground:at(point)"), "no error");
}

TEST(EachPoint, RandomNumbersFollowThePointTheNodeAndTheSeed) {
  constexpr std::string_view kScript = R"(
node.attribute("a", "float") node.attribute("b", "float") node.attribute("c", "float")
node.each_point(function(point) point.a, point.b, point.c = math.random(), point:random("b", 2, 4), node.random("c") end))";
  ScriptWorld world(kScript);
  ScriptWorld reseeded(kScript, "points = \"@crowd\"\nseed = 5");
  const Points points = world.points("it");
  const auto mean = [&](const char* name) {
    const std::vector<double> all = numbers_of(points, name);
    return std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size());
  };
  EXPECT_NEAR(mean("a"), 0.5, 0.06);
  EXPECT_NEAR(mean("b"), 3, 0.12);
  EXPECT_THAT(numbers_of(points, "c"), Each(numbers_of(points, "c")[0]));
  for (const char* name : {"a", "b", "c"}) {
    EXPECT_NE(numbers_of(reseeded.points("it"), name)[0], numbers_of(points, name)[0]);
  }
}

TEST(EachPoint, ReadsEachItemOfAnInputThatTakesMany) {
  ScriptWorld world(R"(
node.input("points", "points") node.input("masks", "raster", { many = true }) node.attribute("best", "string")
node.each_point(function(point)
  local most = -math.huge
  for _, mask in ipairs(inputs.masks) do
    if mask:at(point) > most then most, point.best = mask:at(point), mask.name .. tostring(mask:has_tag("wet")) end
  end
end))",
                    "points = \"@few\"\nmasks = [\"@east\", \"@marsh\"]", R"(east = { type = "formula", value = "x" }
      north = { type = "formula", value = "y + 1" }
      marsh = { type = "tag", inputs = "@north", add = "wet" })");
  const Points points = world.points("it");
  for (std::size_t row = 0; row < points.size; ++row) {
    EXPECT_EQ(points.attributes.find("best")->text(row), points.position(row).x == 90 ? "eastfalse" : "northtrue");
  }
}

TEST(EachPair, IsCalledForAllPairsOrThoseWithinReach) {
  const auto count = [](const std::string& options) {
    ScriptWorld world(R"(node.input("points", "points") node.input("others", "points", )" + options + R"()
      node.attribute("sum", "float") node.each_pair(function(point, other)
        point.z = point.z + other.z outputs.points:add { sum = point.z } end))",
                      "points = \"@few\"\nothers = \"@few\"");
    return numbers_of(world.points("it"), "sum");
  };
  EXPECT_THAT(count("{}"), UnorderedElementsAre(2, 3, 4, 3, 4, 5, 4, 5, 6));
  EXPECT_THAT(count("{ reach = 51 }"), UnorderedElementsAre(2, 3, 3, 4, 6));
}

TEST(EachSample, AgreesWithAFormula) {
  ScriptWorld world(R"(
node.input("ground", "raster", { reach = 2 }) node.output("rise", "raster") node.output("high", "raster")
node.each_sample(function(x, y) return inputs.ground:at(x + 2, y) + math.sin(y), inputs.ground:at(x, y) > 30 end))",
                    R"(ground = "@ground")", R"toml(same = { type = "formula", value = "@ground + 1 + sin(y)" })toml");
  const Raster rise = world.raster("it");
  const Raster same = world.raster("same");
  for (std::int64_t j = 0; j < 100; ++j) {
    ASSERT_TRUE(std::ranges::equal(rise.row(j), same.row(j))) << j;
  }
  EXPECT_EQ(world.raster("it.high").at(61, 0), 1);
  EXPECT_EQ(world.raster("it.high").at(60, 0), 0);
}

TEST(Iterate, RunsEachIterationOnceOnAnyThreads) {
  const auto made = [](int threads) {
    ScriptWorld world(R"(node.input("points", "points") node.iterate(function() return 300 * #inputs.points end,
      function(index) outputs.points:add { x = index / 10, y = math.random(0, 99) } end))",
                      R"(points = "@few")");
    world.options.evaluation.threads = threads;
    return world.points("it");
  };
  const std::vector<double> x = numbers_of(made(1), Field::x);
  EXPECT_EQ(std::set(x.begin(), x.end()).size(), 900U);
  EXPECT_EQ(*std::ranges::max_element(x), 90);
  EXPECT_EQ(ids_of(made(4)), ids_of(made(1)));
  EXPECT_EQ(numbers_of(made(4), Field::y), numbers_of(made(1), Field::y));
}

TEST(Whole, BuildsCurvesMeshesAndTables) {
  ScriptWorld world(R"(
node.input("yard", "curves") node.input("ground", "raster")
node.output("curves", "curves") node.output("meshes", "meshes") node.output("facts", "table")
node.attribute("metres", "float")
node.whole(function()
  local yard = inputs.yard[1]
  local a, b, c = table.unpack(yard:control_points())
  outputs.curves:keep(yard, { metres = yard.curve_length })
  outputs.curves:add { through = { a, yard:at(50).position }, width = 3 }
  outputs.meshes:add { vertices = { a, b, c, a + vec(0, 0, 6) }, color = "#f00",
                       faces = { { 1, 3, 2 }, { 1, 2, 4 }, { 2, 3, 4 }, { 3, 1, 4 } } }
  outputs.facts:add { metres = inputs.ground:at(c) }
end))",
                    "yard = \"@yard\"\nground = \"@ground\"");
  const auto curves = std::get<Curves>(world.data("it"));
  ASSERT_EQ(curves.size(), 2U);
  EXPECT_THAT(numbers_of(curves.rows, "metres"), ElementsAre(140, 0));
  EXPECT_EQ(curves[1].paths[0].vertices.back().position, (Vec3{60, 30, 0}));
  EXPECT_EQ(curves[1].paths[0].vertices[0].left_width, 1.5);
  const auto meshes = std::get<Meshes>(world.data("it.meshes"));
  EXPECT_TRUE(is_closed(meshes[0]));
  EXPECT_EQ(bounds_of(meshes[0]).size(), (Vec3{40, 30, 6}));
  EXPECT_EQ(meshes[0].materials[0].color[0], 1);
  EXPECT_EQ(std::get<Table>(world.data("it.facts")).attributes.find("metres")->parts[0][0], 42.5);
}

TEST(Whole, RefusesWhatWouldBeUnsound) {
  const auto fault = [](const std::string& body) {
    return ScriptWorld(R"(node.input("points", "points") node.input("ground", "raster") node.whole(function() )" +
                           body + " end)",
                       "points = \"@few\"\nground = \"@ground\"\narea = [0, 0, 50, 60]")
        .fault();
  };
  EXPECT_EQ(fault("assert(#inputs.points == 2)"), "no error");
  EXPECT_THAT(fault("inputs.ground:at(70, 0)"), HasSubstr("outside the node's area"));
  EXPECT_THAT(fault("inputs.points[1].z = 0"), HasSubstr("an input cannot be changed"));
  EXPECT_THAT(fault("for i = 1, 2 do outputs.points:keep(inputs.points[1]) end"), HasSubstr("two results have the id"));
  EXPECT_THAT(fault("for i = 1, 2 do outputs.points:add { key = 'a' } end"), HasSubstr(R"(key "a" is used twice)"));
  EXPECT_THAT(fault("outputs.points:add { x = 1e12 }"), HasSubstr("from the origin"));
}

TEST(ScriptCaches, FollowTheScriptsTextAndItsInputs) {
  const auto memory = std::make_shared<MemoryCache>();
  const auto heights = [&](const std::string& script, const std::string& source) {
    ScriptWorld world(script, "points = \"@raised\"",
                      R"(raised = { type = "set", points = "@few", values = { z = ")" + source + "\" } }");
    world.options.evaluation.memory = memory;
    return numbers_of(world.points("it"), Field::z);
  };
  for (const std::string form : {"node.each_point(function(p) p.z = p.z + ",
                                 "node.input('points', 'points') node.whole(function() local p = "
                                 "outputs.points:keep(inputs.points[1]) p.z = p.z + "}) {
    EXPECT_THAT(heights(form + "1 end)", "10"), Each(11));
    EXPECT_THAT(heights(form + "2 end)", "10"), Each(12));
    EXPECT_THAT(heights(form + "2 end)", "20"), Each(22));
  }
}

}  // namespace
}  // namespace croft::test
