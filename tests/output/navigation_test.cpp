#include <gmock/gmock.h>

#include "croft/output/navigation/navigation_mesh.hpp"
#include "croft/output/navigation/walkability.hpp"
#include "support/project_paths.hpp"
#include "support/test_world.hpp"
#include "support/world_folder.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view kKit = R"([assets.spot]
marker = "waypoint"
[assets.crate]
primitive = "box"
collider = "box"
[assets.drum]
primitive = "cylinder"
collider = "convex"
[nodes]
)";

std::vector<std::string> faults_of(const std::string& nodes, const std::string& ground = "0") {
  TestWorld world(std::string(kKit) + R"(ground = { type = "formula", value = ")" + ground + "\" }\n" +
                  "land = { type = \"terrain\", height = \"@ground\" }\n" + nodes);
  std::vector<std::string> found;
  for (const WalkingFault& fault : check_walkability(world.world(), {0, 0, 100, 60}).faults) {
    found.emplace_back(WalkingFault::kNames.at(static_cast<std::size_t>(fault.kind)));
  }
  return found;
}

// Two waypoints on the ground, three tiles apart.
constexpr const char* kSpots = R"(places = { type = "points", at = [[10, 20, 0], [90, 40, 0]] }
laid = { type = "set", points = "@places", values = { z = "@ground" } }
spots = { type = "spawn", points = "@laid", assets = "spot" }
)";

std::string with_wall(double height, double door) {
  const std::string size = std::to_string(2 * height) + "] }\n";
  return std::string(kSpots) + R"(south = { type = "box", center = [50, -20, 0], size = [1, 100, )" + size +
         R"(north = { type = "box", center = [50, )" + std::to_string(80 + door) + ", 0], size = [1, 100, " + size +
         R"(walls = { type = "output_mesh", meshes = ["@south", "@north"], collider = "mesh" })";
}

TEST(Walkable, AWallStopsTheWalkerUnlessItIsLowOrHasADoor) {
  EXPECT_THAT(faults_of(with_wall(3, 0)), ElementsAre("unreachable"));
  EXPECT_THAT(faults_of(with_wall(3, 0.4)), ElementsAre("unreachable"));
  EXPECT_THAT(faults_of(with_wall(3, 1.2)), IsEmpty());
  EXPECT_THAT(faults_of(with_wall(0.3, 0)), IsEmpty());
  EXPECT_THAT(faults_of(with_wall(0.6, 0)), ElementsAre("unreachable"));
  EXPECT_THAT(faults_of(with_wall(0.6, 0) + "\n[navigation]\nstep = 0.8"), IsEmpty());
}

TEST(Walkable, HillsAreCrossedAndCliffsAreNot) {
  EXPECT_THAT(faults_of(kSpots, "3 * sin(x / 6) + 2 * cos(y / 5)"), IsEmpty());
  EXPECT_THAT(faults_of(kSpots, "clamp(2 * (x - 62), 0, 8)"), ElementsAre("unreachable"));
}

TEST(Walkable, NothingWalksInsideASolid) {
  EXPECT_THAT(faults_of(R"(place = { type = "points", at = [[20, 20, 0]] }
spots = { type = "spawn", points = "@place", assets = "spot" }
block = { type = "box", center = [20, 20, 3], size = 8 }
blocks = { type = "output_mesh", meshes = "@block", collider = "mesh" })"),
              ElementsAre("unreachable"));
}

TEST(Walkable, FloatingAndOverlappingAreFoundAndStacksAreNot) {
  const auto things = [](const std::string& places, const std::string& asset, const std::string& more = "") {
    return faults_of("places = { type = \"points\", at = " + places + " }\n" +
                     R"(things = { type = "spawn", points = "@places", assets = ")" + asset + "\" }\n" + more);
  };
  EXPECT_THAT(things("[[9, 9, 0], [9.3, 9, 1], [9, 9, 2], [10, 9, 0]]", "crate"), IsEmpty());
  EXPECT_THAT(things("[[9, 9, 0.5], [9, 9, 1.5]]", "crate"), ElementsAre("floating", "floating"));
  EXPECT_THAT(things("[[9, 9, 0], [9.75, 9.75, 0]]", "crate"), ElementsAre("overlapping"));
  EXPECT_THAT(things("[[9, 9, 0], [9.75, 9.75, 0]]", "drum"), IsEmpty());
  EXPECT_THAT(things("[[9, 9, 5], [9.5, 9, 5]]", "crate", "[navigation]\nignore = \"crate\""), IsEmpty());
}

TEST(Walkable, APlankRestsOnPiersBetweenItsCorners) {
  const auto plank_at = [](const std::string& z) {
    return faults_of(R"(place = { type = "points", at = [[20, 20, )" + z + R"(]] }
long = { type = "set", points = "@place", values = { scale = [6, 0.5, 0.2] } }
plank = { type = "spawn", points = "@long", assets = "crate" }
pier = { type = "box", center = [22, 20, 1], size = [0.6, 2, 2] }
piers = { type = "output_mesh", meshes = "@pier", collider = "mesh" })");
  };
  EXPECT_THAT(plank_at("2"), IsEmpty());
  EXPECT_THAT(plank_at("2.3"), ElementsAre("floating"));
  EXPECT_THAT([] { faults_of("[navigation]\nignore = 'crat'"); },
              testing::ThrowsMessage<Error>(HasSubstr(R"(did you mean "crate")")));
}

TEST(Walkable, FurnitureWithAMeshColliderRestsOnItsFloor) {
  World world(read_document(source_folder() / "examples/blockout"), {});
  const Walkability result = check_walkability(world, {-10, -10, 40, 30});
  EXPECT_GT(result.instances, 100U);
  EXPECT_EQ(result.faults.size(), 0U);
}

TEST(NavigationMesh, ATileIsTheSameAloneAsInTheWhole) {
  const std::string text = std::string(kKit) + R"(ground = { type = "noise", wavelength = 40, range = [0, 12] }
land = { type = "terrain", height = "@ground" }
places = { type = "scatter", surface = "@ground", density = 0.05 }
things = { type = "spawn", points = "@places", assets = "drum" })";
  const std::vector<WalkableTile> whole = navigation_in(TestWorld(text).world(), {0, 0, 96, 64});
  TestWorld alone(text);
  alone.options.evaluation.threads = 1;
  const std::vector<WalkableTile> part = navigation_in(alone.world(), {40, 40, 41, 41});
  ASSERT_EQ(whole.size(), 6U);
  ASSERT_EQ(part.size(), 1U);
  EXPECT_GT(part[0].triangles.size(), 100U);
  EXPECT_TRUE(part[0].triangles == whole[4].triangles);
}

TEST(NavigationCommands, ItIsExportedAndAFaultFailsTheCheck) {
  const WorldFolder folder;
  folder.write(
      "world.toml",
      "format = 1\n[world]\nbounds = [0, 0, 96, 60]\n" + std::string(kKit) +
          "ground = { type = \"formula\", value = \"0\" }\nland = { type = \"terrain\", height = \"@ground\" }\n" +
          with_wall(3, 0));
  const Ending ending = folder.run({"check", ".", "--walkable", "--json"});
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.errors, AllOf(HasSubstr("world.toml:17"), HasSubstr("cannot be reached on foot")));
  EXPECT_THAT(ending.output, HasSubstr(R"("kind":"unreachable")"));
  folder.output_of({"build", ".", "--format", "navigation"});
  EXPECT_THAT(folder.read("out/navigation.obj"), AllOf(HasSubstr("o tile_0_0"), HasSubstr("o tile_2_1")));
  folder.replace("[nodes]", "[navigation]\nstride = 4\n[nodes]");
  EXPECT_THAT(folder.run({"check", "."}).errors, HasSubstr("stride"));
}

}  // namespace
}  // namespace croft::test
