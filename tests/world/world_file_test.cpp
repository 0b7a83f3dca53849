#include <gmock/gmock.h>

#include <cmath>

#include "support/gltf_maker.hpp"
#include "support/test_world.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string error_in_file(std::string_view bytes) {
  TestWorld world("");
  world.write("world.toml", bytes);
  return world.error();
}

auto told(int line, const std::string& remedy) {
  return AllOf(StartsWith("world.toml:" + std::to_string(line) + ": "), HasSubstr(remedy));
}

TEST(WorldFile, OnlyTheFormatAndTheBoundsAreNeeded) {
  TestWorld world("");
  world.write("world.toml", "format = 1\nworld.bounds = [-1, -2, 3, 4.5]");
  const WorldSettings& settings = world.world().settings();
  EXPECT_EQ(settings.bounds, (Region{-1, -2, 3, 4.5}));
  EXPECT_EQ(settings.spacing, 1);
  EXPECT_EQ(settings.cell_size, 256);
  EXPECT_EQ(world.error(), "no error");
}

TEST(WorldFile, IsTheSameHoweverAnEditorSavedIt) {
  const std::string latin =
      "format = 1\r\n[world]\r\nbounds = [0, 0, 9, 9]\r\n[assets]\r\n'F\xf6hre'.primitive = 'box'\r\n";
  const std::string utf8 = std::string(latin).replace(latin.find('\xf6'), 1, "ö");
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  for (const char letter : latin) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  for (const std::string& bytes : {utf8, "\xef\xbb\xbf" + utf8, latin, little, big}) {
    TestWorld world("");
    world.write("world.toml", bytes);
    ASSERT_EQ(world.error(), "no error");
    EXPECT_EQ(world.world().settings().assets.at(0).name, "Föhre");
  }
}

TEST(WorldFile, AFaultInItsHeadIsToldWithItsLine) {
  EXPECT_THAT(error_in_file(""), told(1, "make the first line format = 1"));
  EXPECT_THAT(error_in_file("format = '1'"), told(1, "with no quotes"));
  EXPECT_THAT(error_in_file("\nformat = 2"), told(2, "use a newer Croft"));
  EXPECT_THAT(error_in_file("format = 1\n[world]\nbonds = [0, 0, 1, 1]"), told(3, R"(did you mean "bounds"?)"));
  EXPECT_THAT(error_in_file("format = 1\n[world]\nbounds = [0, 9, 0, 9]"), told(3, "with west < east"));
  const std::string head = "format = 1\n[world]\nbounds = [0, 0, 9, 9]\n";
  EXPECT_THAT(error_in_file(head + "spacing = 0"), told(4, "from 0.001"));
  EXPECT_THAT(error_in_file(head + "seed = 1.5"), told(4, "a whole number"));
  EXPECT_THAT(error_in_file(head + "[node.a]"), told(4, R"(did you mean "nodes"?)"));
  EXPECT_THAT(error_in_file(head + "[[nodes]]"), told(4, "[nodes.NAME]"));
}

TEST(WorldFile, WhatIsNotTomlGetsARemedy) {
  std::string deep = "a";
  for (int part = 0; part < 150; ++part) {
    deep += ".a";
  }
  for (const auto& [line, remedy] :
       std::vector<std::pair<std::string, std::string>>{{"a = @ground", "in straight double quotes"},
                                                        {"a = “noise”", "in straight double quotes"},
                                                        {"```toml", "remove the lines of ```"},
                                                        {"a\u00a0= 1", "no-break space"},
                                                        {"\u00a0 a = 1", "no-break space"},
                                                        {"a =\u00a01", "no-break space"},
                                                        {"a = 1\rb = 2\r", "LF or CRLF"},
                                                        {"a = .5", "write a number like 0.5"},
                                                        {"a = 0,5", "write a number like 0.5"},
                                                        {R"(a = "C:\maps")", "write paths with /"},
                                                        {"a = { b = 1, }", "no comma at the end"},
                                                        {"format = 1", "rename or remove one of the two"},
                                                        {"a = 2020-01-02", "put it in quotes"},
                                                        {deep + " = 1", "flatten it"}}) {
    EXPECT_THAT(error_in_file("format = 1\n" + line + "\n"), told(2, remedy));
  }
}

TEST(WorldFile, AllProblemsAreToldAtOnceInOrder) {
  EXPECT_THAT(TestWorld(R"(rock = { primitive = "rok" }
[nodes]
a = { type = "noise", octaves = 0 }
b = { type = "slope", terrain = "@c" }
[params]
gap = { default = 9, max = 5 }
wide = { default = 3, min = 5, max = 1 }
lost = { min = 0 })")
                  .error(),
              testing::MatchesRegex(R"(world.toml:8: asset "rock".*did you mean "rock".
world.toml:10: node "a": "octaves" is 0.*
world.toml:11: node "b": there is no node "c".*
world.toml:13: parameter "gap": 9 is outside its limits.*
world.toml:14: parameter "wide": "min" is above "max"; swap them
world.toml:15: parameter "lost": "default" is missing; add it)"));
}

constexpr std::string_view kParameters = R"([params]
gap = { default = 2, min = 0, max = 10, doc = "A gap" }
name = "oak"
wet = false
wind = [1, 2, 3]
[nodes]
one = { type = "scatter", pattern = "grid", spacing = 100 }
it = { type = "set", points = "@one", values = { gap = "$gap", name = "$name", wet = "$wet", wind = "$wind" } })";

TEST(Parameters, TakeTheirDefaultOrWhatIsSet) {
  const auto values = [](std::vector<std::string> assignments) {
    TestWorld world(kParameters);
    world.options.parameters = std::move(assignments);
    const Points points = world.points("it");
    return std::tuple(numbers_of(points, "gap")[0], points.attributes.find("name")->text(0),
                      numbers_of(points, "wet")[0], numbers_of(points, "wind", 2)[0]);
  };
  EXPECT_EQ(values({}), std::tuple(2, "oak", 0, 3));
  EXPECT_EQ(values({"gap=.5", "name=12", "wet=true", "wind=4,5,6"}), std::tuple(0.5, "12", 1, 6));
  EXPECT_EQ(values({"gap=1", " gap = 10 ", R"(name="a=b ")", "wind=[4, 5, -6.5]"}), std::tuple(10, "a=b ", 0, -6.5));
  EXPECT_EQ(values({"name=@one + $gap", "wind=.1, .2, .5"}), std::tuple(2, "@one + $gap", 0, 0.5));
}

TEST(Parameters, ABadAssignmentIsQuotedWithARemedy) {
  for (const auto& [assignment, remedy] :
       std::vector<std::pair<std::string, std::string>>{{"gap", "write NAME=VALUE"},
                                                        {"gpa=1", R"(did you mean "gap"?)"},
                                                        {"gap=11", "give a number from 0 to 10"},
                                                        {"gap=nan", "not a finite number"},
                                                        {"gap=0,5", "give a value like 2"},
                                                        {"gap=", "give a value like 2"},
                                                        {"wet=yes", "give a value like false"}}) {
    TestWorld world(kParameters);
    world.options.parameters = {assignment};
    EXPECT_THAT(world.error(), AllOf(StartsWith("--set " + assignment + ": "), HasSubstr(remedy)));
  }
}

// Its model file is a level triangle from the origin to 1 m east and 2 m north.
Asset asset_from(const std::string& entry) {
  TestWorld world("it = " + entry);
  world.write("models/wing.glb", GltfMaker().glb());
  EXPECT_EQ(world.error(), "no error");
  return world.world().settings().assets.back();
}

void expect_bounds(const std::string& entry, Vec3 min, Vec3 max) {
  const Box box = asset_from(entry).bounds;
  EXPECT_LT(length(box.min - min) + length(box.max - max), 1e-6) << entry;
}

TEST(Assets, APrimitiveHasItsSizeAndStandsOnItsPivot) {
  for (const std::string name : {"box", "cone", "cylinder", "sphere", "pyramid", "wedge", "rock"}) {
    expect_bounds("{ primitive = '" + name + "', size = [2, 4, 6] }", {-1, -2, 0}, {1, 2, 6});
  }
  expect_bounds("{ primitive = 'box' }", {-0.5, -0.5, 0}, {0.5, 0.5, 1});
}

TEST(Assets, AModelIsScaledThenTurnedThenMoved) {
  expect_bounds("{ file = 'models/wing.glb' }", {0, 0, 0}, {1, 2, 0});
  expect_bounds(R"({ file = 'models\wing.glb', scale = 3 })", {0, 0, 0}, {3, 6, 0});
  const std::string upright = "{ file = 'models/wing.glb', scale = [-1, 3, 1], rotation = [90, 0, 0]";
  expect_bounds(upright + " }", {-1, 0, 0}, {0, 0, 6});
  expect_bounds(upright + ", pivot = 'bottom' }", {-0.5, 0, 0}, {0.5, 0, 6});
  expect_bounds(upright + ", pivot = 'center', offset = [0, 1, 0] }", {-0.5, 1, -3}, {0.5, 1, 3});
  expect_bounds(upright + ", pivot = [0, 0, 6] }", {-1, 0, -6}, {0, 0, 0});
}

TEST(Assets, PartsArePlacedAloneAndThenTogether) {
  const std::string entry =
      "{ scale = 2, parts = [{ primitive = 'box' }, { file = 'models/wing.glb', offset = [0, 0, 5] }] }";
  expect_bounds(entry, {-1, -1, 0}, {2, 4, 10});
  EXPECT_EQ(asset_from(entry).model.parts.size(), 2U);
}

TEST(Assets, AColourIsWrittenAsOnAScreenAndHeldLinear) {
  for (const std::string color : {"'#FF8800'", "'#f80'", "[1, 0.5333333, 0]"}) {
    EXPECT_THAT(asset_from("{ primitive = 'box', color = " + color + " }").model.parts.at(0).material.color,
                ElementsAre(DoubleNear(1, 1e-12), DoubleNear(std::pow((8 / 15.0 + 0.055) / 1.055, 2.4), 1e-6), 0, 1));
  }
}

TEST(Assets, AMistakeIsToldWithARemedy) {
  for (const auto& [entry, remedy] : std::vector<std::pair<std::string, std::string>>{
           {"'cut.glb'", "such as { file = ... }"},
           {"{}", "exactly one of"},
           {"{ file = 'cut.glb', primitive = 'box' }", "exactly one of"},
           {"{ file = 'lost.glb' }", "lost.glb: there is no such file"},
           {"{ file = 'cut.glb' }", "cut.glb: "},
           {"{ file = 'cut.glb', size = 2 }", R"(use "scale")"},
           {"{ parts = [] }", "must be a list such as"},
           {"{ primitive = 'box', colour = '#fff' }", R"(did you mean "color"?)"},
           {"{ primitive = 'box', color = 'green' }", R"(write "#rrggbb")"},
           {"{ primitive = 'box', color = [255, 0, 0] }", "from 0 to 1"},
           {"{ primitive = 'box', scale = [1, 0, 1] }", "leaves nothing"},
           {"{ primitive = 'box', pivot = 'top' }", R"(write "bottom", "center")"}}) {
    TestWorld world("it = " + entry);
    world.write("cut.glb", GltfMaker().glb().substr(0, 60));
    EXPECT_THAT(world.error(), told(8, remedy));
  }
}

}  // namespace
}  // namespace croft::test
