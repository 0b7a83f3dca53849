#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <random>

#include "croft/graph/toml_settings.hpp"
#include "croft/world/merging/item_keys.hpp"
#include "croft/world/merging/merge_file.hpp"
#include "support/conflict_markers.hpp"

namespace croft::test {
namespace {

using merging::kOurs;
using merging::kTheirs;

// Numbers by section, thing and key.
using Thing = std::map<std::string, unsigned>;
using Sketch = std::map<std::string, std::map<std::string, Thing>>;

std::string pairs_text(const Thing& thing, const std::string& before, std::string_view between) {
  std::vector<std::string> pairs;
  for (const auto& [key, number] : thing) {
    pairs.push_back(fmt::format("{}{} = {}", before, key, number));
  }
  return fmt::to_string(fmt::join(pairs, between));
}

// `style` chooses among the forms that TOML has for the same thing.
std::string sketch_text(const Sketch& sketch, unsigned style) {
  std::string top = "format = 1\n";
  std::string tables;
  for (const auto& [section, things] : sketch) {
    const bool is_list = section == "layers";
    const unsigned form = std::exchange(style, style / 4) % 4;
    top += is_list && form == 0 ? "layers = [\n" : "";
    tables += !is_list && form < 2 ? fmt::format("\n[{}]\n", section) : "";
    for (const auto& [name, thing] : things) {
      std::string& text = form == (is_list ? 0U : 3U) ? top : tables;
      text += fmt::format("# About {} {}.\n", section, name);
      if (is_list) {
        text += form == 0 ? fmt::format("  {{ name = '{}', {} }},\n", name, pairs_text(thing, "", ", "))
                          : fmt::format("[[layers]]\nname = '{}'\n{}\n", name, pairs_text(thing, "", "\n"));
      } else if (form == 0) {
        text += fmt::format("{} = {{ {} }}\n", name, pairs_text(thing, "", ", "));
      } else {
        text += form == 2 ? fmt::format("[{}.{}]\n", section, name) : "";
        text += pairs_text(thing,
                           form == 2   ? ""
                           : form == 3 ? fmt::format("{}.{}.", section, name)
                                       : name + '.',
                           "\n") +
                '\n';
      }
    }
    top += is_list && form == 0 ? "]\n" : "";
  }
  return top + tables;
}

struct RandomEdits {
  Sketch base, ours, theirs, both;
  merging::Three<unsigned> styles{};

  explicit RandomEdits(unsigned seed) : random_(seed) {
    for (const char* section : {"assets", "layers", "nodes"}) {
      for (char name = 'a'; name < 'f'; ++name) {
        edit_thing(section, std::string(1, name));
      }
    }
    styles.fill(random_() % 64);
    styles[kOurs] = random_() % 4 == 0 ? random_() % 64 : styles[kOurs];
    styles[kTheirs] = random_() % 4 == 0 ? random_() % 64 : styles[kTheirs];
  }

  merging::MergedFile merged() const {
    return merging::merge_file(
        {sketch_text(base, styles[0]), sketch_text(ours, styles[kOurs]), sketch_text(theirs, styles[kTheirs])},
        "world.toml");
  }

 private:
  // The first, the middle and the last stay, so that what is added has one right place.
  void edit_thing(const std::string& section, const std::string& name) {
    const unsigned fate = name == "b" || name == "d" ? random_() % 3 : 0;
    Sketch& editor = random_() % 2 == 0 ? ours : theirs;
    for (Sketch* sketch : {&base, &ours, &theirs, &both}) {
      const bool is_edited = sketch == &editor || sketch == &both;
      if (fate == 0 || is_edited == (fate == 1)) {
        (*sketch)[section][name] = {{"k", 0}, {"x", 1}, {"y", 2}};
      }
    }
    for (const char* key : {"w", "x", "y", "z"}) {
      const unsigned number = random_() % 8;
      for (Sketch* sketch : {random_() % 2 == 0 ? &ours : &theirs, &both}) {
        if (fate == 0 && number == 0) {
          (*sketch)[section][name].erase(key);
        } else if (fate == 0 && number < 4) {
          (*sketch)[section][name][key] = 10 + number;
        }
      }
    }
  }

  std::mt19937 random_;
};

void expect_sketch(const std::string& text, const Sketch& sketch) {
  const Setting found = parse_toml(text, "");
  const Setting wanted = parse_toml(sketch_text(sketch, 0), "");
  EXPECT_TRUE(merging::is_alike(&found, &wanted)) << text << "\nshould mean\n" << sketch_text(sketch, 0);
}

TEST(RandomTomlEdits, InDifferentPlacesMergeToBoth) {
  for (unsigned seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const RandomEdits edits(seed);
    const merging::MergedFile merged = edits.merged();
    ASSERT_TRUE(merged.conflicts.empty() && merged.warnings.empty()) << merged.bytes;
    expect_sketch(merged.bytes, edits.both);
    for (const auto& [section, things] : edits.both) {
      for (const auto& [name, thing] : things) {
        EXPECT_THAT(merged.bytes, testing::HasSubstr(fmt::format("# About {} {}.\n", section, name)));
      }
    }
  }
}

TEST(RandomTomlEdits, OfOneValueConflictThereAlone) {
  for (unsigned seed = 0; seed < 100 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomEdits edits(seed);
    const std::string section = std::next(edits.base.begin(), seed % 3)->first;
    edits.ours[section]["c"]["k"] = 100;
    edits.theirs[section]["c"]["k"] = 200;
    const merging::MergedFile merged = edits.merged();
    ASSERT_EQ(merged.conflicts.size(), 1) << merged.bytes;
    for (const merging::Side side : {kOurs, kTheirs}) {
      edits.both[section]["c"]["k"] = side == kOurs ? 100 : 200;
      const std::string text = settled(merged.bytes, side);
      expect_sketch(text, edits.both);
      EXPECT_EQ(merging::lines_in(merged.bytes).size(), merging::lines_in(text).size() + 4) << merged.bytes;
    }
  }
}

}  // namespace
}  // namespace croft::test
