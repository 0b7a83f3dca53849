#include <gmock/gmock.h>

#include "croft/core/text.hpp"
#include "croft/world/merging/merge_file.hpp"
#include "support/conflict_markers.hpp"

namespace croft::test {
namespace {

using merging::MergedFile;
using testing::HasSubstr;

constexpr std::string_view kFormatLine = "format = 1\n";

// The texts are those after the first line.
MergedFile joined_toml(const std::string& base, const std::string& ours, const std::string& theirs,
                       const char* file = "world.toml") {
  const std::string first(kFormatLine);
  MergedFile merged = merging::merge_file({base.empty() ? "" : first + base, first + ours, first + theirs}, file);
  EXPECT_TRUE(merged.warnings.empty()) << merged.warnings[0].text();
  merged.bytes.erase(0, first.size());
  return merged;
}

std::string clean_toml(const std::string& base, const std::string& ours, const std::string& theirs,
                       const char* file = "world.toml") {
  const MergedFile merged = joined_toml(base, ours, theirs, file);
  EXPECT_TRUE(merged.conflicts.empty()) << merged.conflicts[0].text();
  return merged.bytes;
}

// Checks that each side can be had back.
std::string only_conflict(const std::string& base, const std::string& ours, const std::string& theirs) {
  const MergedFile merged = joined_toml(base, ours, theirs);
  EXPECT_EQ(settled(merged.bytes, merging::kOurs), ours);
  EXPECT_EQ(settled(merged.bytes, merging::kTheirs), theirs);
  EXPECT_EQ(merged.conflicts.size(), 1);
  return merged.conflicts.empty() ? "" : merged.conflicts[0].message;
}

TEST(TomlMerge, JoinsKeysOfOneLine) {
  EXPECT_EQ(
      clean_toml("[nodes]\na = { x = 1.50, y = 2, z = 'q' }  # hills\n", "[nodes]\na = { x = 1.50, y = 3 }  # hills\n",
                 "[nodes]\na = { x = 1e3, w = 0, y = 2, z = 'q' }  # high hills\n"),
      "[nodes]\na = { x = 1e3, w = 0, y = 3 }  # high hills\n");
}

TEST(TomlMerge, KeepsWhatBothAddInOnePlaceWithItsComments) {
  EXPECT_EQ(
      clean_toml("[nodes]\na.x = 1\n", "[nodes]\na.x = 1\n# Mine\nb.x = 2\n\n[nodes.d]\nx = 4\n",
                 "[nodes]\n# First\na.x = 1\n# Yours\nc.x = 3 # three\n\n# Long\n[nodes.e] # form\nx = 5\n# End\n"),
      "[nodes]\n# First\na.x = 1\n# Mine\nb.x = 2\n# Yours\nc.x = 3 # three\n\n[nodes.d]\nx = 4\n"
      "\n# Long\n[nodes.e] # form\nx = 5\n# End\n");
}

TEST(TomlMerge, KeepsBothVersionsOfAComment) {
  EXPECT_EQ(clean_toml("# Old\na = 1 # x\n", "# Mine\na = 1 # y\n", "# Yours\na = 1 # z\n"),
            "# Mine\n# Yours\na = 1 # y # z\n");
  EXPECT_EQ(clean_toml("a = 1\nb = 2\n", "b = 2\n", "# Why\na = 1\nb = 2\n"), "b = 2\n# Why\n");
}

TEST(TomlMerge, FollowsATableIntoAnotherForm) {
  const std::string base = "[nodes]\na = { x = 1, y = 2 }\n";
  const std::string changed = "[nodes]\na = { x = 1, y = 5, z = 6 }\n";
  const std::string headed = "[nodes.a]\nx = 4 # four\ny = 2\n";
  EXPECT_EQ(clean_toml(base, changed, headed), "[nodes.a]\nx = 4 # four\ny = 5\nz = 6\n");
  EXPECT_EQ(clean_toml(base, headed, changed), "[nodes.a]\nx = 4 # four\ny = 5\nz = 6\n");
  EXPECT_EQ(clean_toml(base, "[nodes]\na.x = 4\n\"a\".y = 2\n", changed), "[nodes]\na.x = 4\n\"a\".y = 5\na.z = 6\n");
}

TEST(TomlMerge, MarksOnlyTheValueThatBothChanged) {
  const MergedFile merged = joined_toml("[nodes.a]\nx = 1\ny = 1\nz = 1\n", "[nodes.a]\nx = 2\ny = 2\nz = 1\n",
                                        "[nodes.a]\nx = 1\ny = 3\nz = 3\n");
  EXPECT_EQ(merged.bytes, "[nodes.a]\nx = 2\n<<<<<<< ours\ny = 2\n=======\ny = 3\n>>>>>>> theirs\nz = 3\n");
  ASSERT_EQ(merged.conflicts.size(), 1);
  EXPECT_THAT(merged.conflicts[0].text(), HasSubstr("world.toml:4: both changed nodes.a.y; keep"));
}

TEST(TomlMerge, DoesNotBlendWhatIsOneThing) {
  EXPECT_THAT(only_conflict("at = [0, 0]\n", "at = [1, 0]\n", "at = [0, 1]\n"), HasSubstr("changed at;"));
  EXPECT_THAT(only_conflict("[nodes]\na = { x = 1 }\n", "[nodes]\n", "[nodes]\na = { x = 1, y = 2 }\n"),
              HasSubstr("nodes.a;"));
  EXPECT_THAT(only_conflict("[nodes]\n", "[nodes]\na = { x = 1 }\n", "[nodes]\na = { y = 2 }\n"),
              HasSubstr("nodes.a;"));
  EXPECT_THAT(only_conflict("", "through = [[0, 0], [1, 1]]\nwidth = 2\n", "through = [[5, 5], [6, 6]]\n"),
              HasSubstr("the whole file"));
}

TEST(TomlMerge, JoinsOverridesByInstance) {
  const auto entry = [](char id, const char* edit) {
    return "\n[instances." + std::string(16, id) + "]\n" + edit + '\n';
  };
  EXPECT_EQ(clean_toml("", entry('1', "lift = 1") + entry('5', "lift = 5"), entry('3', "lift = 3")),
            entry('1', "lift = 1") + entry('3', "lift = 3") + entry('5', "lift = 5"));
  EXPECT_EQ(clean_toml(entry('1', "lift = 1"), "", entry('1', "lift = 1") + entry('3', "lift = 3")),
            entry('3', "lift = 3"));
  EXPECT_THAT(only_conflict(entry('1', "lift = 1"), entry('1', "lift = 1\ndelete = true"), entry('1', "lift = 2")),
              HasSubstr("instances.1111111111111111;"));
}

TEST(TomlMerge, JoinsLayersByName) {
  const auto layer = [](const std::string& name, const char* rest = "") {
    return "\n[[layers]]\nname = '" + name + "'\n" + rest;
  };
  EXPECT_EQ(clean_toml(layer("a") + layer("b") + layer("c"), layer("new") + layer("c") + layer("b", "mask = 1\n"),
                       layer("a") + layer("b", "priority = 2\n") + layer("c") + layer("d")),
            layer("new") + layer("c") + layer("d") + layer("b", "mask = 1\npriority = 2\n"));
  EXPECT_EQ(clean_toml("a = 1\n", "a = 1\n" + layer("a"), "a = 1\n" + layer("b")), "a = 1\n" + layer("a") + layer("b"));
  EXPECT_THAT(only_conflict(layer("a"), layer("a", "mask = 1\n"), layer("a", "mask = 2\n")),
              HasSubstr(R"(layers["a"].mask)"));
}

TEST(TomlMerge, JoinsListsOfWires) {
  EXPECT_EQ(clean_toml("p = ['@a', '@b']\n", "p = ['@b', '@c']\n", "p = ['@a', '@b', '@d']\n"),
            "p = ['@b', '@c', '@d']\n");
  EXPECT_EQ(clean_toml("p = '@a'\n", "p = ['@a', '@b']\n", "p = ['@a', '@c']\n"), "p = ['@a', '@b', '@c']\n");
  EXPECT_THAT(only_conflict("p = ['@a']\n", "p = ['@b']\n", "p = ['@c']\n"), HasSubstr("p[0]"));
  EXPECT_THAT(only_conflict("p = ['@a']\n", "p = ['@b', '@d']\n", "p = ['@c']\n"), HasSubstr("changed p;"));
}

TEST(TomlMerge, JoinsControlPoints) {
  EXPECT_EQ(clean_toml("through = [\n  [0, 0], # gate\n  [5, 0],\n  { at = [9, 9], id = 3 },\n]\n",
                       "through = [\n  { at = [1, 1], id = 'f' }, # gate\n  [5, 0],\n  { at = [8, 8], id = 3 },\n]\n",
                       "through = [\n  { at = [0, 0], roll = 2 }, # gate\n  [5, 0],\n  [7, 2], # bend\n"
                       "  { at = [9, 9], id = 3, width = 2 },\n]\n"),
            "through = [\n  { at = [1, 1], id = 'f', roll = 2 }, # gate\n  [5, 0],\n  [7, 2], # bend\n"
            "  { at = [8, 8], id = 3, width = 2 },\n]\n");
  const std::string base = "through = [[0, 0], [9, 0]]\n";
  EXPECT_THAT(only_conflict(base, "through = [[0, 0], [4, 1], [9, 0]]\n", "through = [[0, 0], [2, 1], [9, 0]]\n"),
              HasSubstr("the new points of through"));
  EXPECT_THAT(only_conflict(base, "through = [{ at = [1, 1], id = 3 }, [0, 0], [9, 0]]\n",
                            "through = [[0, 0], [9, 0], { at = [1, 1], id = 3 }]\n"),
              HasSubstr("the new points of through"));
}

TEST(TomlMerge, NeverMixesTwoNumberingsOfABlock) {
  const auto block = [](const std::string& vertices, const std::string& faces) {
    return "[blocks.b]\nvertices = [" + vertices + "]\nfaces = [" + faces + "]\n";
  };
  const std::string base = block("[0, 0], [1, 0], [0, 1]", "[0, 1, 2]");
  const std::string moved = block("[0, 0], [2, 0], [0, 1]", "[0, 1, 2]");
  EXPECT_EQ(clean_toml(base, moved, block("[0, 0], [1, 0], [0, 3]", "[0, 1, 2]")),
            block("[0, 0], [2, 0], [0, 3]", "[0, 1, 2]"));
  EXPECT_THAT(only_conflict(base, moved, block("[0, 0], [1, 0], [0, 1], [1, 1]", "[0, 1, 3, 2]")),
              HasSubstr("the shape of blocks.b"));
}

TEST(TomlMerge, KeepsTheOrderOfBlocks) {
  const std::string a = "[blocks.a]\n", b = "[blocks.b]\n", c = "[blocks.c]\n";
  EXPECT_EQ(clean_toml(a + b + c, a + "yaw = 1\n" + b + c, c + a + b), c + a + "yaw = 1\n" + b);
  EXPECT_THAT(only_conflict(a + b + c, b + a + c, a + c + b), HasSubstr("the order of blocks"));
}

TEST(TomlMerge, KeepsTheCanvasInOrderOfName) {
  EXPECT_EQ(
      clean_toml("[world.nodes]\na = [0, 0]\n[graphs.g.nodes]\nk = [1, 1]\n", "[world.nodes]\na = [0, 0]\nz = [1, 0]\n",
                 "[world.nodes]\na = [0, 0]\nm = [2, 0]\n[graphs.g.nodes]\nk = [1, 1]\nl = [2, 2]\n", "w/canvas.toml"),
      "[world.nodes]\na = [0, 0]\nm = [2, 0]\nz = [1, 0]\n[graphs.g.nodes]\nl = [2, 2]\n");
}

TEST(TomlMerge, KeepsEncodingAndLineEnds) {
  for (const std::string_view model : {"\xef\xbb\xbf", "\xff\xfe", "\xe9"}) {
    const auto file = [&](const std::string& rest) { return encode_text("format = 1 # café\r\n" + rest, model); };
    EXPECT_EQ(merging::merge_file({file("a = 1"), file("a = 1\r\nb = 2"), file("a = 3\r\nc = 4")}, "a.toml").bytes,
              file("a = 3\r\nb = 2\r\nc = 4"));
  }
  EXPECT_EQ(merging::merge_file({"format = 1\n", "format = 1\na = 1\n",
                                 "\xef\xbb\xbf"
                                 "format = 1\r\nb = 2\r\n"},
                                "a.toml")
                .bytes,
            "\xef\xbb\xbf"
            "format = 1\r\na = 1\r\nb = 2\r\n");
}

TEST(TomlMerge, MergesOtherTextByLines) {
  const MergedFile broken =
      merging::merge_file({"a = 1\n\nb = 2\n", "a = 3\n\nb = 2\n", "a = 1\n\nb = = 2\n"}, "world.toml");
  EXPECT_EQ(broken.bytes, "a = 3\n\nb = = 2\n");
  ASSERT_EQ(broken.warnings.size(), 1);
  EXPECT_THAT(broken.warnings[0].text(), HasSubstr("world.toml:3: merged by lines, since in their version"));

  const MergedFile foreign = merging::merge_file({"a = 1\n\nb = 1", "a = 2\n\nb = 2", "a = 1\n\nb = 3"}, "tool.toml");
  EXPECT_EQ(foreign.bytes, "a = 2\n\n<<<<<<< ours\nb = 2\n=======\nb = 3\n>>>>>>> theirs\n");
  EXPECT_EQ(foreign.conflicts.size(), 1);
}

}  // namespace
}  // namespace croft::test
