#include "support/project_paths.hpp"
#include "support/world_folder.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(NewNode, WritesAScriptThatIsListedAndWorksAsItIs) {
  const WorldFolder folder;
  folder.output_of({"new", "--node", "shrinking"});
  EXPECT_THAT(folder.read("scripts/types/croft.lua"), HasSubstr("---@meta"));
  EXPECT_THAT(folder.output_of({"nodes"}), testing::ContainsRegex("Scripts +shrinking +Makes points smaller"));
  EXPECT_THAT(folder.output_of({"nodes", "shrinking", "--world", "."}), HasSubstr("line (a number; 1 to 5000 m"));
  folder.replace(R"(points = "@sunk")", R"(points = "@small")");
  folder.replace("[nodes]", "[nodes]\nsmall = { type = \"shrinking\", points = \"@sunk\", line = 9 }");
  EXPECT_THAT(folder.output_of({"verify", "."}),
              AllOf(HasSubstr("same       custom nodes given"), Not(HasSubstr("DIFF"))));

  EXPECT_THAT(folder.run({"new", ".", "--node", "shrinking"}).errors, HasSubstr("already exists"));
  EXPECT_THAT(folder.run({"new", "--node", "../out"}).errors, HasSubstr("letters, digits"));
  EXPECT_THAT(folder.run({"new", "--node", "a", "--form", "prefabs"}).errors, HasSubstr(R"(did you mean "prefab")"));
}

TEST(NewNode, ABrokenScriptLeavesTheOtherNodesListed) {
  const WorldFolder folder;
  folder.write("scripts/broken.lua", "\nif");
  const Ending listed = folder.run({"nodes"});
  EXPECT_THAT(listed.output, HasSubstr("scatter"));
  EXPECT_THAT(listed.errors, HasSubstr("broken.lua:2: "));
  EXPECT_EQ(folder.run({"nodes", "broken"}).status, 2);
}

constexpr std::string_view kLawlessSource = R"(#include <cmath>
#include "croft/plugin.hpp"
using namespace croft;
constexpr Input<Points> kIn{"points", "", {.items = Items::each}};
constexpr Output<Points> kOut{"points", ""};
NodeType with(std::string_view name, Points (*change)(Points)) {
  return {.name = name, .pins = {kIn, kOut},
          .prepare = [=](Setup&) -> Evaluate { return [=](Run& run) { run.set(kOut, change(run[kIn])); }; }};
}
const NodeType kEveryOther = with("every_other", [](Points points) {
  return points.subset(rows_where(points.size, [](std::size_t row) { return row % 2 == 0; }));
});
const NodeType kSwelling = with("swelling", [](Points points) {
  points[Field::sx] = 50 + std::sin(points[Field::qx][0]);
  return points;
});
CROFT_PLUGIN(kEveryOther, kSwelling)
)";

void run_cmake(const WorldFolder& folder, std::vector<std::string> words) {
  const Ending ending = run_other_program("cmake", folder.path(), std::move(words));
  ASSERT_EQ(ending.status, 0) << ending.output << ending.errors;
}

void build_plugins_outside_the_tree(const WorldFolder& folder) {
  std::filesystem::copy(source_folder() / "examples/plugin", folder / "plugin");
  folder.write("plugin/lawless.cpp", kLawlessSource);
  folder.write("plugin/CMakeLists.txt", folder.read("plugin/CMakeLists.txt") +
                                            "add_library(lawless MODULE lawless.cpp)\n"
                                            "target_link_libraries(lawless PRIVATE Croft::plugin)\n");
  run_cmake(folder, {"--install", build_folder(), "--prefix", folder / "installed"});
  run_cmake(folder,
            {"-S", "plugin", "-B", "made", "-G", "Ninja", "-DCMAKE_PREFIX_PATH=" + (folder / "installed").string()});
  run_cmake(folder, {"--build", "made"});
}

// One test, because building them takes most of its time.
TEST(Plugin, IsBuiltOutsideTheTreeLoadedOnlyIfNamedAndHeldToTheLaws) {
  const WorldFolder folder;
  ASSERT_NO_FATAL_FAILURE(build_plugins_outside_the_tree(folder));
  folder.replace("[nodes]", R"([nodes]
pair = { type = "points", at = [[20, 20], [23, 20]] }
lee = { type = "shelter", points = "@pair" }
wood = { type = "shelter", points = "@seeds" })");
  const std::vector<std::string> inspect{"inspect", ".", "--node", "lee", "--csv"};
  const auto with = [](std::vector<std::string> words, const std::string& plugin) {
    words.insert(words.end(), {"--plugin", plugin});
    return words;
  };
  EXPECT_THAT(folder.output_of(with(inspect, "made/libshelter.so")),
              AllOf(HasSubstr("shelter\n"), HasSubstr(",0.75\n")));
  EXPECT_THAT(folder.output_of(with({"nodes"}, "made/libshelter.so")), testing::ContainsRegex("Plug-ins +shelter"));
  EXPECT_THAT(folder.output_of(with({"verify", "."}, "made/libshelter.so")), Not(HasSubstr("DIFFERENT")));

  folder.write("settings.toml", R"(plugins = ["made/libshelter.so"])");
  EXPECT_THAT(folder.run(inspect).errors, HasSubstr(R"(there is no node type "shelter")"));
  folder.write("home/croft/settings.toml", R"(plugins = ["../../made/libshelter.so"])");
  const Ending by_settings = run_other_program(
      "env", folder.path(), {"XDG_CONFIG_HOME=" + (folder / "home").string(), "installed/bin/croft", "check", "."});
  EXPECT_EQ(by_settings.status, 0) << by_settings.errors;

  folder.write("old.so", folder.read("made/libshelter.so"));
  folder.replace("croft plug-in for 0.", "croft plug-in for 9.", "old.so");
  EXPECT_THAT(folder.run(with(inspect, "old.so")).errors, HasSubstr("old.so: this plug-in was built for Croft 9."));
  EXPECT_THAT(folder.run(with(inspect, "world.toml")).errors, HasSubstr("this is no plug-in"));

  folder.write("world.toml", std::string(WorldFolder::kWorld) + R"(odd = { type = "every_other", points = "@seeds" })");
  const Ending ordered = folder.run(with({"verify", "."}, "made/liblawless.so"));
  EXPECT_EQ(ordered.status, 1);
  EXPECT_THAT(ordered.output,
              AllOf(HasSubstr("DIFFERENT  custom nodes given"), HasSubstr("DIFFERENT  custom nodes' maths")));
  EXPECT_THAT(ordered.errors,
              AllOf(HasSubstr(R"(node "odd": it is the first to differ)"), HasSubstr(R"(C library's "sin")")));
  folder.replace("every_other", "swelling");
  EXPECT_THAT(folder.run(with({"verify", "."}, "made/liblawless.so")).errors, HasSubstr("larger bounds than declared"));
}

}  // namespace
}  // namespace croft::test
