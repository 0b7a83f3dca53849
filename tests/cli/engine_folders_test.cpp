#include <nlohmann/json.hpp>

#include "croft/core/text.hpp"
#include "croft/formats/exr_reader.hpp"
#include "support/world_folder.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* kAllFolders = "gltf,usd,godot,unity,unreal";

class EngineFolders : public testing::Test {
 protected:
  Ending build(std::vector<std::string> more = {}, const std::string& to = "out") const {
    more.insert(more.begin(), {"build", ".", "-q", "-o", to, "--format", kAllFolders});
    return world.run(more);
  }

  /// All but the ledgers, whose keys differ with the cache.
  std::map<std::string, std::string> files(const std::string& folder = "out") const {
    auto all = world.files_under(folder);
    std::erase_if(all, [](const auto& file) { return file.first.ends_with(".croft-export.json"); });
    return all;
  }

  /// Those that a build replaces or adds.
  std::vector<std::string> written_by(const std::vector<std::string>& more = {}) const {
    const auto long_ago = std::filesystem::file_time_type::clock::now() - std::chrono::hours(1);
    std::ranges::for_each(world.files_under("out"), [&](const auto& file) {
      std::filesystem::last_write_time(world / "out" / file.first, long_ago);
    });
    EXPECT_EQ(build(more).errors, "");
    std::vector<std::string> names;
    for (const auto& file : world.files_under("out")) {
      if (std::filesystem::last_write_time(world / "out" / file.first) != long_ago) {
        names.push_back(file.first);
      }
    }
    return names;
  }

  WorldFolder world;
};

TEST_F(EngineFolders, AnEditRewritesOnlyWhatChangedAndEqualsACleanExport) {
  ASSERT_EQ(build().status, 0);
  EXPECT_THAT(written_by(), IsEmpty());
  world.replace("[40, 24]", "[40, 30]");
  const std::vector<std::string> written = written_by();
  EXPECT_THAT(written, Contains("godot/cells/64/0_0.tscn"));
  EXPECT_THAT(written, Each(Not(testing::ContainsRegex("_[1-9]\\.|terrain|landscape|meshes|assets|models"))));
  build({"--no-cache", "--cell-size", "64", "--threads", "1"}, "clean");
  EXPECT_TRUE(files() == files("clean"));

  world.output_of({"build", ".", "-o", "stored", "--format", "cells"});
  world.output_of({"export", "stored", "-o", "again", "--format", "unreal"});
  EXPECT_EQ(world.read("again/unreal/instances.csv"), world.read("out/unreal/instances.csv"));
}

TEST_F(EngineFolders, OnlyCroftsOwnFilesAreDeleted) {
  build();
  const std::vector<std::string> others{"godot/meshes/tuft.tres.uid", "godot/cells/32/mine.tscn",
                                        "unity/models/tuft.croft.meta"};
  std::ranges::for_each(others, [&](const std::string& name) { world.write("out/" + name, "theirs"); });
  world.replace(R"(grass = { type = "spawn")", "# ");
  ASSERT_EQ(build().status, 0);
  build({}, "clean");
  auto expected = files("clean");
  std::ranges::for_each(others, [&](const std::string& name) { expected[name] = "theirs"; });
  EXPECT_TRUE(files() == expected);
  EXPECT_FALSE(std::filesystem::exists(world / "out/usd/cells/32"));
}

TEST_F(EngineFolders, AFileEditedByHandStopsTheExportWithNothingChanged) {
  build();
  const std::string cell = "out/godot/cells/64/0_0.tscn";
  world.write(cell, world.read(cell) + "\n[node name=\"mine\" type=\"Node3D\" parent=\".\"]\n");
  EXPECT_THAT(written_by(), IsEmpty());
  const auto before = world.files_under("out");
  const Ending stopped = build({"--set", "lift=3"});
  EXPECT_EQ(stopped.status, 2);
  EXPECT_THAT(stopped.errors, AllOf(HasSubstr("0_0.tscn: was changed since Croft wrote it"), HasSubstr("--force")));
  EXPECT_TRUE(world.files_under("out") == before);
  EXPECT_EQ(build({"--set", "lift=3", "--force"}).status, 0);
  EXPECT_THAT(world.read(cell), Not(HasSubstr("mine")));

  world.write("other/godot/README.md", "My game");
  EXPECT_THAT(build({}, "other").errors, HasSubstr("README.md: is not Croft's"));
}

TEST_F(EngineFolders, ChangedLineEndsAreNoEditAndAMissingFileComesBack) {
  build();
  const std::string cell = "out/godot/cells/64/0_0.tscn";
  std::string text;
  std::ranges::for_each(world.read(cell),
                        [&](char letter) { text += letter == '\n' ? "\r\n" : std::string(1, letter); });
  world.write(cell, text);
  std::filesystem::remove(world / "out/usd/cells/64/1_1.usda");
  EXPECT_THAT(written_by(), testing::ElementsAre("usd/.croft-export.json", "usd/cells/64/1_1.usda"));
  EXPECT_EQ(build({"--set", "lift=3"}).errors, "");
}

TEST_F(EngineFolders, ALedgerCannotNameFilesOutsideItsFolder) {
  world.write("out/keep.txt", "");
  world.write("out/godot/.croft-export.json",
              R"({"format":1,"files":{"../keep.txt":["2d06800538d394c2"]},"groups":{}})");
  EXPECT_THAT(build({"--force"}).errors, HasSubstr("is damaged"));
  EXPECT_TRUE(std::filesystem::exists(world / "out/keep.txt"));
}

TEST_F(EngineFolders, AMeshIsStoredOnceAndNamesStayText) {
  world.replace("pine = {", R"("../Pine \"é\"" = {)");
  world.replace(R"(assets = "pine")", R"(assets = "../Pine \"é\"")");
  world.replace("trees = {", R"("1 \"]" = {)");
  ASSERT_EQ(build().errors, "");
  std::vector<std::string> own;
  for (const auto& [name, bytes] : files()) {
    EXPECT_THAT(name, testing::MatchesRegex("[-A-Za-z0-9_./]+"));
    EXPECT_TRUE(!(name.ends_with(".json") || name.ends_with(".croft")) || nlohmann::json::accept(bytes)) << name;
    if (name.find("Pine") != std::string::npos && name.find("-lod") == std::string::npos) {
      own.push_back(name.substr(0, name.rfind('/')));
    }
  }
  EXPECT_THAT(own, testing::ElementsAre("gltf/assets", "godot/meshes", "godot/shapes", "unity/models",
                                        "unreal/usd/assets", "usd/assets"));
}

TEST_F(EngineFolders, Terrain3dGetsHeightsAndMaterialsAtGodotsPlaces) {
  build();
  // The maps start at (0, -512) in Godot, with samples 2 m apart.
  const auto at = [&](const std::string& map, int x, int y) {
    const HeightImage image = read_exr_heights(world.read("out/godot/terrain3d/land-" + map + ".exr"), {});
    return image.samples.at((512 - y) / 2 * image.width + x / 2);
  };
  EXPECT_THAT(world.read("out/godot/README.md"), HasSubstr("import position (0, -512)"));
  EXPECT_NEAR(at("height", 100, 40), 10 + 3 * 0.9092974, 1e-5);
  EXPECT_EQ(std::bit_cast<std::uint32_t>(at("control", 100, 40)), 0U);
  EXPECT_EQ(std::bit_cast<std::uint32_t>(at("control", 240, 40)), 1U << 27 | 1U << 22);
  EXPECT_EQ(std::bit_cast<std::uint32_t>(at("control", 300, 40)) & 4, 4U);
}

TEST_F(EngineFolders, WhatAnAssetSaysOfAnEngineIsChecked) {
  const auto refusal = [&](std::string_view key) {
    world.write("world.toml", WorldFolder::kWorld);
    world.replace("size = 4,", "size = 4, " + std::string(key) + ",");
    return build().errors;
  };
  EXPECT_THAT(refusal("godot = 'props/oak.tscn'"), AllOf(HasSubstr("world.toml:14"), HasSubstr("res://")));
  EXPECT_THAT(refusal("godot = { path = 'res://oak.tscn', batched = true }"), HasSubstr("only a mesh"));
  EXPECT_THAT(refusal("unity = { properties = { wood = 'timbre' } }"),
              AllOf(HasSubstr("world.toml:14"), HasSubstr(R"(did you mean "timber")")));
  EXPECT_EQ(refusal("unreal = { path = '/Game/SM_Oak', instance_data = 'timber' }"), "");
  EXPECT_THAT(world.read("out/unreal/actors/256/0_0.json"),
              AllOf(HasSubstr(R"("kind":"batch")"), HasSubstr(R"("data":[3,0,0,0,)")));
  EXPECT_EQ(refusal("unreal = { path = '/Game/SM_Oak_C.SM_Oak_C', batched = true }"), "");
  EXPECT_EQ(refusal(R"(unreal = "/Script/Engine.Blueprint'/Game/Oak.Oak'")"), "");
  EXPECT_THAT(world.read("out/unreal/actors/256/0_0.json"),
              AllOf(HasSubstr(R"("kind":"actor")"), HasSubstr(R"("path":"/Game/Oak.Oak_C")")));
  refusal("godot = { instance_data = 'age' }");
  EXPECT_THAT(world.run({"check", "."}).errors, HasSubstr(R"(no instance has the attribute "age")"));
}

TEST_F(EngineFolders, EachTerrainHasMapsOfItsOwnOnAnyFileSystem) {
  world.write("world.toml",
              std::string(WorldFolder::kWorld) + "Land = { type = 'terrain', height = ['@hills', '@hills'] }\n");
  ASSERT_EQ(build().errors, "");
  std::set<std::string> maps;
  for (const auto& file : files("out/godot/terrain3d")) {
    maps.insert(file.first.ends_with("-height.exr") ? in_lower_case(file.first) : "land-height.exr");
  }
  EXPECT_EQ(maps.size(), 3U);
}

TEST_F(EngineFolders, ARegionSaysWhatItDeletedAndAFolderInTheWayIsNamed) {
  build();
  EXPECT_THAT(world.output_of({"build", ".", "--format", "usd", "--region=0,0,64,64"}),
              testing::ContainsRegex("Deleted [0-9]+ files"));
  std::filesystem::create_directories(world / "out/usd/cells/64/1_1.usda");
  EXPECT_THAT(build({"--force"}).errors, HasSubstr("1_1.usda: is a folder where the export has a file"));
}

TEST(Exports, CurvesTravelThroughCellsAndTheOriginMovesEveryFormat) {
  const WorldFolder world;
  world.write("world.toml", std::string(WorldFolder::kWorld) + "lanes = { type = 'output_curve', curves = '@road' }\n");
  world.output_of({"build", ".", "--format", "cells"});
  world.output_of({"export", "out", "--format", "geojson,obj,csv", "--origin=100,100,12"});
  EXPECT_THAT(world.read("out/curves.geojson"), HasSubstr("[[-90,-80,-12],[-60,-76,-12],[-30,-80,-12]]"));
  EXPECT_THAT(world.read("out/meshes.obj"), HasSubstr("v -3 -3 3"));
  EXPECT_THAT(world.read("out/instances.csv"), HasSubstr(",oak,-50,-50,"));
  EXPECT_THAT(world.run({"build", ".", "--format", "cells", "--origin=1,2"}).errors, HasSubstr("croft export"));
}

TEST(Exports, ARasterComesBackFromEachImageAndInfoDescribesIt) {
  const WorldFolder world;
  for (const std::string name : {"a.exr", "a.r16", "a.png"}) {
    std::vector<std::string> words{"inspect", ".", "--node", "hills", "-o", name, "--range=-3,29.7675"};
    words.resize(name == "a.exr" ? 6 : 7);
    world.output_of(words);
    const auto report = nlohmann::json::parse(world.output_of({"info", name, "--json"}));
    EXPECT_EQ(report["size"], (nlohmann::json{129, 129}));
    const double highest = report["values"][1];
    EXPECT_NEAR(name == "a.exr" ? highest : highest / 2000 - 3, 28.6, 0.002) << name;
  }
  world.write("t.csv", "Plot\nLon;Lat\n4,5;50\n");
  EXPECT_THAT(world.output_of({"info", "t.csv"}),
              AllOf(HasSubstr("decimal comma, and its header on line 2"), HasSubstr("longitude = 4.50000")));
}

}  // namespace
}  // namespace croft::test
