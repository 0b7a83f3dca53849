#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "croft/graph/setting.hpp"

namespace croft {

/// Keys, from the outside in. An item of a list goes by its index, in digits.
using TomlPath = std::vector<std::string>;

bool starts_with(const TomlPath& path, const TomlPath& start);
TomlPath joined(TomlPath start, const TomlPath& rest);
/// Null if there is none.
const Setting* setting_at(const Setting& root, const TomlPath& path);

struct TextSpan {
  std::size_t begin = 0, end = 0;

  std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

/// Where a table or a value is written.
struct TomlPlace {
  enum class Form {
    heading,  ///< [a.b] or [[a.b]]
    line,     ///< a.b = 1
    pair,     ///< The same within { }
    item,     ///< Within [ ]
  };
  struct Key {
    std::size_t depth = 0;  ///< In the path.
    TextSpan span;
  };

  Form form = Form::line;
  TomlPath path;
  std::vector<Key> keys;
  /// Of a heading or a line, this is whole lines.
  TextSpan whole;
  TextSpan value;
  /// Of those two: the comment lines directly above.
  TextSpan note;

  bool is_heading() const { return form == Form::heading; }
  bool is_statement() const { return is_heading() || form == Form::line; }
};

/// The headings and lines of a text that is known to be TOML, in order.
std::vector<TomlPlace> statements_in(std::string_view text);
/// The same, each followed by all that is inside its value.
std::vector<TomlPlace> places_in(std::string_view text);

/// Without the `#` and one space after it.
std::string words_of_note(std::string_view comment_lines);

}  // namespace croft
