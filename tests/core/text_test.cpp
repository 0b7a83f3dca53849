#include "croft/core/text.hpp"

#include <gtest/gtest.h>

#include "croft/core/spelling.hpp"

namespace croft {
namespace {

using namespace std::string_literals;

TEST(Text, EveryUsualEncodingBecomesUtf8) {
  const std::string text = "aé€🌲";
  EXPECT_EQ(decode_text(text), text);
  EXPECT_EQ(decode_text("\xef\xbb\xbf" + text), text);
  EXPECT_EQ(decode_text("\xff\xfe\x61\x00\xe9\x00\xac\x20\x3c\xd8\x32\xdf"s), text);
  EXPECT_EQ(decode_text("\xfe\xff\x00\x61\x00\xe9\x20\xac\xd8\x3c\xdf\x32"s), text);
  EXPECT_EQ(decode_text("\xe9 \x80\x9f"), "é €Ÿ");
  EXPECT_EQ(decode_text(""), "");
}

TEST(Text, WhatOnlyLooksLikeUnicodeIsNotPassedOn) {
  EXPECT_EQ(decode_text("\xff\xfe\x3c\xd8\x61\x00"s), "\ufffda");
  EXPECT_EQ(decode_text("\xe0\x80\x80"), "à€€");       // Longer than it need be.
  EXPECT_EQ(decode_text("\xed\xa3\x80"), "í£€");       // Half a surrogate pair.
  EXPECT_EQ(decode_text("\xf4\xa3\x80\x80"), "ô£€€");  // Beyond the last letter.
  EXPECT_EQ(decode_text("\xe2\x82"), "â‚");            // Cut off.
}

TEST(Text, PrintableEscapesOnlyWhatCouldCommandATerminal) {
  EXPECT_EQ(printable("é 🌲 \\"), "é 🌲 \\");
  EXPECT_EQ(printable("\x1b[2J\n\x7f\xff\xc2\x9b"), R"(\x1b[2J\x0a\x7f\xff\xc2\x9b)");
}

TEST(Text, TrimmingKeepsTheInside) {
  EXPECT_EQ(trimmed(" \ta b\t "), "a b");
  EXPECT_EQ(trimmed("  "), "");
  EXPECT_EQ(trimmed(""), "");
}

TEST(Spelling, ACloseNameIsSuggested) {
  for (const char* typed : {"densty", "denssity", "dnesity", "dansity", "DENSITY", "tree_density"}) {
    EXPECT_EQ(suggest(typed, {"mask", "density", "destiny_of"}), R"(did you mean "density"?)") << typed;
  }
}

TEST(Spelling, WithNoCloseNameAFewAreListed) {
  EXPECT_EQ(suggest("colour", {"mask", "seed"}), R"(choose from "mask", "seed")");
  EXPECT_EQ(suggest("colour", {}), "there are none to choose from");
  std::vector<std::string> many(30, "mask");
  many[7] = "cold";
  EXPECT_EQ(suggest("colour", many), R"(choose a known name, of which the nearest is "cold")");
}

TEST(Spelling, VeryLongNamesAreComparedByTheirStarts) {
  const std::string start(200, 'a'), name = start + std::string(100'000, 'b');
  EXPECT_TRUE(suggest(start + std::string(100'000, 'c'), {"mask", name}) == "did you mean " + in_quotes(name) + "?");
}

}  // namespace
}  // namespace croft
