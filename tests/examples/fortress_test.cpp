#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "croft/world/verify.hpp"
#include "support/project_paths.hpp"

namespace croft::test {
namespace {

class Fortress : public testing::Test {
 protected:
  Points points(std::string_view node) {
    return std::get<Points>(world_.evaluator().read(world_.wire(node).items.at(0).slot, document_.settings.bounds));
  }

  Document document_ = read_document(source_folder() / "examples/fortress");
  World world_{document_, {}};
};

Metres nearest_in_plan(Vec3 place, const Points& others) {
  Metres nearest = kInfinity;
  for (std::size_t row = 0; row < others.size; ++row) {
    nearest = std::min(nearest, length((others.position(row) - place).plan()));
  }
  return nearest;
}

TEST_F(Fortress, EachEndOfAWallMeetsAnother) {
  const Points walls = points("walls");
  std::vector<Vec2> ends;
  for (std::size_t row = 0; row < walls.size; ++row) {
    for (const double side : {-4.0, 4.0}) {
      ends.push_back((walls.position(row) + rotate(walls.rotation(row), {side * walls.scale(row).x, 0, 0})).plan());
    }
  }
  ASSERT_GT(ends.size(), 50U);
  for (const Vec2 end : ends) {
    EXPECT_EQ(std::ranges::count_if(ends, [&](Vec2 other) { return length(other - end) < 1e-6; }), 2);
  }
  EXPECT_EQ(points("towers").size, 7U);
}

TEST_F(Fortress, TenWatchtowersStandAndTheForestThinsTowardsTheWalls) {
  EXPECT_EQ(points("watchtowers").size, 10U);
  const Points walls = points("walls");
  const auto by_distance = [&](const Points& trees) {
    std::array<double, 5> counts{};
    for (std::size_t row = 0; row < trees.size; ++row) {
      ++counts[std::min<std::size_t>(static_cast<std::size_t>(nearest_in_plan(trees.position(row), walls) / 30), 4)];
    }
    return counts;
  };
  const auto before = by_distance(points("wooded"));
  const auto after = by_distance(points("thinned"));
  for (std::size_t band = 1; band < 4; ++band) {
    EXPECT_GT(after[band] / before[band], after[band - 1] / before[band - 1] + 0.05) << band;
  }
  EXPECT_EQ(after[4], before[4]);
  EXPECT_GT(nearest_in_plan({320, 384, 0}, points("trees")), 50);
}

TEST_F(Fortress, NoFlowerGrowsUnderATree) {
  const Points flowers = points("flowers").lying_in({100, 100, 300, 300});
  const Points trees = points("trees").lying_in({90, 90, 310, 310});
  ASSERT_GT(std::min(flowers.size, trees.size), 100U);
  for (std::size_t row = 0; row < trees.size; ++row) {
    EXPECT_GT(nearest_in_plan(trees.position(row), flowers), 2.5 * trees.scale(row).x);
  }
}

TEST_F(Fortress, NoTwoCopiesOfTheAvenuesAssemblyAreAlike) {
  const Points parts = points("avenue");
  std::map<std::pair<double, double>, std::multiset<std::pair<double, double>>> copies;
  for (std::size_t row = 0; row < parts.size; ++row) {
    const Vec2 site{parts[Field::anchor_x][row], parts[Field::anchor_y][row]};
    copies[{site.x, site.y}].emplace(std::round(100 * length(parts.position(row).plan() - site)), parts.scale(row).x);
  }
  std::set<std::multiset<std::pair<double, double>>> distinct;
  for (const auto& copy : copies) {
    distinct.insert(copy.second);
  }
  EXPECT_GT(copies.size(), 30U);
  EXPECT_EQ(distinct.size(), copies.size());
}

TEST_F(Fortress, IsTheSameHoweverItIsBuilt) {
  EXPECT_TRUE(
      verify(document_, {}, {280, 290, 400, 380}, [](const Trial& trial) { EXPECT_TRUE(trial.same) << trial.way; }));
}

}  // namespace
}  // namespace croft::test
