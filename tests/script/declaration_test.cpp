#include "croft/script/script_type.hpp"
#include "croft/script/starters.hpp"
#include "nodes/laws.hpp"
#include "support/project_paths.hpp"
#include "support/script_worlds.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

TEST(ScriptParameters, ArriveWithTheirTypesAndDefaults) {
  const std::string script = R"(
node.param("count", "int", { default = 3 }) node.param("gap", "float", { default = 2, max = 10 })
node.param("on", "bool", { default = true }) node.param("size", "vector", { default = { 1, 2, 3 } })
node.param("span", "range", { default = { 4, 5 } }) node.param("word", "string", { default = "é" })
node.param("roof", "choice", { choices = { "flat", "steep" } }) node.param("tree", "asset", { default = "oak" })
node.param("by", "attribute", { default = "age", of = "points", holds = "float" })
node.param("to", "attribute", { default = "all", creates = "string" }) node.param("more", "float", { optional = true })
node.each_point(function(point)
  local p = params
  point[p.to] = table.concat({ p.count, p.gap, tostring(p.on), tostring(p.size), p.span.high, p.word, p.roof, p.tree,
                               math.type(point[p.by]), tostring(p.more) }, " ")
end))";
  const auto given = [&](const std::string& settings) {
    return ScriptWorld(script, "points = \"@crowd\"\n" + settings);
  };
  EXPECT_EQ(given("").points("it").attributes.find("all")->text(0),
            "3 2.0 true vec(1, 2, 3) 5.0 é flat oak integer nil");
  EXPECT_EQ(
      given("count = \"2 * 4\"\nsize = 7\nspan = 1\nroof = \"steep\"\nby = \"z\"\nto = \"x y\"\nmore = 1\non = false")
          .points("it")
          .attributes.find("x y")
          ->text(0),
      "8 2.0 false vec(7, 7, 7) 1.0 é steep oak float 1.0");
  EXPECT_THAT(given("gap = 11").fault(), HasSubstr("world.toml:18: node \"it\": \"gap\" is 11"));
  EXPECT_THAT(given("gapp = 1").fault(), HasSubstr(R"(did you mean "gap")"));
  EXPECT_THAT(given("tree = \"oka\"").fault(), HasSubstr(R"(there is no asset "oka")"));
  EXPECT_THAT(given("by = \"agee\"").fault(), HasSubstr(R"(has no attribute "agee"; did you mean "age")"));
  EXPECT_THAT(given("by = \"kind\"").fault(), HasSubstr(R"("kind" is a string; "by" must name a float)"));
  EXPECT_THAT(given("to = \"density\"").fault(), HasSubstr("cannot be the name of an attribute"));
}

TEST(ScriptDeclarations, MistakesAreToldAtTheirLine) {
  for (const auto& [line, words] : std::initializer_list<std::pair<std::string, std::string>>{
           {"node.input('a', 'point')", R"(did you mean "points")"},
           {"node.input('a', 'points', { raech = 1 })", R"(did you mean "reach")"},
           {"node.input('a', 'raster')", "declare it as points"},
           {"node.input('a', 'points', { reach = 'radius' })", "names no parameter"},
           {"node.input('points', 'points', { reach = -1 })", "it must be from 0"},
           {"node.param('seed', 'int')", R"(called "seed" already)"},
           {"node.param('a', 'float', { default = 'x' })", "it must be a number"},
           {"node.param('a', 'int', { default = 5, max = 3 })", "give a number from"},
           {"node.param('a', 'attribute')", "which input has the attribute"},
           {"node.param('a', 'choice')", R"("choices" is missing)"},
           {"node.parm('a', 'float')", R"(did you mean "param")"},
           {"node.output('a', 'curves')", "cannot give curves"},
           {"node.attribute('x', 'float')", "cannot be the name"},
           {"node.whole(print)", "has a function already, on line 1"}}) {
    EXPECT_THAT(ScriptWorld("node.each_point(function() end)\n" + line).fault(),
                testing::AllOf(testing::StartsWith("mine.lua:2: node \"it\": "), HasSubstr(words)))
        << line;
  }
  EXPECT_THAT(ScriptWorld("").fault(), HasSubstr("gives its node no function"));
}

TEST(ScriptTypes, ServeInSubgraphsHideStandardNodesAndHarmNothingUnused) {
  TestWorld world(R"([nodes]
few = { type = "points", at = [[10, 10, 1]] }
used = { type = "outer", points = "@few" }
wood = { type = "forest", ground = 0 })");
  world.write("scripts/prune.lua", "node.each_point(function(point) point.z = 7 end)");
  world.write("scripts/broken.lua", "this is no Lua");
  world.write("graphs/outer.toml", R"(format = 1
inputs = { points = "points" }
nodes = { inner = { type = "prune", points = "@points" } }
outputs = { points = "@inner" })");
  EXPECT_THAT(numbers_of(world.points("used"), Field::z), testing::ElementsAre(7));
  EXPECT_GT(world.build().instances, 0U);
}

struct ScriptCase {
  const char *file, *example;

  friend std::ostream& operator<<(std::ostream& stream, const ScriptCase& one) { return stream << one.file; }
};

class ScriptLaws : public testing::TestWithParam<ScriptCase> {};

TEST_P(ScriptLaws, Hold) {
  const auto declared = read_script_type({}, source_folder() / GetParam().file);
  NodeType type = *declared;
  type.example = GetParam().example;
  EXPECT_THAT(broken_laws(type), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(
    Shipped, ScriptLaws,
    testing::Values(ScriptCase{"lua/each_point.lua", "points = \"@crowd\"\nline = 14"},
                    ScriptCase{"lua/each_pair.lua", "points = \"@crowd\"\nothers = \"@crowd\"\nradius = 2"},
                    ScriptCase{"lua/each_sample.lua", "ground = \"@ground\"\nstep = 3"},
                    ScriptCase{"lua/iterate.lua", R"(center = ["$east", "$north", 0])"},
                    ScriptCase{"lua/whole.lua", R"(points = "@crowd")"},
                    ScriptCase{"lua/prefab.lua", R"(asset = "oak")"},
                    ScriptCase{"examples/scripts/scripts/pass_through.lua", R"(points = "@crowd")"},
                    ScriptCase{"examples/scripts/scripts/pick_some.lua", R"(points = "@crowd")"},
                    ScriptCase{"examples/scripts/scripts/sit_bounds.lua", R"(points = "@crowd")"},
                    ScriptCase{"examples/scripts/scripts/midpoints.lua", "points = \"@crowd\"\norder = \"x\""},
                    ScriptCase{"examples/scripts/scripts/distance_penalty.lua",
                               "points = \"@crowd\"\nto = \"@landmarks\"\nradius = 9"},
                    ScriptCase{"tests/script/roadside.lua",
                               "points = \"@crowd\"\nroad = \"@road\"\nground = \"@ground\""}),
    [](const auto& one) { return std::filesystem::path(one.param.file).stem().string(); });

TEST(ScriptAnnotations, NameEveryFunctionThatCroftAdds) {
  std::istringstream names(lua_value(R"((function() local all = { "math.clamp math.lerp math.round math.smoothstep" }
      for name in pairs(node) do all[#all + 1] = "node." .. name end
      for name in pairs(rotation) do all[#all + 1] = "rotation." .. name end
      return table.concat(all, " ") end)())"));
  const std::vector<std::string> all(std::istream_iterator<std::string>(names), {});
  EXPECT_GT(all.size(), 20U);
  for (const std::string& name : all) {
    EXPECT_THAT(script_annotations(), HasSubstr("function " + name + "("));
  }
}

}  // namespace
}  // namespace croft::test
