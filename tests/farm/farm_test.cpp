#include <nlohmann/json.hpp>

#include "support/project_paths.hpp"
#include "support/world_folder.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Words = std::vector<std::string>;

constexpr const char* kEveryFormat = "cells,glb,csv,obj,fbx,geojson,gltf,usd,godot,unity,unreal";

class Farm : public testing::Test {
 protected:
  nlohmann::json plan(Words more = {}) const {
    more.insert(more.begin(), {"plan", ".", "-o", "farmed", "--plan", "plan.json", "--json"});
    return nlohmann::json::parse(world.output_of(more));
  }

  /// Returns what the merge prints.
  std::string run_all(const nlohmann::json& planned) const {
    std::string output;
    for (const nlohmann::json& task : planned["tasks"]) {
      output = world.output_of({"task", "plan.json", task["name"]});
    }
    return output;
  }

  void expect_ninja_equals_local(const std::string& source, Words options) const {
    options.insert(options.begin(), {"build", source, "-o", "local"});
    world.output_of(options);
    options[0] = "plan";
    options[3] = "it's $farmed";
    options.insert(options.end(), {"--ninja", "a b/build.ninja", "--store", "a: store", "--tasks", "5"});
    world.output_of(options);
    const Ending ninja = run_other_program("ninja", world / "a b", {});
    ASSERT_EQ(ninja.status, 0) << ninja.output;
    const auto farmed = world.files_under("it's $farmed"), local = world.files_under("local");
    EXPECT_EQ(farmed.size(), local.size());
    for (const auto& [name, bytes] : local) {
      EXPECT_TRUE(farmed.contains(name) && farmed.at(name) == bytes) << name;
    }
  }

  WorldFolder world;
};

TEST_F(Farm, NinjaMakesEveryFormatAsALocalBuildDoes) {
  expect_ninja_equals_local(".",
                            {"--format", kEveryFormat, "--seed", "7", "--set", "lift=2", "--region=-9,3,201.5,250"});
}

TEST_F(Farm, AnExampleWithErosionRoadsAndTexturesIsTheSameToo) {
  std::filesystem::copy(source_folder() / "examples/valley", world / "valley",
                        std::filesystem::copy_options::recursive);
  expect_ninja_equals_local("valley", {"--format", "cells,glb,godot"});
}

TEST_F(Farm, WholeAreaNodesComeFirstAndAreMadeOnce) {
  world.replace(R"(base = "@hills" })", R"(base = "@twice" }
once = { type = "erode", terrain = "@hills", area = [0, 0, 256, 256] }
twice = { type = "erode", terrain = "@once", area = [0, 0, 256, 256] })");
  const nlohmann::json tasks = plan({"--tasks", "3"})["tasks"];
  Words listed;
  for (const nlohmann::json& task : tasks) {
    listed.push_back(task.value("node", task["name"].get<std::string>()) + task["needs"].dump());
  }
  EXPECT_EQ(listed.front(), "once[]");
  EXPECT_EQ(listed.at(1), R"(twice["whole-0"])");
  EXPECT_THAT(listed, testing::Contains(R"(cells-2["whole"])"));
  EXPECT_EQ(listed.back(), R"(merge["cells-0","cells-1","cells-2"])");
}

TEST_F(Farm, ATaskIsIdempotentAndAnEditCostsOnlyItsCells) {
  EXPECT_THAT(run_all(plan({"--format", "cells"})), HasSubstr("in 81 cells, of which 81"));
  const auto first = world.files_under("farmed");
  EXPECT_THAT(world.output_of({"task", "plan.json", "cells-0"}), HasSubstr("of which 0 had"));
  // As after a machine's crash.
  for (const auto& file : world.files_under(".croft/farm/cells/cells/256")) {
    std::filesystem::remove(world / ".croft/farm/cells/cells/256" / file.first);
  }
  EXPECT_THAT(world.run({"task", "plan.json", "merge"}).errors, HasSubstr(R"(run the task "cells-0" again)"));
  run_all(plan({"--format", "cells", "--tasks", "7"}));
  EXPECT_TRUE(world.files_under("farmed") == first);

  world.replace("[100, 100, 12]", "[101, 100, 12]");
  EXPECT_THAT(run_all(plan({"--format", "cells"})), HasSubstr("of which 5 had"));
}

TEST_F(Farm, AWorkerWithOtherInputsOrAnotherVersionRefuses) {
  world.output_of({"paint", ".", "ground", "--brush", "raise", "--at=30,30", "--radius", "9"});
  plan();
  const auto refusal = [&] { return world.run({"task", "plan.json", "cells-0"}).errors; };
  const std::string tile = "sculpt/ground/0_0.exr", bytes = world.read(tile);
  world.output_of({"paint", ".", "ground", "--brush", "raise", "--at=30,30", "--radius", "9"});
  EXPECT_THAT(refusal(), HasSubstr("0_0.exr: differs from the one that was planned"));
  std::filesystem::remove(world / tile);
  EXPECT_THAT(refusal(), HasSubstr("0_0.exr: is missing"));
  world.write(tile, bytes);
  world.write("sculpt/ground/9_9.exr", bytes);
  EXPECT_THAT(refusal(), HasSubstr("9_9.exr: was not there"));
  std::filesystem::remove(world / "sculpt/ground/9_9.exr");
  world.replace("lift = 0", "lift = = 1");
  EXPECT_THAT(refusal(), HasSubstr("world.toml: differs"));
  world.write("world.toml", WorldFolder::kWorld);
  EXPECT_EQ(refusal(), "");
  EXPECT_THAT(world.run({"task", "plan.json", "merge"}).errors, HasSubstr(R"("cells-1" is not done)"));
  EXPECT_FALSE(std::filesystem::exists(world / "farmed"));

  nlohmann::json other = plan();
  other["source"] = "0123456789abcdef";
  world.write("plan.json", other.dump());
  EXPECT_THAT(refusal(), AllOf(HasSubstr("0123456789abcdef"), HasSubstr("use the same program")));
  world.write("plan.json", other.dump().substr(0, 99));
  EXPECT_THAT(refusal(), HasSubstr("plan.json: is damaged"));
}

TEST_F(Farm, APlanMovesWithItsWorldAndAStoreTakesNoOnesFolder) {
  const nlohmann::json planned = plan({"--format", "csv"});
  const WorldFolder elsewhere;
  std::filesystem::copy_file(world / "plan.json", elsewhere / "plan.json");
  std::ranges::for_each(planned["tasks"],
                        [&](const auto& task) { elsewhere.output_of({"task", "plan.json", task["name"]}); });
  world.output_of({"build", ".", "--format", "csv"});
  EXPECT_EQ(elsewhere.read("farmed/instances.csv"), world.read("out/instances.csv"));
  EXPECT_THAT(world.run({"plan", ".", "--store", "out"}).errors, HasSubstr("holds other things"));
}

TEST(TeamCache, AColleaguesFirstBuildEvaluatesNothing) {
  const ScratchFolder share;
  const WorldFolder first, second, third;
  const auto built = [&](const WorldFolder& world, const std::string& format, const std::filesystem::path& cache) {
    return nlohmann::json::parse(world.output_of({"build", ".", "--json", "--format", format, "--team-cache", cache}));
  };
  std::filesystem::permissions(share.path(), std::filesystem::perms::group_all, std::filesystem::perm_options::add);
  // What was built before the share was there is handed on too.
  EXPECT_THAT(first.run({"build", ".", "--team-cache", share / "unmounted"}).errors, HasSubstr("no such folder"));
  const nlohmann::json made = built(first, "cells", share.path()), fetched = built(second, "cells", share.path());
  EXPECT_EQ(fetched["cells_built"], 0);
  EXPECT_EQ(fetched["digest"], made["digest"]);

  for (const auto& entry : std::filesystem::recursive_directory_iterator(share.path())) {
    if (entry.is_directory()) {
      EXPECT_EQ(entry.status().permissions(), std::filesystem::status(share.path()).permissions());
    } else if (entry.path().extension() == ".entry") {
      std::filesystem::resize_file(entry, entry.file_size() - 1);
    }
  }
  EXPECT_EQ(built(second, "none", share.path())["cells_built"], 0);
  const nlohmann::json mended = built(third, "none", share.path());
  EXPECT_EQ(mended["cells_built"], made["cells"]);
  EXPECT_EQ(mended["digest"], made["digest"]);
}

}  // namespace
}  // namespace croft::test
