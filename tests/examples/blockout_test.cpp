#include "croft/algorithms/curves/area_index.hpp"
#include "croft/world/verify.hpp"
#include "support/project_paths.hpp"
#include "support/wall_worlds.hpp"

namespace croft::test {
namespace {

class Blockout : public testing::Test {
 protected:
  template <class T>
  T read(std::string_view node) {
    return std::get<T>(world_.evaluator().read(world_.wire(node).items.at(0).slot, {-20, -20, 50, 40}));
  }

  Document document_ = read_document(source_folder() / "examples/blockout");
  World world_{document_, {}};
};

TEST_F(Blockout, ItsWallsAreSoundAndReachTheGround) {
  for (const std::string_view node : {"house", "garden"}) {
    const Solid solid = solid_of(read<Meshes>(node)[0]);
    EXPECT_EQ(defect_text(solid), "none") << node;
    EXPECT_EQ(shell_count(solid), 1) << node;
  }
  // The hill is at 8.445 m under the lowest corner.
  EXPECT_LT(bounds_of(read<Meshes>("house")[0]).min.z, 8.2);
}

TEST_F(Blockout, EveryRoomHasADoorAndTheStairsComeThroughTheFloor) {
  const auto rooms = read<Curves>("house.rooms");
  const auto faces = read<Curves>("house.faces");
  ASSERT_EQ(rooms.size(), 14U);
  for (std::uint32_t room = 0; room < rooms.size(); ++room) {
    const AreaIndex area(rooms.subset(std::array{room}));
    bool entered = false;
    for (std::size_t face = 0; face < faces.size(); ++face) {
      const std::string& kind = faces.rows.attributes.find("opening")->text(face);
      const Vec3 foot = faces[face].paths[0].vertices[0].position;
      entered |= (kind == "door" || kind == "gate") && foot.z == rooms[room].paths[0].vertices[0].position.z &&
                 area.edge_distance(foot.plan()) < 1e-3;
    }
    EXPECT_TRUE(entered) << room;
  }
  const Points floors = read<Meshes>("house.floors").rows;
  std::array<double, 2> hall{};
  for (std::size_t row = 0; row < floors.size; ++row) {
    if (texts_in(floors, "room")[row] == "hall") {
      hall.at(static_cast<std::size_t>(numbers_of(floors, "storey")[row])) = numbers_of(floors, "area")[row];
    }
  }
  EXPECT_NEAR(hall[0] - hall[1], 4.8 * 1.4, 1e-3);
}

TEST_F(Blockout, NoPlantGrowsInTheHouse) {
  for (const std::string_view node : {"lawn/grass/instances", "lawn.flowers", "woods.trees", "orchard"}) {
    const auto plants = read<Points>(node);
    EXPECT_GT(plants.size, 0U) << node;
    EXPECT_EQ(plants.lying_in({-0.2, -0.2, 26.2, 20.2}).size, 0U) << node;
  }
}

TEST_F(Blockout, IsTheSameHoweverItIsBuilt) {
  EXPECT_TRUE(verify(document_, {}, {4, -4, 28, 16}, [](const Trial& trial) { EXPECT_TRUE(trial.same) << trial.way; }));
}

}  // namespace
}  // namespace croft::test
