#include <gmock/gmock.h>

#include <random>

#include "croft/core/files.hpp"
#include "croft/nodes/tile_label.hpp"
#include "croft/world/merging/merge_file.hpp"
#include "support/scratch_folder.hpp"

namespace croft::test {
namespace {

using testing::HasSubstr;

using Dabs = std::map<std::size_t, int>;

// As a brush saves it. Levels run from 1 to 255, and 0 is blank.
std::string saved_tile(const Dabs& dabs, TileFormat format) {
  Marks marks(kBrushTileSize, 0);
  for (const auto& [sample, level] : dabs) {
    marks[sample] = format.holds == Holds::offsets ? offset_mark(static_cast<float>(level) / 7)
                    : format.holds == Holds::ids   ? (level > 0 ? Coat::of_id(level).mark() : 0)
                                                   : Coat{level * 3, level * 201}.mark();
  }
  const ScratchFolder scratch;
  TileFolder folder(FileView(), scratch.path(), format.holds == Holds::offsets);
  folder.start(format);
  folder.put({}, marks);
  return folder.changed_files().read(folder.file_of({}));
}

TEST(TileMerge, RandomEditsOfDifferentSamplesGiveTheTileWithBoth) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    const TileFormat format{static_cast<Holds>(seed % 3), 0.5};
    const bool is_new = seed % 4 == 0;
    merging::Three<Dabs> dabs;
    Dabs both;
    for (std::size_t sample = 0; sample < kBrushTileSize; sample += 1 + random() % 9) {
      const int was = is_new ? 0 : static_cast<int>(random() % 256);
      std::ranges::for_each(dabs, [&](Dabs& side) { side[sample] = was; });
      both[sample] = dabs[1 + random() % 2][sample] = random() % 4 == 0 ? 0 : static_cast<int>(random() % 256);
    }
    const merging::MergedFile merged = merging::merge_file(
        {is_new ? "" : saved_tile(dabs[0], format), saved_tile(dabs[1], format), saved_tile(dabs[2], format)},
        format.holds == Holds::offsets ? "sculpt/a/0_-1.exr" : "paint/a/-3_2.png");
    EXPECT_TRUE(merged.conflicts.empty()) << seed;
    EXPECT_TRUE(merged.bytes == saved_tile(both, format)) << seed;
  }
}

TEST(TileMerge, KeepsOursWhereBothChangedASampleAndSaysWhere) {
  const TileFormat format{Holds::offsets, 2};
  const std::size_t row = kBrushTileSide;
  const merging::MergedFile merged =
      merging::merge_file({saved_tile({{3, 1}}, format), saved_tile({{3, 2}, {5 * row + 9, 2}, {20, 7}}, format),
                           saved_tile({{5 * row + 9, 3}, {20, 7}, {40, 4}}, format)},
                          "sculpt/ground/-1_2.exr");
  EXPECT_TRUE(merged.bytes == saved_tile({{3, 2}, {5 * row + 9, 2}, {20, 7}, {40, 4}}, format));
  ASSERT_EQ(merged.conflicts.size(), 1);
  EXPECT_THAT(
      merged.conflicts[0].text(),
      HasSubstr("-1_2.exr: both changed 2 samples, within -250,512,-238,522 in the world (pixels 3,122 to 9,127)"));
}

TEST(TileMerge, TakesTheFormatOfUnlabelledTilesFromTheirFolder) {
  const ScratchFolder folder;
  const TileFormat format{Holds::mask, 4};
  const auto unlabelled = [&](const Dabs& dabs) {
    // A chunk is its length, its name, its data and a checksum.
    std::string png = saved_tile(dabs, format);
    const std::size_t name = png.find("tEXt");
    return png.erase(name - 4, 12 + static_cast<unsigned char>(png[name - 1]));
  };
  const merging::Three<std::string> versions{"", unlabelled({{1, 1}}), unlabelled({{2, 2}})};
  EXPECT_THAT(merging::merge_file(versions, folder / "0_0.png").conflicts.at(0).message, HasSubstr("not a tile"));
  write_file(folder / "tiles.toml", label_of(format));
  EXPECT_TRUE(merging::merge_file(versions, folder / "0_0.png").bytes == saved_tile({{1, 1}, {2, 2}}, format));
}

TEST(TileMerge, WhatIsNoTileOfTheSameKindConflicts) {
  const std::string ours = saved_tile({{1, 1}}, {Holds::mask, 1});
  const std::string theirs = saved_tile({{2, 2}}, {Holds::mask, 1});
  const auto reason = [&](const std::string& other, const char* file) {
    const merging::MergedFile merged = merging::merge_file({"", ours, other}, file);
    EXPECT_TRUE(merged.bytes == ours);
    return merged.conflicts.at(0).message;
  };
  EXPECT_THAT(reason(saved_tile({{2, 2}}, {Holds::mask, 2}), "0_0.png"), HasSubstr("at a spacing of 2 m"));
  EXPECT_THAT(reason(theirs.substr(0, 90), "0_0.png"), HasSubstr("PNG"));
  EXPECT_THAT(reason(theirs, "bark.png"), HasSubstr("git checkout --theirs"));
}

}  // namespace
}  // namespace croft::test
