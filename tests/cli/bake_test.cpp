#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "croft/formats/csv_assembly.hpp"
#include "support/world_folder.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

std::string world_digest(const WorldFolder& world, std::vector<std::string> more = {}) {
  more.insert(more.begin(), {"build", ".", "--format", "none", "--json"});
  return nlohmann::json::parse(world.output_of(more))["digest"];
}

std::string rows_of_node(const WorldFolder& world, const std::string& node, const std::string& region = "0,0,256,256") {
  return world.output_of({"inspect", ".", "--node", node, "--csv", "--region=" + region});
}

TEST(Bake, ChangesNothingUntilTheRulesDoAndThenHoldsItsRegion) {
  const WorldFolder world;
  const std::string whole = world_digest(world);
  const std::string inside = world_digest(world, {"--region=64,64,128,128"});
  const std::string outside = world_digest(world, {"--region=128,0,256,256"});
  EXPECT_THAT(world.output_of({"bake", ".", "--region=50,50,128,128"}), HasSubstr("Baked 1 mesh of huts"));
  EXPECT_EQ(world_digest(world), whole);
  EXPECT_EQ(world_digest(world, {"--cell-size", "50"}), whole);

  world.replace("amount = 0.02", "amount = 0.05");
  world.replace("12], size = 6", "12], size = 9");
  EXPECT_EQ(world_digest(world, {"--region=64,64,128,128"}), inside);
  EXPECT_NE(world_digest(world, {"--region=128,0,256,256"}), outside);
  EXPECT_EQ(world_digest(world), world_digest(world, {"--no-cache"}));

  std::filesystem::remove_all(world / "baked");
  EXPECT_NE(world_digest(world, {"--region=64,64,128,128"}), inside);
}

TEST(Bake, AnInstanceThatTheRulesMoveOutIsNotThereTwice) {
  const WorldFolder world;
  world.output_of({"bake", ".", "--node", "trees", "--region=64,64,128,128"});
  world.replace("offset = [0, 0, -0.3]", "offset = [30, 0, -0.3]");
  std::istringstream rows(rows_of_node(world, "trees"));
  std::set<std::string> ids;
  for (std::string row; std::getline(rows, row);) {
    EXPECT_TRUE(ids.insert(row.substr(0, 16)).second) << row;
  }
  EXPECT_GT(ids.size(), 1000U);
}

TEST(Bake, ItsSheetCanBeEditedAndItsInstancesFollowTheGround) {
  const WorldFolder world;
  world.output_of({"bake", ".", "--node", "trees", "--region=64,0,128,64"});
  world.write("baked/trees.csv", "id;asset;x;y;z;ground_when_baked\n;oak;70;0;1,5;1\n;pine;80;0;40;\n");
  world.output_of({"build", ".", "--format", "csv", "--set", "lift=5", "--region=64,0,128,64"});
  EXPECT_THAT(world.read("out/instances.csv"), HasSubstr(",oak,70,0,12.5,"));
  EXPECT_THAT(world.read("out/instances.csv"), HasSubstr(",pine,80,0,40,"));
  EXPECT_EQ(std::ranges::count(rows_of_node(world, "trees", "64,0,128,64"), '\n'), 3);

  world.write("baked/trees.csv", "asset,x,y\npine,70,0\npnie,80,0\n");
  EXPECT_THAT(CroftProcess(world.path(), {"check", "."}).wait().errors, HasSubstr(R"(did you mean "pine"?)"));
}

TEST(Bake, HandEditsGoOnApplying) {
  const WorldFolder world;
  const std::string rows = rows_of_node(world, "trees", "64,64,128,128");
  world.output_of({"override", ".", rows.substr(rows.find('\n') + 1, 16), "--move=3,0,1"});
  const std::string edited = world_digest(world);
  world.output_of({"bake", ".", "--node", "trees"});
  world.replace("amount = 0.02", "amount = 0.001");
  EXPECT_EQ(world_digest(world), edited);
}

TEST(Bake, ARasterHoldsInItsRegionAlone) {
  const WorldFolder world;
  const std::string inside = rows_of_node(world, "hills", "20,20,60,60");
  world.output_of({"bake", ".", "--node", "hills", "--region=20,20,60,60"});
  world.replace("lift = 0", "lift = 100");
  EXPECT_EQ(rows_of_node(world, "hills", "20,20,60,60"), inside);
  EXPECT_EQ(rows_of_node(world, "hills", "60,0,61,1"), "x,y,value\n60,0,106\n");
  EXPECT_EQ(world_digest(world), world_digest(world, {"--no-cache", "--cell-size", "30"}));
}

TEST(Bake, ACurveKeepsItsShapeAndWhatStandsAlongIt) {
  const WorldFolder world;
  world.replace("[70, 20]], width = 4", "{ at = [70, 20], wear = 2 }], width = 4, smooth = true, tags = 'paved'");
  world.write("world.toml",
              world.read("world.toml") + "posts = { type = 'fit_along', curves = '@road', length = 3 }\n");
  const std::string before = rows_of_node(world, "road") + rows_of_node(world, "posts");
  world.output_of({"bake", ".", "--node", "road"});
  world.replace("[40, 24]", "[40, 90]");
  EXPECT_EQ(rows_of_node(world, "road") + rows_of_node(world, "posts"), before);
}

TEST(Bake, SaysWhatToBakeInsteadAndWhenANodeIsGone) {
  const WorldFolder world;
  EXPECT_THAT(CroftProcess(world.path(), {"bake", ".", "--node", "seeds"}).wait().errors, HasSubstr("bake the spawn"));
  EXPECT_THAT(CroftProcess(world.path(), {"bake", ".", "--node", "land"}).wait().errors, HasSubstr("its height"));
  EXPECT_FALSE(std::filesystem::exists(world / "baked"));
  world.output_of({"bake", ".", "--node", "towers"});
  world.replace("towers = ", "spires = ");
  EXPECT_THAT(CroftProcess(world.path(), {"build", ".", "--format", "none"}).wait().errors,
              HasSubstr(R"(towers.toml:1: warning: this bake is an orphan)"));
}

TEST(Bake, KeepsAllThatLaterRulesCanRead) {
  const WorldFolder world;
  world.replace(
      R"(trees = { type = "spawn", points = "@sunk")",
      R"toml(dyed = { type = "set", points = "@sunk", values = { density = "random()", steepness = 0.1, color = "[1, 0, x / 256]", seed = 7, old = "x > 9" } }
trees = { type = "spawn", points = "@dyed")toml");
  const std::string before = rows_of_node(world, "trees");
  world.output_of({"bake", ".", "--node", "trees"});
  world.replace("amount = 0.02", "amount = 0.001");
  const auto sorted_rows = [](const std::string& text) {
    std::istringstream rows(text);
    return std::multiset<std::string>(std::istream_iterator<std::string>(rows), {});
  };
  EXPECT_TRUE(sorted_rows(rows_of_node(world, "trees")) == sorted_rows(before));
}

TEST(Bake, ASheetIsReadAsASpreadsheetSavesIt) {
  const WorldFolder world;
  world.write("baked/towers.toml",
              "format = 1\nnode = 'towers'\noutput = 'instances'\nregion = [0, 0, 256, 256]\n"
              "instances = 'towers.csv'\n[attributes]\nlit = 'bool'\nage = 'float'\n");
  const std::string titles = "ID,Asset,X,Y,Z,Ground When Baked,Lit,Age\n";
  world.write("baked/towers.csv", titles + "0x0000000000000012,oak,70,0,1.5,1,TRUE,3\n,pine,80,0,,,,\n");
  world.output_of({"build", ".", "--format", "csv", "--set", "lift=5"});
  EXPECT_THAT(world.read("out/instances.csv"), HasSubstr("0000000000000012,oak,70,0,12.5,0,0,0,1,1,1,1,3,1,3\n"));
  EXPECT_THAT(world.read("out/instances.csv"), HasSubstr(",pine,80,0,13,0,0,0,1,1,1,1,0,0,0\n"));
  for (const auto& [row, words] :
       {std::pair{",oak,1,1,1,,,12o\n", R"(age is "12o")"}, {",oka,1,1,1,,,\n", "\"oak\"?"}}) {
    world.write("baked/towers.csv", titles + ",oak,2,2,2,,,\n" + row);
    EXPECT_THAT(world.run({"check", "."}).errors, testing::AllOf(HasSubstr("towers.csv:3:"), HasSubstr(words)));
  }
  EXPECT_EQ(id_for_sheet(0x1234567890123456), "0x1234567890123456");
  EXPECT_EQ(id_for_sheet(0x12345678901234e6), "0x12345678901234e6");
  EXPECT_EQ(id_for_sheet(0x12345678901234a6), "12345678901234a6");
}

TEST(Bake, ARowWhoseAssetIsChangedTakesTheNewOnesProperties) {
  const WorldFolder world;
  world.replace("size = [2, 2, 6],", "size = [2, 2, 6], properties = { timber = 8 },");
  world.output_of({"bake", ".", "--node", "towers"});
  world.replace(",oak,", ",pine,", "baked/towers.csv");
  const std::string rows = rows_of_node(world, "towers");
  EXPECT_THAT(rows, testing::AllOf(HasSubstr(",pine,8\n"), HasSubstr(",oak,3\n")));
}

TEST(Bake, ABrushWorksBesideItAndWarnsUnderIt) {
  const WorldFolder world;
  world.output_of({"bake", ".", "--node", "ground", "--region=0,0,64,64"});
  const std::string before = world_digest(world);
  EXPECT_THAT(world.run({"paint", ".", "ground", "--brush", "raise", "--at=30,30"}).errors,
              HasSubstr("is baked under the brush"));
  EXPECT_EQ(world_digest(world), before);
  EXPECT_EQ(world.run({"paint", ".", "ground", "--brush", "raise", "--at=130,30"}).errors, "");
  EXPECT_NE(world_digest(world), before);
}

TEST(Bake, AMissingFolderOfCurvesIsAnError) {
  const WorldFolder world;
  world.output_of({"bake", ".", "--node", "road"});
  std::filesystem::remove_all(world / "baked/road");
  EXPECT_THAT(world.run({"check", "."}).errors, HasSubstr("road.toml:4: its folder of curves is missing"));
}

}  // namespace
}  // namespace croft::test
