#include <gmock/gmock.h>

#include <random>
#include <set>
#include <sstream>

#include "croft/core/files.hpp"
#include "croft/core/text.hpp"
#include "croft/world/edits/draft.hpp"
#include "croft/world/toml_spans.hpp"
#include "support/error_text.hpp"
#include "support/project_paths.hpp"

namespace croft::test {
namespace {

// With no value, the key is removed.
std::string with_change(const std::string& text, const TomlPath& path, std::string_view value = "") {
  TomlText toml(text, "file");
  toml.change({{path, value.empty() ? std::nullopt : std::optional(value_from_toml(value))}});
  return toml.text();
}

TEST(TomlChange, WorksInsideInlineTables) {
  const std::string text = "a = {  x = 1,   y = [1, 2.50] }  # why\n";
  EXPECT_EQ(with_change(text, {"a", "x"}, "3.0"), "a = {  x = 3,   y = [1, 2.50] }  # why\n");
  EXPECT_EQ(with_change(text, {"a", "y"}, "[7, 2.5]"), "a = {  x = 1,   y = [7, 2.50] }  # why\n");
  EXPECT_EQ(with_change(text, {"a", "z z", "k"}, "1"), "a = {  x = 1,   y = [1, 2.50], \"z z\" = { k = 1 } }  # why\n");
  EXPECT_EQ(with_change(text, {"a", "x"}), "a = {  y = [1, 2.50] }  # why\n");
  EXPECT_EQ(with_change(text, {"a", "y"}), "a = {  x = 1 }  # why\n");
  EXPECT_EQ(with_change(text, {"a"}, "{}"), "a = {}  # why\n");
  EXPECT_EQ(with_change("a = {}", {"a", "x"}, "1"), "a = { x = 1 }");
}

TEST(TomlChange, FollowsDottedKeys) {
  const std::string text = "[n]\n  values . scale = 1\nother = { v.a = 1, k = 2, v.b = 3 }\n";
  EXPECT_EQ(with_change(text, {"n", "values", "yaw"}, "2"),
            "[n]\n  values . scale = 1\n  values.yaw = 2\nother = { v.a = 1, k = 2, v.b = 3 }\n");
  EXPECT_EQ(with_change(text, {"n", "other", "v", "c"}, "4"),
            "[n]\n  values . scale = 1\nother = { v.a = 1, k = 2, v.b = 3, v.c = 4 }\n");
  EXPECT_EQ(with_change(text, {"n", "other", "v"}), "[n]\n  values . scale = 1\nother = { k = 2 }\n");
}

TEST(TomlChange, FindsTablesInLists) {
  const std::string text = "[[l]]\nname = 'a'\n\n[[l]]\nname = 'b'\n[l.settings]\ngap = 1\n\n[z]\n";
  EXPECT_EQ(with_change(text, {"l", "1", "settings", "gap"}, "2"),
            "[[l]]\nname = 'a'\n\n[[l]]\nname = 'b'\n[l.settings]\ngap = 2\n\n[z]\n");
  EXPECT_EQ(with_change(text, {"l", "0", "settings", "gap"}, "2"),
            "[[l]]\nname = 'a'\nsettings = { gap = 2 }\n\n[[l]]\nname = 'b'\n[l.settings]\ngap = 1\n\n[z]\n");
  EXPECT_EQ(with_change(text, {"l", "1"}), "[[l]]\nname = 'a'\n\n[z]\n");
  EXPECT_EQ(with_change(text, {"l", "2"}, "{ name = 'c' }"),
            "[[l]]\nname = 'a'\n\n[[l]]\nname = 'b'\n[l.settings]\ngap = 1\n\n[[l]]\nname = \"c\"\n\n[z]\n");
}

TEST(TomlChange, KeepsQuotesAndLineEnds) {
  EXPECT_EQ(with_change("a = 'x'\r\n", {"a"}, R"("y\\z")"), "a = 'y\\z'\r\n");
  EXPECT_EQ(with_change("a = 'x'\r\n", {"a"}, R"("it's")"), "a = \"it's\"\r\n");
  EXPECT_EQ(with_change("a = \"\"\"\r\nx +\r\n# y\"\"\"", {"a"}, R"("z +\n# y")"), "a = \"\"\"\r\nz +\r\n# y\"\"\"");
  EXPECT_EQ(with_change("a = 1\r\nb = 2", {"c"}, "3"), "a = 1\r\nb = 2\r\nc = 3\r\n");
}

TEST(TomlChange, GrowsAndShrinksListsInPlace) {
  const std::string text = "a = [\n  '@x',  # first\n  '@y',  # second\n]\nb = [1, 2]\n";
  EXPECT_EQ(with_change(text, {"a", "2"}, "'@z'"),
            "a = [\n  '@x',  # first\n  '@y',  # second\n  \"@z\",\n]\nb = [1, 2]\n");
  EXPECT_EQ(with_change(text, {"a", "0"}), "a = [\n  '@y',  # second\n]\nb = [1, 2]\n");
  EXPECT_THAT(with_change(text, {"b", "1"}), testing::EndsWith("b = [1]\n"));
}

TEST(TomlChange, RefusesAPathThroughAValue) {
  EXPECT_THAT(error_text([] { with_change("a = 3\n", {"a", "b"}, "1"); }),
              testing::HasSubstr(R"("a" has no place for "b")"));
}

TEST(TomlChange, RenamesAKeyWhereverItIsWritten) {
  TomlText text("[n.'a']\nx = 1\n[n.b]\na = 2\n[[ n.\"\\u0061\".list ]]\n", "file");
  text.rename({"n", "a"}, "é b");
  EXPECT_EQ(text.text(), "[n.\"é b\"]\nx = 1\n[n.b]\na = 2\n[[ n.\"é b\".list ]]\n");
}

TEST(TomlChange, FilesKeepTheirEncoding) {
  using std::string_literals::operator""s;
  const auto changed = [](const std::string& bytes, const char* value) {
    Draft draft(FileView().with("/file", bytes));
    draft.change("/file", {{"a"}, Setting::of_text(value)});
    return draft.finished().read("/file");
  };
  EXPECT_EQ(changed("\xef\xbb\xbf"
                    "a=1",
                    "é"),
            "\xef\xbb\xbf"
            "a=\"é\"");
  EXPECT_EQ(changed("a=1#\xe9\x80", "ü"), "a=\"\xfc\"#\xe9\x80");
  EXPECT_EQ(changed("a=1#\xe9\x80", "森"), "a=\"森\"#é€");
  EXPECT_EQ(changed("\xff\xfe"
                    "a\0=\0"
                    "1\0"s,
                    "🌲"),
            "\xff\xfe"
            "a\0=\0\"\0\x3c\xd8\x32\xdf\"\0"s);
  EXPECT_EQ(changed("\xfe\xff\0a\0=\0"
                    "1"s,
                    "é"),
            "\xfe\xff\0a\0=\0\"\0\xe9\0\""s);
}

// All the ways to write a table that the examples lack.
constexpr std::string_view kOddlyWrittenToml = R"toml(top.a.b = 1 # one
top.a.c = { d.e = [1, 2], f = {}, d.g = "x,}" } # two

# three
[x."y z".w]
text = """
# no comment "" ]
""" # four
'' = []
[[x.list]] # five
k = 1
[x.list.sub]
m = [ # six
  { a = 1 },
  [2, [3]] ]
[[x.list]]
[[x.list.deep]]
n = '''it's'''
[x]
last = 9007199254740993)toml";

void list_paths(const Setting& at, const TomlPath& path, std::vector<TomlPath>& all) {
  for (std::size_t index = 0; const Setting& item : at.items) {
    all.push_back(joined(path, {at.kind == Setting::Kind::map ? item.key : std::to_string(index++)}));
    list_paths(item, TomlPath(all.back()), all);
  }
}

// Each value that holds no other, but for those within `but`.
std::map<TomlPath, std::string> leaves_of(const TomlText& text, const TomlPath& but) {
  std::vector<TomlPath> all;
  list_paths(*text.find({}), {}, all);
  std::map<TomlPath, std::string> leaves;
  for (const TomlPath& path : all) {
    if (text.find(path)->items.empty() && !starts_with(path, but) && !starts_with(but, path)) {
      leaves[path] = toml_value(*text.find(path));
    }
  }
  return leaves;
}

std::multiset<std::string> lines_in(const std::string& text) {
  std::multiset<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    lines.insert(line.substr(0, line.find('\r')));
  }
  return lines;
}

std::string lines_apart_from(const std::string& text, const TomlPath& path) {
  std::string lines;
  for (const TomlPlace& place : statements_in(text)) {
    if (!starts_with(place.path, path) && (place.is_heading() || !starts_with(path, place.path))) {
      lines += place.whole.in(text);
    }
  }
  return lines;
}

void change_at_random(TomlText& text, std::mt19937& random) {
  const std::array values{"3",
                          "-0.25",
                          "1e300",
                          "true",
                          R"("a \"b\" # c\n")",
                          "'é'",
                          "[]",
                          "{}",
                          "[1, '$x']",
                          "[[0, 1], [2, 3]]",
                          "{ a = 1, 'b c' = { d = [{ e = 2 }] } }"};
  std::vector<TomlPath> paths;
  list_paths(*text.find({}), {}, paths);
  TomlPath path = paths.empty() ? TomlPath{"new"} : paths[random() % paths.size()];
  const unsigned action = random() % 4;
  if (action == 0 && text.find(path) != nullptr && text.find(path)->kind == Setting::Kind::map) {
    path.push_back("new " + std::to_string(random() % 3));
  }
  const Setting* holder = text.find({path.begin(), path.end() - 1});
  const bool is_item = holder->kind == Setting::Kind::list;
  Setting value = value_from_toml(values[random() % values.size()]);
  value = is_item && text.find(path)->kind == Setting::Kind::map ? Setting{.items = {keyed("v", value)}} : value;
  const bool removes = action == 1 && !is_item;
  const TomlText before = text;
  SCOPED_TRACE(toml_keys(path) + (removes ? " goes" : " = " + toml_value(value)) + " in\n" + before.text());
  // An item that leaves a list takes its comments along.
  const bool keeps_comments = removes || value.kind != Setting::Kind::list;

  text.change({{path, removes ? std::nullopt : std::optional(value)}});

  ASSERT_EQ(text.find(path) == nullptr, removes) << text.text();
  ASSERT_EQ(leaves_of(text, path), leaves_of(before, path));
  ASSERT_TRUE(!keeps_comments || lines_in(comments_in(text.text())) == lines_in(comments_in(before.text())))
      << text.text();
  ASSERT_TRUE(std::ranges::includes(lines_in(text.text()), lines_in(lines_apart_from(before.text(), path))))
      << text.text();
  ASSERT_EQ(with_line_ends_of(before.text(), text.text()), text.text());
  if (!removes) {
    ASSERT_EQ(toml_value(*text.find(path)), toml_value(value)) << text.text();
    ASSERT_EQ(with_change(text.text(), path, toml_value(value)), text.text());
  }
}

TEST(TomlChange, RandomEditsTouchNothingElse) {
  std::vector<std::string> texts(12, std::string(kOddlyWrittenToml));
  for (const char* file :
       {"valley/world", "highlands/world", "highlands/layers", "fortress/world", "blockout/plan", "continent/world"}) {
    texts.push_back(read_file(source_folder() / "examples" / (std::string(file) + ".toml")));
  }
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed)
  for (std::size_t index = 0; index < texts.size(); ++index) {
    TomlText text(with_line_ends_of(index % 2 == 0 ? "\n" : "\r\n", texts[index]), "file");
    for (int edit = 0; edit < 25; ++edit) {
      ASSERT_NO_FATAL_FAILURE(change_at_random(text, random));
    }
  }
}

}  // namespace
}  // namespace croft::test
