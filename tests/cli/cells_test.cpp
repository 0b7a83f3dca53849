#include <sys/resource.h>

#include <nlohmann/json.hpp>
#include <numbers>
#include <thread>

#include "croft/core/hash.hpp"
#include "croft/output/cells/stored_build.hpp"
#include "support/world_folder.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

nlohmann::json built(const WorldFolder& world, const std::string& folder, const std::string& formats,
                     const Words& more = {}) {
  Words words{"build", ".", "-o", folder, "--format", formats, "--json"};
  words.insert(words.end(), more.begin(), more.end());
  return nlohmann::json::parse(world.output_of(words));
}

// The cells that are evaluated when only the last output can serve as a cache.
int built_from_output(const WorldFolder& world) {
  std::filesystem::remove_all(world / ".croft");
  return built(world, "out", "cells")["cells_built"];
}

TEST(Cells, AreGroupedByEachSpawnsSizeAndExportAsTheWorldBuilds) {
  const WorldFolder world;
  const nlohmann::json direct = built(world, "direct", "csv,obj", {"--no-cache"});
  const nlohmann::json cells = built(world, "out", "cells", {"--no-cache"});
  EXPECT_EQ(cells["digest"], direct["digest"]);
  EXPECT_EQ(cells["cells"], 1 + 16 + 64);
  EXPECT_FALSE(std::filesystem::exists(world / ".croft"));

  std::filesystem::remove(world / "world.toml");
  world.output_of({"export", "out", "-o", "exported", "--format", "csv,obj"});
  EXPECT_EQ(world.files_under("exported"), world.files_under("direct"));
  world.output_of({"export", "out"});
  EXPECT_GT(world.read("out/world.glb").size(), 500'000U);
}

TEST(Cells, APartIsExportedAsItIsBuilt) {
  const WorldFolder world;
  world.replace("offset = [0, 0, -0.3]", "offset = [20, 0, -0.3]");
  built(world, "out", "cells");
  built(world, "direct", "csv", {"--region=70,30,130,101"});
  world.output_of({"export", "out", "-o", "exported", "--format", "csv", "--region=70,30,130,101"});
  EXPECT_EQ(world.files_under("exported"), world.files_under("direct"));
}

TEST(Cells, OnlyChangedOnesAreWrittenAndStaleFilesGo) {
  const WorldFolder world;
  world.write("out/assets/notes.txt", "mine");
  built(world, "out", "cells", {"--no-cache"});
  const auto before = world.files_under("out");
  EXPECT_EQ(built_from_output(world), 0);

  world.replace("[40, 24]", "[40, 36]");
  EXPECT_EQ(built_from_output(world), 2);
  const auto after = world.files_under("out");
  EXPECT_EQ(after.size(), before.size());
  EXPECT_LE(std::ranges::count_if(after, [&](const auto& file) { return !before.contains(file.first); }), 2);

  // Emptied cells lose their files.
  world.replace("density = 0.05", "density = 0");
  built(world, "out", "cells");
  EXPECT_FALSE(std::filesystem::exists(world / "out/cells/32"));
  EXPECT_EQ(world.read("out/assets/notes.txt"), "mine");
}

TEST(Cells, AMissingOrDamagedFileIsNamedAndThenMadeAgain) {
  const WorldFolder world;
  built(world, "out", "cells");
  const auto whole = world.files_under("out");
  const auto cell = whole.lower_bound("cells/64/");
  world.write("out/" + cell->first, cell->second.substr(0, 100));
  std::filesystem::remove(world / "out" / std::next(cell)->first);
  EXPECT_THAT(world.run({"export", "out", "-o", "csv", "--format", "csv", "--region=0,0,10,10"}).errors,
              HasSubstr(cell->first + ": is damaged"));

  world.write("world.toml", world.read("world.toml") + "unrelated = { type = 'noise' }\n");
  EXPECT_EQ(built_from_output(world), 2);
  EXPECT_EQ(world.files_under("out"), whole);

  world.write("theirs/manifest.json", R"({"name": "an app"})");
  EXPECT_EQ(world.run({"build", ".", "-o", "theirs", "--format", "cells"}).status, 2);
  EXPECT_EQ(world.files_under("theirs").size(), 1U);
}

// Throws if any of it cannot be read.
std::string digest_of_stored(const std::filesystem::path& folder) {
  const StoredBuild build(folder);
  return build.replay({.region = build.manifest().region}).digest.text();
}

TEST(Cells, AKilledBuildLeavesTheOldOrTheNewWhole) {
  const WorldFolder world;
  const std::array digests{built(world, "clean0", "cells", {"--no-cache", "--seed", "0"})["digest"],
                           built(world, "clean1", "cells", {"--no-cache", "--seed", "1"})["digest"]};
  const auto start = std::chrono::steady_clock::now();
  built(world, "out", "cells", {"--seed", "0"});
  const auto length = std::chrono::steady_clock::now() - start;
  for (int round = 0, held = 0; round < 50; ++round, held = 1 - held) {
    if (round % 2 == 0) {
      std::filesystem::remove_all(world / ".croft");
    }
    CroftProcess killed(world.path(),
                        {"build", ".", "-o", "out", "--format", round % 3 == 0 ? "cells,none" : "cells,obj", "--seed",
                         std::to_string(1 - held)});
    std::this_thread::sleep_for(length * 1.1 * unit_fraction(mix(round + 1)));
    killed.kill();
    ASSERT_THAT(digests, testing::Contains(digest_of_stored(world / "out"))) << round;
    built(world, "out", "cells", {"--seed", std::to_string(1 - held)});
    std::filesystem::remove(world / "out/meshes.obj");
    std::filesystem::remove(world / "out/meshes.mtl");
    ASSERT_TRUE(world.files_under("out") == world.files_under("clean" + std::to_string(1 - held))) << round;
  }
}

// A limit on the size of files makes writes fail part way, as a full disk does.
TEST(Cells, AFailedWriteLeavesTheOldBuildAsItWas) {
  const WorldFolder world;
  built(world, "out", "cells");
  const auto before = world.files_under("out");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  for (const rlim_t most : {1'000, 5'000, 12'000}) {
    const rlimit small{most, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    CroftProcess process(world.path(), {"build", ".", "-o", "out", "--format", "cells", "--seed", "5"});
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_THAT(process.wait().errors, HasSubstr("cannot be written"));
    EXPECT_TRUE(world.files_under("out") == before) << most;
  }
  built(world, "out", "cells", {"--seed", "5"});
  built(world, "clean", "cells", {"--seed", "5", "--no-cache"});
  EXPECT_TRUE(world.files_under("out") == world.files_under("clean"));
}

TEST(Diff, CountsByAssetAndCell) {
  const WorldFolder world;
  built(world, "a", "cells");
  EXPECT_EQ(world.output_of({"diff", "a", "a"}), "The builds are the same.\n");
  built(world, "regrouped", "cells", {"--cell-size", "100"});
  EXPECT_EQ(world.run({"diff", "a", "regrouped"}).status, 0);

  const auto points =
      nlohmann::json::parse(world.output_of({"explain", ".", "--at=150,150", "--radius", "15", "--json"}))["points"];
  Words trees;
  for (const auto& point : points) {
    if (point["instances"][0]["asset"] == "pine") {
      trees.push_back(point["instances"][0]["id"]);
    }
  }
  world.output_of({"override", ".", trees.at(0), "--delete"});
  world.output_of({"override", ".", trees.at(1), "--move=-100,0,0"});
  world.output_of({"override", ".", trees.at(2), "--turn", "10"});
  world.output_of({"place", ".", "oak", "--at=5,250"});
  world.output_of({"paint", ".", "ground", "--brush", "raise", "--at=231,31", "--radius", "1.5"});
  built(world, "b", "cells");

  const Ending ending = world.run({"diff", "a", "b", "--json", "-o", "map.png"});
  EXPECT_EQ(ending.status, 1);
  const auto found = nlohmann::json::parse(ending.output);
  EXPECT_EQ(found["assets"][0],
            (nlohmann::json{{"name", "oak"}, {"added", 1}, {"removed", 0}, {"moved", 0}, {"altered", 0}}));
  EXPECT_EQ(found["removed"], 1);
  EXPECT_GE(found["moved"], 1);
  EXPECT_EQ(std::ranges::count_if(found["cells"], [](const auto& cell) { return cell["terrain"] == true; }), 1);
  EXPECT_TRUE(world.read("map.png").starts_with("\x89PNG"));
}

TEST(Budget, NamesTheSpawnThatBreaksALimit) {
  const WorldFolder world;
  world.write("world.toml", R"(format = 1
world = { bounds = [0, 0, 500, 500], cell_size = 100 }
[budget]
view_distance = 200
per_cell = { instances = 2500 }
in_view = { triangles = 1e6 }
[assets]
crate = { primitive = "box", cull_distance = 100, lods = [{ distance = 50, primitive = "pyramid" }] }
post = { primitive = "box", collider = "none" }
[nodes]
dense = { type = "scatter", pattern = "grid", spacing = 2 }
crates = { type = "spawn", points = "@dense", assets = "crate" }
sparse = { type = "scatter", pattern = "grid", spacing = 50 }
posts = { type = "spawn", points = "@sparse", assets = "post" }
)");
  const Ending ending = world.run({"check", ".", "--budget", "--json", "-o", "costs.png"});
  EXPECT_EQ(ending.status, 1);
  EXPECT_EQ(ending.errors,
            "./world.toml:5: 25 cells over the limit of 2,500 instances per cell; at 50,50 there are 2,504, of which "
            "\"crates\" gives 2,500\n");
  const auto costs = nlohmann::json::parse(ending.output);
  EXPECT_EQ(costs["per_cell"]["triangles"]["most"], 2504 * 12);
  EXPECT_EQ(costs["per_cell"]["colliders"]["most"], 2500);
  EXPECT_EQ(costs["per_cell"]["batches"]["most"], 2);
  // A disc of boxes, a ring of pyramids with 6 triangles, and the posts.
  const double expected =
      std::numbers::pi * (50 * 50 * 12 / 4.0 + (100 * 100 - 50 * 50) * 6 / 4.0 + 200 * 200 * 12 / 2500.0);
  EXPECT_NEAR(costs["in_view"]["triangles"]["most"].get<double>(), expected, expected * 0.02);

  world.replace("instances = 2500", "instances = 2504");
  EXPECT_THAT(world.output_of({"check", ".", "--budget"}), HasSubstr("crates"));
}

TEST(Cells, AMarkersPropertiesAreExported) {
  const WorldFolder world;
  world.replace(
      R"(primitive = "sphere", size = 4, properties = { timber = 3 })",
      R"(marker = "sound", properties = { clip = "wren.ogg", loud = 0.5, on = true, way = [1, 2, 3], count = 2 })");
  built(world, "out", "cells");
  world.output_of({"export", "out"});
  EXPECT_THAT(world.read("out/world.glb"),
              HasSubstr(R"("clip":"wren.ogg","count":2,"loud":0.5,"on":true,"way":[1,2,3])"));
}

TEST(Cells, WithoutTheCacheABuildMendsDamagedFiles) {
  const WorldFolder world;
  built(world, "out", "cells");
  const auto whole = world.files_under("out");
  for (const auto& [name, bytes] : whole) {
    world.write("out/" + name, name == "manifest.json" ? bytes : std::string(bytes.size(), 'x'));
  }
  EXPECT_THAT(world.run({"export", "out"}).errors, HasSubstr("with --no-cache"));
  built(world, "out", "cells", {"--no-cache"});
  EXPECT_TRUE(world.files_under("out") == whole);
}

TEST(Diff, FindsTerrainChangesAloneAcrossCellSizes) {
  const WorldFolder world;
  built(world, "a", "cells");
  world.output_of({"paint", ".", "ground", "--brush", "raise", "--at=150,50"});
  built(world, "b", "cells", {"--cell-size", "100"});
  std::vector<std::string> changed;
  const auto difference = nlohmann::json::parse(world.run({"diff", "a", "b", "--json"}).output);
  for (const auto& cell : difference["cells"]) {
    EXPECT_FALSE(cell["meshes"]);
    if (cell["terrain"]) {
      changed.push_back(cell["x"].dump() + "," + cell["y"].dump());
    }
  }
  EXPECT_THAT(changed, testing::ElementsAre("1,0"));
}

}  // namespace
}  // namespace croft::test
