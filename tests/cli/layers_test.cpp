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

}  // namespace
}  // namespace croft::test
