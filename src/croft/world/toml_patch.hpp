#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "croft/world/toml_places.hpp"

namespace croft {

/// Sets, adds or removes what is at a path.
struct TomlChange {
  TomlPath path;
  /// With none, it is removed.
  std::optional<Setting> value;
  /// Whether what is removed takes along the comments in it and just above it.
  bool takes_comments = false;
  /// Whether a new line goes in the order of the keys, and not last.
  bool is_sorted = false;
};

/// 1 is the same as 1.0. The order of a table's keys counts.
bool same_value(const Setting& a, const Setting& b);

/// Makes as many of the changes as can be made at once, and leaves the rest in `changes`. `root` is what the text
/// holds. Throws an Error if a path leads through something that is no table.
std::string patched_toml(std::string_view text, const Setting& root, std::vector<TomlChange>& changes);

}  // namespace croft
