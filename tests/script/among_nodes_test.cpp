#include "croft/world/explain.hpp"
#include "support/script_worlds.hpp"

namespace croft::test {
namespace {

using testing::Each;
using testing::HasSubstr;

constexpr std::string_view kSpawned = R"(
[assets.a]
primitive = "cone"
)";

void expect_all_explained(TestWorld& world, const char* spawn, std::size_t count) {
  const Points made = world.points(spawn);
  ASSERT_EQ(made.size, count);
  for (std::size_t row = 0; row < made.size; ++row) {
    EXPECT_EQ(explain_instance(world.world(), made.ids[row], std::nullopt).instances.at(0).first, made.ids[row]);
  }
}

TEST(ScriptAmongNodes, ThePointsThatItAddsAreExplained) {
  ScriptWorld world(
      "node.spill { move = 3 } node.each_point(function(p) outputs.points:add { x = p.x + 3 } "
      "return p.x < 50 end, { emits = 1 })",
      "points = \"@few\"" + std::string(kSpawned), R"(made = { type = "spawn", points = "@it", assets = { a = 1 } })");
  expect_all_explained(world, "made", 5);
}

TEST(ScriptAmongNodes, EveryPartOfAPrefabIsExplained) {
  TestWorld world(R"([nodes]
few = { type = "points", at = [[10, 10, 1], [40, 50, 2]] }
made = { type = "spawn", points = "@few", prefab = "pair" })" +
                  std::string(kSpawned));
  world.write("scripts/pair.lua", R"(node.prefab(function()
  outputs.parts:add { key = 1, asset = "a" } outputs.parts:add { key = 2, asset = "a", x = 8 } end))");
  expect_all_explained(world, "made", 4);
}

TEST(ScriptAmongNodes, APrefabWithTwoOutputsOfPartsIsRefused) {
  TestWorld world(R"([nodes]
few = { type = "points", at = [[10, 10, 1]] }
made = { type = "spawn", points = "@few", prefab = "pair" })" +
                  std::string(kSpawned));
  world.write("scripts/pair.lua",
              R"(node.output("parts", "points") node.output("lights", "points") node.prefab(function()
  outputs.parts:add { asset = "a" } outputs.lights:add { asset = "a" } end))");
  EXPECT_THAT([&] { world.points("made"); }, testing::ThrowsMessage<Error>(HasSubstr("give all its parts on one")));
}

TEST(ScriptAmongNodes, ASearchSkipsThePointItselfButNotAMovedCopy) {
  constexpr std::string_view kScript = R"(node.input("points", "points") node.input("to", "points", { reach = 5 })
node.each_point(function(p) local _, far = inputs.to:nearest(p) p.z = (far or 0) + 10 * #inputs.to:near(p) end))";
  constexpr std::string_view kMoved = R"(moved = { type = "transform", points = "@few", offset = [2, 0, 0] })";
  EXPECT_THAT(numbers_of(ScriptWorld(kScript, "points = \"@few\"\nto = \"@moved\"", kMoved).points("it"), Field::z),
              Each(12));
  EXPECT_THAT(numbers_of(ScriptWorld(kScript, "points = \"@few\"\nto = \"@few\"").points("it"), Field::z), Each(0));
}

}  // namespace
}  // namespace croft::test
