#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "croft/world/toml_places.hpp"

namespace croft::merging {

/// A stretch of TOML that stands for one value: a heading with its lines, a line, a pair in { } or an item in [ ].
struct Piece {
  TomlPath path;
  /// The space and comments before it.
  std::string lead;
  /// Its keys with the equals sign, or its heading.
  std::string head;
  /// Empty for a heading.
  std::string value;
  /// The rest of its line, but for a comma. In brackets it is empty unless it holds a comment.
  std::string tail;
  std::vector<Piece> inner;
  /// The space and comments after the last of those.
  std::string closing;
  bool has_last_comma = false;
};

/// A whole file, which must be TOML and end in a line end. Its first piece has the lines above any heading.
Piece pieces_of(std::string_view text);

}  // namespace croft::merging
