#include <fmt/core.h>

#include "croft/graph/toml_settings.hpp"
#include "limits/small_world.hpp"

namespace croft::test::graph_limits {
namespace {

using testing::HasSubstr;

std::string refusal_of_formula(const std::string& value) {
  return SmallWorld("[nodes.it]\ntype = 'formula'\nvalue = '" + value + "'").refusal();
}

TEST(GraphLimits, KeysAndListsNestOnlySoDeep) {
  EXPECT_THAT(SmallWorld("a" + text_of_copies(300'000, ".a") + " = 1").refusal(),
              HasSubstr("world.toml:4: this is nested more than 100 deep; flatten it"));
  EXPECT_THAT(SmallWorld("a = " + std::string(150, '[') + std::string(150, ']')).refusal(),
              HasSubstr("world.toml:4: this is nested more than 100 deep; flatten it"));
}

TEST(GraphLimits, DotsInTextsCommentsAndNumbersAreNoNesting) {
  const std::string text = fmt::format("a = \"\\\"{0}\" # '{0}\nb = '''\n'{0}''''\n'{0}' = '{0}\\'\nc = [{1}]\n",
                                       std::string(200, '.'), text_of_copies(200, "[0.5, 0.5], "));
  EXPECT_EQ(parse_toml(text, "a.toml").items.size(), 4U);
}

TEST(GraphLimits, SettingsAndScriptsHaveASize) {
  EXPECT_THAT(SmallWorld(std::string(64 << 20, ' ')).refusal(),
              HasSubstr("world.toml:1: this TOML file is larger than 64 MiB"));
  EXPECT_THAT(SmallWorld("[nodes.it]\ntype = 'mine'").with("scripts/mine.lua", std::string(17 << 20, ' ')).refusal(),
              HasSubstr("the script is larger than 16 MiB"));
}

TEST(GraphLimits, ExpressionsAreBounded) {
  EXPECT_THAT(refusal_of_formula(std::string(100'000, '(')), HasSubstr("more than 200 levels"));
  EXPECT_THAT(refusal_of_formula("x" + text_of_copies(2000, " + x")), HasSubstr("more than 1000 operations in a row"));
  EXPECT_THAT(refusal_of_formula("min(x" + text_of_copies(30'000, ", random()") + ")"),
              HasSubstr("more than 20000 operands"));
}

TEST(GraphLimits, NodesAreCounted) {
  const std::string nodes = text_of_parts(100'001, [](int index) { return fmt::format("n{} = {{}}\n", index); });
  EXPECT_THAT(SmallWorld("[nodes]\n" + nodes).refusal(),
              HasSubstr("world.toml:100005: the graph has more than 100000 nodes"));
}

TEST(GraphLimits, LayersOfAGroupAreCounted) {
  const auto layer = [](int index) { return fmt::format("[[layers]]\nname = 'l{}'\ngroup = 'all'\n", index); };
  EXPECT_THAT(SmallWorld(text_of_parts(5000, layer)).refusal(),
              HasSubstr(R"(the group "all" has more than 1000 layers)"));
}

TEST(GraphLimits, ManyLooseWiresAreToldWithoutASearchForEach) {
  const auto node = [](int index) { return fmt::format("n{0} = {{ type = 'slope', terrain = '@gone{0}' }}\n", index); };
  EXPECT_THAT(SmallWorld("[nodes]\n" + text_of_parts(10'000, node)).refusal(),
              HasSubstr(R"(there is no node "gone0")"));
}

TEST(GraphLimits, SubgraphsNestOnlySoDeepInWhateverOrderTheyAreMet) {
  SmallWorld world(text_of_parts(40, [](int index) { return fmt::format("[nodes.n{0}]\ntype = 'g{0}'\n", index); }));
  for (int index = 0; index < 40; ++index) {
    world.with(fmt::format("graphs/g{}.toml", index),
               fmt::format("format = 1\n[outputs]\nout = '@it'\n[nodes.it]\n{}\n",
                           index == 0 ? "type = 'formula'\nvalue = 1" : fmt::format("type = 'g{}'", index - 1)));
  }
  EXPECT_THAT(world.refusal(), HasSubstr("subgraphs are nested more than 32 deep"));
}

TEST(GraphLimits, ALuaTableThatHoldsAnotherManyTimesIsNoSetting) {
  const std::string script = R"(local function of(one) local all = {} for i = 1, 250 do all[i] = one end return all end
                                node.param("size", "float", { default = of(of(of(1))) }))";
  EXPECT_THAT(SmallWorld("[nodes.it]\ntype = 'mine'").with("scripts/mine.lua", script).refusal(),
              HasSubstr("short lists"));
}

TEST(GraphLimits, AWorldInAFolderCalledPresetsIsNoPreset) {
  const SmallWorld world("[params]\nlength = -5\n[nodes.it]\ntype = 'noise'\nwavelength = '$length'", "presets/mine");
  EXPECT_THAT(world.refusal(), HasSubstr("world.toml:8: "));
}

}  // namespace
}  // namespace croft::test::graph_limits
