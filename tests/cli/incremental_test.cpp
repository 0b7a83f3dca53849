#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "croft/core/hash.hpp"
#include "croft/formats/png_writer.hpp"
#include "support/world_folder.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

int cells_evaluated(const WorldFolder& world) {
  return nlohmann::json::parse(world.output_of({"build", ".", "--format", "csv", "--json"}))["cells_built"];
}

std::string some_tree(const WorldFolder& world, std::size_t place) {
  const std::string rows = world.output_of({"inspect", ".", "--node", "trees", "--csv"});
  return rows.substr(rows.find('\n', place % (rows.size() / 2)) + 1, 16);
}

TEST(Incremental, EachKindOfLocalEditEvaluatesOnlyNearbyCells) {
  const WorldFolder world;
  Image heights = Image::blank(129, 129);
  world.write("heights.png", encode_png(heights));
  world.replace("$lift + ", "@map + $lift + ");
  world.write("world.toml",
              world.read("world.toml") + "map = { type = 'heightmap', file = 'heights.png', height = [0, 9] }\n");
  EXPECT_EQ(cells_evaluated(world), 81);
  EXPECT_EQ(cells_evaluated(world), 0);

  world.replace("[nodes]\n", "[nodes]\nfirst = { type = 'noise' }\n");
  world.replace("[assets]\n", "[assets]\nunused = { primitive = 'box' }\n");
  EXPECT_EQ(cells_evaluated(world), 0) << "an unrelated node and asset";
  world.replace("[40, 24]", "[40, 28]");
  EXPECT_EQ(cells_evaluated(world), 2) << "a curve";
  world.replace("12], size = 6", "12], size = 7");
  EXPECT_EQ(cells_evaluated(world), 1) << "a mesh";
  world.replace("density = 0.05", "density = 0.06");
  EXPECT_EQ(cells_evaluated(world), 64) << "the grass alone";
  world.output_of({"override", ".", some_tree(world, 0), "--delete"});
  EXPECT_THAT(cells_evaluated(world), testing::AllOf(testing::Ge(1), testing::Le(4))) << "the first hand edit";
  world.output_of({"paint", ".", "ground", "--brush", "raise", "--at=80,80", "--radius", "4"});
  EXPECT_THAT(cells_evaluated(world), testing::AllOf(testing::Ge(3), testing::Le(14))) << "a dab";
  heights.at(104, 24).red = 200;
  world.write("heights.png", encode_png(heights));
  EXPECT_THAT(cells_evaluated(world), testing::AllOf(testing::Ge(3), testing::Le(14))) << "a pixel";
  world.replace("256, 256]", "320, 256]");
  EXPECT_EQ(cells_evaluated(world), 1 + 4 + 16 + 4) << "wider bounds: the new cells, and the terrain's old edge";
}

void random_edit(const WorldFolder& world, std::uint64_t seed, std::map<std::string, std::string>& texts) {
  const auto number = [&](int which, double most) { return std::floor(unit_fraction(combine(seed, which)) * most); };
  const std::string place = fmt::format("--at={},{}", number(1, 256), number(2, 256));
  const auto retype = [&](const std::string& first, const std::string& now) {
    world.replace(std::exchange(texts.try_emplace(first, first).first->second, now), now);
  };
  switch (static_cast<int>(number(0, 10))) {
    case 0:
      return retype("[40, 24]", fmt::format("[{}.5, {}]", number(1, 256), number(2, 256)));
    case 1:
      return retype("amount = 0.02", fmt::format("amount = {}", 0.01 + number(1, 20) / 1000));
    case 2:
      return retype("center = [100, 100, 12]", fmt::format("center = [{}, {}, 12]", number(1, 256), number(2, 256)));
    case 3:
      return retype("offset = [0, 0, -0.3]", fmt::format("offset = [{}, 0, -0.3]", number(1, 30)));
    case 4:
      return retype("count = 5", fmt::format("count = {}", 1 + number(1, 9)));
    case 5:
      world.output_of({"override", ".", some_tree(world, mix(seed)), "--delete"});
      return;
    case 6:
      world.output_of({"override", ".", some_tree(world, mix(seed)),
                       fmt::format("--move={},{},1", number(1, 100) - 50, number(2, 100) - 50)});
      return;
    case 7:
      world.output_of({"place", ".", "oak", place, "--spawn", "trees"});
      return;
    default:
      world.output_of({"paint", ".", "ground", "--brush", "raise", place, "--radius", "12"});
  }
}

class AnySequenceOfEdits : public testing::TestWithParam<int> {};

TEST_P(AnySequenceOfEdits, GivesWhatACleanBuildDoes) {
  const WorldFolder world;
  world.replace(R"(points = "@blades", assets)", R"(points = "@open", assets)");
  world.write("world.toml", world.read("world.toml") + R"(
open = { type = "difference", points = "@blades", volumes = ["@trees", "@marks"], plan = true }
few = { type = "pick", points = "@clear", count = 5 }
marks = { type = "spawn", points = "@few", assets = "oak" }
laid = { type = "drape", curves = "@road", surface = "@ground" }
pieces = { type = "fit_along", curves = "@laid", length = 3 }
fence = { type = "spawn", points = "@pieces", assets = "tuft" }
)");
  std::map<std::string, std::string> texts;
  for (int edit = 0; edit < 12; ++edit) {
    random_edit(world, combine(GetParam(), edit), texts);
    world.output_of({"build", ".", "-o", "kept", "--format", edit % 2 == 0 ? "cells" : "cells,csv"});
    world.output_of({"build", ".", "-o", "kept", "--format", "csv"});
    std::filesystem::remove_all(world / "clean");
    world.output_of({"build", ".", "-o", "clean", "--format", "cells,csv", "--no-cache"});
    ASSERT_TRUE(world.files_under("kept") == world.files_under("clean")) << "after edit " << edit;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeded, AnySequenceOfEdits, testing::Range(1, 5));

TEST(DiskCache, KeepsToItsLimitAmongSeveralProcesses) {
  const WorldFolder world;
  const auto start = [&](int seed) {
    return std::make_unique<CroftProcess>(
        world.path(), std::vector<std::string>{"build", ".", "--format", "none", "--json", "--cache-size", "1",
                                               "--seed", std::to_string(seed)});
  };
  for (int round = 0; round < 3; ++round) {
    const std::array processes{start(round), start(round), start(round + 1)};
    const auto digest = [&](std::size_t index) {
      return nlohmann::json::parse(processes[index]->wait().output)["digest"];
    };
    const auto clean = nlohmann::json::parse(world.output_of(
        {"build", ".", "--format", "none", "--json", "--no-cache", "--seed", std::to_string(round)}))["digest"];
    EXPECT_EQ(digest(0), clean);
    EXPECT_EQ(digest(1), clean);
    EXPECT_NE(digest(2), clean);
  }
  std::size_t bytes = 0;
  for (const auto& file : world.files_under(".croft")) {
    bytes += file.second.size();
  }
  EXPECT_THAT(bytes, testing::AllOf(testing::Gt(100'000U), testing::Le(1U << 20)));
}

TEST(Watch, BuildsAgainAfterEachSaveAndOutlivesABrokenOne) {
  const WorldFolder world;
  CroftProcess watcher(world.path(), {"build", ".", "--format", "obj", "--watch"});
  const auto comes_to_hold = [&](std::string_view text) {
    for (int wait = 0; wait < 3000; ++wait, std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
      if (std::filesystem::exists(world / "out/meshes.obj") &&
          world.read("out/meshes.obj").find(text) != std::string::npos) {
        return true;
      }
    }
    return false;
  };
  ASSERT_TRUE(comes_to_hold("v 97 "));
  world.replace("12], size = 6", "12], size = = 6");
  std::this_thread::sleep_for(std::chrono::milliseconds(400));
  world.replace("size = = 6", "size = 8");
  EXPECT_TRUE(comes_to_hold("v 96 "));
  EXPECT_THAT(watcher.kill().output, HasSubstr("Digest"));
}

}  // namespace
}  // namespace croft::test
