#pragma once

#include <string>
#include <string_view>

#include "croft/graph/setting.hpp"

// These take text that is known to be TOML.

namespace croft {

/// The first of those characters that is in no string, comment or brackets; or the end.
std::size_t find_outside(std::string_view text, std::size_t at, std::string_view wanted);

/// The first character that is no space, line end or comma, and is in no comment; or the end.
std::size_t next_item(std::string_view text, std::size_t at);

/// CRLF if the text has any, and else LF. It may read all the text, and can stand for it as a model.
std::string_view line_end_of(std::string_view text);
/// With the line end of the model.
std::string with_line_ends_of(std::string_view model, std::string_view lines);

/// Each on a line of its own.
std::string comments_in(std::string_view text);

/// With at least one.
bool is_list_of_lists(const Setting& value);

/// The text of the value `now`, which keeps what it can of the text of the value that `was`.
std::string patched_value(std::string_view text, const Setting& was, const Setting& now, std::string_view line_end);

}  // namespace croft
