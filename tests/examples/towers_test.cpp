#include <gmock/gmock.h>

#include <set>

#include "croft/world/world.hpp"
#include "support/project_paths.hpp"

namespace croft::test {
namespace {

struct Tower {
  Metres top = -kInfinity;
  int floors = 0, windows = 0;
  std::set<std::string> assets;
};

TEST(TowersExample, FloorsWindowsAndRoofsFollowEachHeight) {
  World world(read_document(source_folder() / "examples/towers"), {});
  const auto read = [&](const char* node) {
    return std::get<Points>(world.evaluator().read(world.wire(node).items[0].slot, world.settings().bounds));
  };
  const Points sites = read("measured");
  const Points parts = read("towers");
  std::map<Vec2, Tower, decltype([](Vec2 a, Vec2 b) { return a.x < b.x; })> towers;
  for (std::size_t row = 0; row < parts.size; ++row) {
    Tower& tower = towers[{parts[Field::anchor_x][row], parts[Field::anchor_y][row]}];
    const std::string& asset = *tower.assets.insert(parts.attributes.find("asset")->text(row)).first;
    tower.top = std::max(tower.top, parts.position(row).z + parts.bounds(row).max.z * parts.scale(row).z);
    tower.floors = std::max(tower.floors, static_cast<int>(parts.attributes.find("floor")->parts[0][row]));
    tower.windows += asset == "window" ? 1 : 0;
  }
  ASSERT_EQ(towers.size(), 17U);
  std::set<int> roofs;
  for (std::size_t row = 0; row < sites.size; ++row) {
    const Tower& tower = towers.at(sites.position(row).plan());
    const Metres height = sites.bounds(row).max.z;
    EXPECT_TRUE(height >= 30 && height <= 100);
    EXPECT_NEAR(tower.top - sites.position(row).z, height, 1e-6);
    EXPECT_TRUE(tower.floors > height / 6.5 && tower.floors < height / 4.2) << tower.floors << " in " << height;
    EXPECT_TRUE(tower.windows > 4 * tower.floors && tower.windows < 8 * tower.floors);
    EXPECT_EQ(tower.assets.contains("slates"), height > 72);
    EXPECT_EQ(tower.assets.contains("tiles"), height > 48 && height <= 72);
    roofs.insert(height > 72 ? 2 : height > 48 ? 1 : 0);
  }
  EXPECT_EQ(roofs.size(), 3U);
}

}  // namespace
}  // namespace croft::test
