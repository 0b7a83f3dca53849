// Worlds with many files and many blocks. What took quadratic time would run into the cap.

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>

#include "croft/core/files.hpp"
#include "support/croft_process.hpp"

namespace croft::test::world_size {
namespace {

using testing::HasSubstr;

constexpr int kManyBlocks = 1500;
const std::string kSmallWorld = "[world]\nbounds = [0, 0, 8, 8]\n";
const std::string kFaces = "faces = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [0, 3, 2]]";
const std::string kVertices = "vertices = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]";

std::string repeated(int count, const std::function<std::string(int)>& part) {
  std::string text;
  for (int index = 1; index <= count; ++index) {
    text += part(index);
  }
  return text;
}

// The file of blocks after the command.
std::string blocks_after(const std::string& blocks, const std::vector<std::string>& command,
                         const std::string& model = "") {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder / "blocks");
  write_file(folder / "world.toml", "format = 1\n" + kSmallWorld);
  write_file(folder / "blocks/main.toml", blocks);
  write_file(folder / "model.obj", model);
  const Ending ending = run_capped(folder.path(), command);
  EXPECT_EQ(ending.status, 0) << ending.errors;
  return read_file(folder / "blocks/main.toml");
}

std::string groups_in_a_row(int step) {
  return "format = 1\n\n[blocks.all]\n" + repeated(kManyBlocks, [&](int index) {
           return fmt::format("\n# Number {0}.\n[blocks.b{0}]\nparent = \"all\"\nat = [{1}, 0, 0]  # Here.\n", index,
                              step * index);
         });
}

TEST(WorldSize, IncludesThatGoTooDeepAreRefused) {
  const ScratchFolder folder;
  write_file(folder / "world.toml", "format = 1\ninclude = \"1.toml\"\n" + kSmallWorld);
  for (int depth = 1; depth < 40; ++depth) {
    write_file(folder / fmt::format("{}.toml", depth), fmt::format("format = 1\ninclude = \"{}.toml\"\n", depth + 1));
  }
  const Ending ending = run_capped(folder.path(), {"build", ".", "--format", "none"});
  EXPECT_EQ(ending.status, 2);
  EXPECT_THAT(ending.errors, HasSubstr("31.toml:2: files are included more than 32 deep; flatten them"));
}

TEST(WorldSize, ALargeFamilyOfBlocksIsMirroredLineForLine) {
  EXPECT_TRUE(blocks_after(groups_in_a_row(1), {"block", "mirror", ".", "all", "--axis", "x"}) == groups_in_a_row(-1));
}

TEST(WorldSize, ALargeFamilyOfBlocksIsDeletedWithItsComments) {
  EXPECT_EQ(blocks_after(groups_in_a_row(1) + "\n[blocks.other]\n", {"block", "delete", ".", "all"}),
            "format = 1\n\n[blocks.other]\n");
}

TEST(WorldSize, ManyBlocksOnALineEachGetHeadings) {
  const std::string lines =
      repeated(kManyBlocks, [](int index) { return fmt::format("b{0} = {{ at = [{0}, 0, 0] }}  # {0}\n", index); });
  const std::string after =
      blocks_after("format = 1\n\n[blocks]\n" + lines, {"block", "move", ".", "b7", "--by=0,0,1"});
  EXPECT_THAT(after, HasSubstr("\n# 7\n[blocks.b7]\nat = [7, 0, 1]\n\n# 8\n[blocks.b8]\nat = [8, 0, 0]\n"));
}

TEST(WorldSize, AModelOfManyObjectsBecomesAsManyBlocks) {
  const std::string model = repeated(300, [](int index) {
    return fmt::format("o part{0}\nv {1} 0 0\nv {2} 0 0\nv {1} 1 0\nv {1} 0 1\n", index, 3 * index, 3 * index + 1) +
           "f -4 -2 -3\nf -4 -3 -1\nf -3 -2 -1\nf -4 -1 -2\n";
  });
  const std::string after = blocks_after("format = 1\n", {"block", "add", ".", "kit", "--model", "model.obj"}, model);
  EXPECT_THAT(after, HasSubstr("\n\n[blocks.kit]\n\n[blocks.kit_part1]\nparent = \"kit\"\n"));
  EXPECT_THAT(after, HasSubstr("\n\n[blocks.kit_part300]\nparent = \"kit\"\n"));
}

TEST(WorldSize, ABlockThatIsWrittenInTwoPlacesIsStillChanged) {
  const auto text = [](int x) {
    return fmt::format(
        "format = 1\r\n[materials.red]\r\ncolor = \"#ff0000\"\r\n[blocks.a]\r\nat = [{}, 0, 0]\r\n{}\r\n{}\r\n"
        "[blocks.b]\r\n[blocks.a.face_materials]\r\nred = [0]\r\n",
        x, kVertices, kFaces);
  };
  EXPECT_EQ(blocks_after(text(1), {"block", "move", ".", "a", "--by=1,0,0"}), text(2));
}

}  // namespace
}  // namespace croft::test::world_size
