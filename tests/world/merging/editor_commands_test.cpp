#include <gmock/gmock.h>

#include "croft/server/tools/toolset.hpp"
#include "croft/world/merging/git_setup.hpp"
#include "croft/world/merging/merge_file.hpp"
#include "support/edited_world.hpp"

namespace croft::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Commands = std::vector<std::string_view>;

// Two people's commands on a world that is set up for git, merged file by file.
class TwoEditors : public testing::Test, public EditedWorld {
 protected:
  TwoEditors()
      : EditedWorld(R"([nodes]
ground = { type = "noise", wavelength = 90, range = [0, 4] }
land = { type = "terrain", height = "@ground" }
seeds = { type = "scatter", surface = "@ground", density = 0.02 }
trees = { type = "spawn", points = "@seeds", assets = "pine" }
)") {
    write(".gitattributes", merging::with_merge_attributes(""));
  }

  FileView after(const Commands& commands) {
    const FileView before = files;
    for (const std::string_view command : commands) {
      const Json given = Json::parse(command);
      const server::ToolCommand* tool = server::find_tool_command(given["do"].get<std::string>());
      files = tool->apply({.file = path() / "world.toml", .files = files}, given).files;
    }
    return std::exchange(files, before);
  }
  void start_with(const Commands& commands) { files = after(commands).saved(); }

  void merge(const Commands& our_commands, const Commands& their_commands) {
    const merging::Three<FileView> views{files, after(our_commands), after(their_commands)};
    files = views[merging::kOurs];
    for (const std::filesystem::path& file : changed_between(views[merging::kBase], views[merging::kTheirs])) {
      merging::Three<std::string> versions;
      std::ranges::transform(views, versions.begin(),
                             [&](const FileView& view) { return view.version(file) ? view.read(file) : ""; });
      if (versions[merging::kOurs] != versions[merging::kBase]) {
        shared.push_back(file.lexically_relative(path()));
      }
      const merging::MergedFile merged = merging::merge_file(versions, file);
      EXPECT_TRUE(merged.warnings.empty());
      std::ranges::transform(merged.conflicts, std::back_inserter(conflicts), &Diagnostic::message);
      files = files.with(file, merged.bytes);
    }
  }

  // The merge must build what one person builds who gives both commands.
  void expect_both(std::string_view ours, std::string_view theirs) {
    const FileView in_turn = after({ours, theirs});
    merge({ours}, {theirs});
    ASSERT_THAT(conflicts, IsEmpty()) << text("world.toml");
    const std::string merged = built();
    files = in_turn;
    EXPECT_EQ(merged, built());
  }

  static constexpr std::string_view kSouthRoad =
      R"({"do": "draw_curve", "kind": "road", "through": [[4, 8, 0], [30, 9, 0], [60, 8, 0]]})";
  static constexpr std::string_view kNorthRoad =
      R"({"do": "draw_curve", "kind": "road", "through": [[-4, 50, 0], [60, 52, 0]]})";

  /// The files that both changed.
  std::vector<std::string> shared;
  std::vector<std::string> conflicts;
};

TEST_F(TwoEditors, DrawLaterRoadsInFilesOfTheirOwn) {
  start_with({R"({"do": "draw_curve", "kind": "road", "through": [[4, 30, 0], [60, 30, 0]]})"});
  expect_both(kSouthRoad, kNorthRoad);
  EXPECT_THAT(shared, IsEmpty());
  EXPECT_TRUE(has("curves/road_4e8n.toml") && has("curves/road_4w50n.toml"));
}

TEST_F(TwoEditors, BothDrawTheFirstRoad) {
  expect_both(kSouthRoad, kNorthRoad);
  EXPECT_THAT(shared, ElementsAre("world.toml"));
}

TEST_F(TwoEditors, DrawTheFirstRoadAndTheFirstFence) {
  expect_both(kSouthRoad, R"({"do": "draw_curve", "kind": "fence", "through": [[4, 50, 0], [60, 50, 0]]})");
  EXPECT_THAT(shared, ElementsAre("world.toml"));
}

TEST_F(TwoEditors, ConflictIfBothGiveTheTerrainAnotherHeight) {
  merge({kSouthRoad}, {R"({"do": "draw_curve", "kind": "river", "through": [[4, 50, 0], [60, 50, 0]]})"});
  EXPECT_THAT(conflicts, testing::Contains(HasSubstr("nodes.land.height")));
}

TEST_F(TwoEditors, DropTheSamePresetInTwoPlaces) {
  expect_both(R"({"do": "drop", "type": "forest", "at": [15, 15, 0], "radius": 10})",
              R"({"do": "drop", "type": "forest", "at": [45, 45, 0], "radius": 10})");
  EXPECT_THAT(shared, ElementsAre("world.toml"));
}

TEST_F(TwoEditors, AddPointsToTwoSpansOfOneCurve) {
  start_with({kSouthRoad});
  merge({R"({"do": "insert_curve_point", "curve": "road_4e8n", "index": 1, "at": [15, 12, 0]})"},
        {R"({"do": "insert_curve_point", "curve": "road_4e8n", "index": 2, "at": [45, 12, 0]})"});
  EXPECT_THAT(conflicts, IsEmpty());
  EXPECT_THAT(text("curves/road_4e8n.toml"), testing::ContainsRegex("4, 8.*15, 12.*30, 9.*45, 12.*60, 8"));
  EXPECT_NO_THROW(built());
}

TEST_F(TwoEditors, AddBlocksToOneFile) {
  expect_both(R"({"do": "add_block", "shape": "box", "size": [4, 4, 4], "at": [10, 10, 0]})",
              R"({"do": "add_block", "shape": "box", "size": [4, 4, 4], "at": [50, 50, 0]})");
  EXPECT_THAT(shared, testing::UnorderedElementsAre("blocks/main.toml", "world.toml"));
}

}  // namespace
}  // namespace croft::test
