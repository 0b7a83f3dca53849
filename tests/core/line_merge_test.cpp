#include "croft/core/line_merge.hpp"

#include <gtest/gtest.h>

#include "croft/core/hash.hpp"

namespace croft {
namespace {

TEST(LineMerge, ChangesToNeighbouringLinesAreBothKept) {
  EXPECT_EQ(merged_lines("a\nb\nc\n", "A\nb\nc\n", "a\nB\nc\nd"), "A\nB\nc\nd");
}

TEST(LineMerge, TheSameChangeOnBothSidesIsMadeOnce) { EXPECT_EQ(merged_lines("a\n", "a\nb\n", "a\nb\n"), "a\nb\n"); }

TEST(LineMerge, DifferentChangesInOnePlaceConflict) {
  EXPECT_EQ(merged_lines("a\nb\n", "a\nx\n", "a\ny\n"), std::nullopt);
  EXPECT_EQ(merged_lines("a\nb\n", "a\nx\n", "a\n"), std::nullopt);
  EXPECT_EQ(merged_lines("a\n", "a\nx\n", "a\ny\n"), std::nullopt);
  EXPECT_EQ(merged_lines("a\nb\n", "a\nx\nb\n", ""), std::nullopt);
}

TEST(LineMerge, EditsThatAreApartGiveWhatMakingBothWould) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    std::string base, mine, theirs, both;
    for (std::uint64_t line = 0; line < 30; ++line) {
      const std::uint64_t choice = combine(mix(seed), line) % 8;
      const std::string own = "line " + std::to_string(line) + "\n";
      const std::string edited = choice % 3 == 0   ? ""
                                 : choice % 3 == 1 ? "new " + own
                                                   : std::string(own).append("after ").append(own);
      const std::string kept = "\nkept " + own;
      base += own + kept;
      mine += (choice < 3 ? edited : own) + kept;
      theirs += (choice >= 5 ? edited : own) + kept;
      both += (choice < 3 || choice >= 5 ? edited : own) + kept;
    }
    EXPECT_EQ(merged_lines(base, mine, theirs), both) << seed;
  }
}

TEST(LineMerge, WhatOnlyEndlessSplittingWouldPartIsOneChange) {
  // Each numbered line comes twice, and is unique only once the text has been split at the one before.
  const auto text = [](const std::string& between) {
    std::string all;
    for (int step = 0; step <= 600; ++step) {
      all.append(std::to_string(step / 2 + (step % 2 == 0 && step < 600 ? 1 : 0))).append("\n").append(between);
    }
    return all;
  };
  const auto edited = [](std::string all, const std::string& line) {
    return all.insert(all.find(line) + 1, "edited ");
  };
  const std::string base = text("old\n"), mine = text("new\n");
  EXPECT_EQ(merged_lines(base, mine, base), mine);
  EXPECT_EQ(merged_lines(base, mine, edited(base, "\n5\n")), edited(mine, "\n5\n"));
  EXPECT_EQ(merged_lines(base, mine, edited(base, "\n250\n")), std::nullopt);
}

}  // namespace
}  // namespace croft
