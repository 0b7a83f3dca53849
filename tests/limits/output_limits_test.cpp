#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/world_folder.hpp"

namespace croft::test {
namespace {

class LargeOutput : public testing::Test {
 protected:
  // Each terrain has a sample, and `seeds` a point, for each square metre.
  void write_world(int side, int terrains) const {
    std::string text = fmt::format(R"(format = 1
world = {{ bounds = [0, 0, {0}, {0}] }}
[nodes]
flat = {{ type = "formula", value = "0" }}
seeds = {{ type = "scatter", pattern = "grid", spacing = 1 }}
)",
                                   side);
    for (int terrain = 0; terrain < terrains; ++terrain) {
      text += fmt::format("land{} = {{ type = 'terrain', height = '@flat' }}\n", terrain);
    }
    world.write("world.toml", text);
  }

  void expect_refused(const std::vector<std::string>& words, const std::string& message) const {
    const Ending ending = run_capped(world.path(), words);
    EXPECT_EQ(ending.status, 2) << ending.errors;
    EXPECT_THAT(ending.errors, testing::HasSubstr(message));
    EXPECT_FALSE(std::filesystem::exists(world / "out"));
  }

  WorldFolder world;
};

TEST_F(LargeOutput, IsRefusedForItsFormatByABuildAndByAPlan) {
  write_world(20'000, 1);
  for (const char* command : {"build", "plan"}) {
    expect_refused({command, "."}, "world.glb would take at least 11.92 GiB, and the limit is 2 GiB");
    expect_refused({command, ".", "--format=unity"}, "the terrain is over 16385 samples wide");
    expect_refused({command, ".", "--format=unreal"}, "the terrain is over 16385 samples wide");
  }
  world.output_of({"plan", ".", "--format=cells"});
}

TEST_F(LargeOutput, IsRefusedIfTheDiskCannotHoldIt) {
  // Over 100 TB.
  write_world(90'000, 150);
  expect_refused({"build", ".", "--format=gltf,usd,godot"}, "out: the export would take at least 126734.38 GiB more");
}

TEST_F(LargeOutput, IsRefusedAsAPicture) {
  write_world(20'000, 1);
  expect_refused({"render", "."}, "too many samples for one picture, which holds 300 million");
  expect_refused({"inspect", ".", "--node=flat", "-o", "out/flat.exr"}, "the limit is 16385 a side");
  expect_refused({"render", ".", "--width=16385"}, "from 1 to 16384");
  write_world(20'000, 0);
  expect_refused({"render", ".", "--node=seeds"}, "too many points for one picture, which holds 100 million");
}

TEST_F(LargeOutput, APlanThatIsNestedDeeplyIsDamaged) {
  constexpr std::size_t kDepth = 300'000;
  world.write("plan.json", R"({"a":)" + std::string(kDepth, '[') + std::string(kDepth, ']') + R"(,"b":1,"c":2})");
  expect_refused({"task", "plan.json", "0"}, "plan.json: is damaged, or is not a plan");
}

}  // namespace
}  // namespace croft::test
