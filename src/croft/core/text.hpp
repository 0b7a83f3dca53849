#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace croft {

/// A text file's bytes as UTF-8 with no byte order mark. UTF-16 is recognised by its mark or its zeros; bytes that are
/// not valid UTF-8 are taken for Windows-1252.
std::string decode_text(std::string_view bytes);
/// What that takes them for.
std::string_view encoding_name(std::string_view bytes);

std::string as_utf8(char32_t letter);

/// The line that a byte is on, from 1.
int line_at(std::string_view text, std::size_t offset);
/// Removes the first line, whatever it ends in, and returns it without its end.
std::string_view take_line(std::string_view& text);

/// The bytes of a text, in the encoding and with the byte order mark of `model`; in UTF-8 if that cannot hold it.
std::string encode_text(std::string_view text, std::string_view model);

/// Without spaces and tabs at either end.
std::string_view trimmed(std::string_view text);

/// Only A to Z change, whatever the locale.
std::string in_lower_case(std::string text);

/// With control characters and invalid bytes written as \xNN, so that users' text cannot command a terminal.
std::string printable(std::string_view text);

/// 16 hexadecimal digits.
std::string id_text(std::uint64_t id);
std::optional<std::uint64_t> id_from(std::string_view text);

}  // namespace croft
