#include "croft/world/merging/git_setup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "croft/core/paths.hpp"
#include "croft/core/programs.hpp"
#include "croft/core/text.hpp"
#include "croft/world/toml_spans.hpp"

namespace croft::merging {
namespace {

// Tiles go by their names, since a node may keep them in any folder.
constexpr std::array<std::string_view, 3> kAttributeLines{"*.toml merge=croft", "*[0-9]_*[0-9].png merge=croft -text",
                                                          "*[0-9]_*[0-9].exr merge=croft -text"};

std::string with_each(std::string_view text, char letter, std::string_view in_its_place) {
  std::string changed;
  for (const char& own : text) {
    changed += own == letter ? in_its_place : std::string_view(&own, 1);
  }
  return changed;
}

std::string shell_word(const std::string& text) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
  return text.find_first_not_of(kPlain) == std::string::npos ? text : shell_quoted(text);
}

}  // namespace

bool names_the_driver(std::string_view attributes) { return attributes.find("merge=croft") != std::string_view::npos; }

std::string with_merge_attributes(std::string attributes) {
  std::set<std::string_view> present;
  for (std::string_view rest = attributes; !rest.empty();) {
    present.insert(trimmed(take_line(rest)));
  }
  std::string added;
  for (const std::string_view line : kAttributeLines) {
    added += present.contains(line) ? "" : fmt::format("{}\n", line);
  }
  const bool lacks_line_end = !added.empty() && !attributes.empty() && !attributes.ends_with('\n');
  attributes += with_line_ends_of(attributes, lacks_line_end ? '\n' + added : added);
  return attributes;
}

std::string driver_config_command(const std::filesystem::path& folder, const std::filesystem::path& program) {
  // Git fills in each %, quotes the path itself, and gives the line to a shell.
  const std::string driver = with_each(shell_word(utf8(program)), '%', "%%") + " merge-file %O %A %B --path=%P";
  return fmt::format("git -C {} config merge.croft.driver {}", shell_word(utf8(folder)), shell_word(driver));
}

}  // namespace croft::merging
