#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "support/world_folder.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

class Layers : public testing::Test {
 protected:
  struct Plant {
    std::string row, asset;
    double x = 0, y = 0;
  };

  Layers() { world_.write("world.toml", std::string(kHead)); }

  void add(const std::string& lines) const { world_.write("world.toml", world_.read("world.toml") + lines); }

  std::vector<Plant> plants() const {
    world_.output_of({"build", ".", "--format", "csv"});
    std::istringstream rows(world_.read("out/instances.csv"));
    std::vector<Plant> all;
    std::string row;
    for (std::getline(rows, row); std::getline(rows, row);) {
      Plant& plant = all.emplace_back(Plant{row});
      std::ranges::replace(row, ',', ' ');
      std::istringstream(row.substr(17)) >> plant.asset >> plant.x >> plant.y;
    }
    return all;
  }

  double count(const std::string& asset, const Region& region = kEverywhere) const {
    return static_cast<double>(std::ranges::count_if(
        plants(), [&](const Plant& plant) { return plant.asset == asset && region.contains(plant.x, plant.y); }));
  }

  std::string values(const std::string& node, const std::string& region) const {
    const std::string rows = world_.output_of({"inspect", ".", "--node", node, "--csv", "--region=" + region});
    return rows.substr(rows.find('\n') + 1);
  }

  std::string problems() const { return CroftProcess(world_.path(), {"check", "."}).wait().errors; }

  static constexpr std::string_view kHead = R"(format = 1
[world]
bounds = [0, 0, 100, 100]
[assets]
oak = { primitive = "sphere" }
pine = { primitive = "cone" }
[nodes]
planting = { type = "plants", ground = 0, density = 1, layers = "mask" }
)";
  WorldFolder world_;
};

TEST_F(Layers, EachRunsTheNetworkUnderItsMaskWithItsSettings) {
  add("[[layers]]\nname = 'oaks'\nmask = 'x < 50'\nsettings = { assets = 'oak' }\n");
  const std::vector<Plant> before = plants();
  add("[[layers]]\nname = 'pines'\nmask = 'y < 50'\nsettings = { assets = 'pine', density = 0.2 }\n");
  EXPECT_NEAR(count("oak"), 4950, 250);
  EXPECT_NEAR(count("pine"), 990, 120);
  EXPECT_EQ(count("oak", {50, 0, 100, 100}) + count("pine", {0, 50, 100, 100}), 0);
  EXPECT_GT(count("pine", {0, 0, 49, 49}), 400) << "they coexist";

  std::set<std::string> after;
  std::ranges::for_each(plants(), [&](const Plant& plant) { after.insert(plant.row); });
  EXPECT_TRUE(std::ranges::all_of(before, [&](const Plant& plant) { return after.contains(plant.row); }));
}

TEST_F(Layers, InAGroupTheHigherPriorityTakesTheGround) {
  add("[[layers]]\nname = 'oaks'\nmask = 'x < 50'\ngroup = 'cover'\npriority = 2\nsettings = { assets = 'oak' }\n"
      "[[layers]]\nname = 'pines'\nmask = 1\ngroup = 'cover'\nsettings = { assets = 'pine' }\n");
  EXPECT_EQ(count("pine", {0, 0, 49, 100}), 0);
  EXPECT_NEAR(count("pine"), 5050, 250);
  EXPECT_NEAR(count("oak"), 4950, 250);
  EXPECT_THAT(world_.output_of({"layers", "."}), HasSubstr("gives way to oaks"));
  const auto listed = nlohmann::json::parse(world_.output_of({"layers", ".", "--json"}))["layers"];
  EXPECT_EQ(listed[0]["gives_way_to"].size(), 0U);
  EXPECT_EQ(listed[1]["network"], "planting");
}

TEST_F(Layers, TheSamePaintGivesOtherTreesInAnotherRegion) {
  add("[[layers]]\nname = 'west'\nmask = 1\ngroup = 'region'\n"
      "[[layers]]\nname = 'east'\nmask = 'x >= 50'\ngroup = 'region'\n"
      "[[layers]]\nname = 'oaks'\npaint = 'forest'\nwithin = 'west'\nsettings = { assets = 'oak' }\n"
      "[[layers]]\nname = 'pines'\npaint = 'forest'\nwithin = 'east'\nsettings = { assets = 'pine' }\n");
  EXPECT_TRUE(plants().empty());
  world_.output_of({"paint", ".", "oaks", "--at=50,50", "--radius", "20", "--falloff", "0"});
  EXPECT_NEAR(count("oak", {29, 29, 50, 71}), 608, 90);
  EXPECT_NEAR(count("pine", {49, 29, 71, 71}), 648, 90);
  EXPECT_EQ(count("oak", {29, 29, 50, 71}) + count("pine", {49, 29, 71, 71}), static_cast<double>(plants().size()));
}

TEST_F(Layers, PaintRemovesFromAGeneratedMask) {
  add("[[layers]]\nname = 'oaks'\nmask = 1\nsettings = { assets = 'oak' }\n");
  world_.output_of({"paint", ".", "oaks", "--at=50,50", "--radius", "20", "--falloff", "0", "--value", "0"});
  EXPECT_EQ(count("oak", {38, 38, 62, 62}), 0);
  EXPECT_NEAR(count("oak"), 10'000 - 1257, 320);
}

TEST_F(Layers, APlacementFadesOverItsEdge) {
  add("[[placements]]\nname = 'copse'\narea = [[-50, -50], [50, -50], [50, 150], [-50, 150]]\nedge = 20\n"
      "settings = { assets = 'oak', density = 2 }\n"
      "[[placements]]\nname = 'stand'\narea = [[80, 0], [90, 0], [90, 10]]\nsettings = { assets = 'pine' }\n");
  EXPECT_NEAR(count("oak", {30, 0, 40, 100}), 2000, 150);
  EXPECT_NEAR(count("oak", {45, 0, 55, 100}), 1000, 110);
  EXPECT_EQ(count("oak", {61, 0, 100, 100}), 0);
  EXPECT_EQ(count("pine"), count("pine", {79, 0, 91, 11}));
  EXPECT_GT(count("pine"), 25);
}

TEST_F(Layers, ASlipIsToldAtItsLine) {
  add("[[layers]]\nname = 'oaks'\nmask = 1\n[layers.settings]\ndensty = 2\n");
  EXPECT_THAT(problems(), testing::AllOf(HasSubstr("world.toml:13:"), HasSubstr(R"(did you mean "density"?)")));
  add("[[layers]]\nname = 'pines'\nwithin = 'oak'\n");
  EXPECT_THAT(problems(), HasSubstr(R"(did you mean "oaks"?)"));
  add("[[layers]]\nname = 'a'\nwithin = 'b'\n[[layers]]\nname = 'b'\nwithin = 'a'\n");
  EXPECT_THAT(problems(), HasSubstr("cycle"));
}

TEST_F(Layers, SoftEdgesThatMeetInAGroupAddUpTo1) {
  add("sum = { type = 'formula', value = 'round(1000 * (@west + @east))' }\n"
      "[[layers]]\nname = 'west'\ngroup = 'g'\narea = [-50, -50, 50, 150]\nedge = 20\n"
      "[[layers]]\nname = 'east'\ngroup = 'g'\narea = [50, -50, 150, 150]\nedge = 20\n");
  EXPECT_EQ(values("sum", "49,5,52,6"), "49,5,1000\n50,5,1000\n51,5,1000\n");
  EXPECT_EQ(values("west", "50,5,51,6"), "50,5,0.5\n");
}

TEST_F(Layers, PlacementsShapeOneTerrainInTurnAndTheirMasksAreJoined) {
  add("steps = { type = 'terrace', terrain = 'x / 10', tread = 1, layers = 'mask' }\n"
      "twice = { type = 'formula', value = '2 * @steps' }\n"
      "copies = { type = 'blur', sigma = 0.5, layers = 'mask' }\n"
      "covered = { type = 'formula', value = 'round(@copies)' }\n");
  const auto heights = [&] { return values("twice", "15,5,16,6") + values("twice", "85,5,86,6"); };
  EXPECT_EQ(heights(), "15,5,3\n85,5,17\n");
  EXPECT_EQ(values("covered", "15,5,16,6"), "15,5,0\n");
  add("[[placements]]\nname = 'a'\nnetwork = 'steps'\narea = [0, 0, 40, 40]\nsettings = { step = 4 }\n"
      "[[placements]]\nname = 'b'\nnetwork = 'steps'\narea = [60, 0, 99, 40]\nsettings = { step = 10 }\n"
      "[[layers]]\nname = 'c'\nnetwork = 'copies'\nmask = '@a'\n[[layers]]\nname = 'd'\nnetwork = 'copies'\nmask = "
      "'@b'\n");
  EXPECT_EQ(heights(), "15,5,0\n85,5,20\n");
  EXPECT_EQ(values("covered", "15,5,16,6") + values("covered", "50,5,51,6") + values("covered", "85,5,86,6"),
            "15,5,1\n50,5,0\n85,5,1\n");
  world_.output_of({"verify", "."});
}

TEST_F(Layers, PaintThatCannotShowIsTold) {
  add("[[layers]]\nname = 'ferns'\ngroup = 'g'\nsettings = { assets = 'fern' }\n"
      "[[layers]]\nname = 'lake'\ngroup = 'g'\nmask = 'x < 50'\n");
  EXPECT_THAT(world_.run({"paint", ".", "ferns", "--at=20,20"}).errors, HasSubstr("does not show there"));
  EXPECT_EQ(world_.run({"paint", ".", "ferns", "--at=80,20"}).errors, "");
  EXPECT_GT(count("fern"), 50);
  EXPECT_EQ(nlohmann::json::parse(world_.output_of({"layers", ".", "--json"}))["layers"][0]["settings"]["assets"],
            "fern");
  EXPECT_EQ(problems(), "");
  world_.replace("'ferns'", "'bracken'");
  EXPECT_THAT(problems(), HasSubstr("paint/ferns/tiles.toml: warning: no layer or node reads this folder"));
  add("within = 'bracken'\n");
  EXPECT_THAT(problems(), HasSubstr("give it a group of its own"));
}

TEST_F(Layers, ARoadwayInARingLeavesItsMiddleAlone) {
  add("ring = { type = 'curve', through = [[5, 5], [95, 5], [95, 95], [5, 95]], closed = true, width = 4 }\n"
      "way = { type = 'roadway', ground = 0, curves = '@ring' }\n");
  EXPECT_EQ(values("way.corridor", "50,50,51,51") + values("way.corridor", "50,5,51,6"), "50,50,0\n50,5,1\n");
}

}  // namespace
}  // namespace croft::test
