#include "croft/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>

namespace croft {
namespace {

// Windows-1252 differs from Unicode only from 0x80 to 0x9f.
constexpr std::u16string_view kWindowsLetters = u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

void append_utf8(std::string& text, char32_t letter) {
  const int tails = int{letter >= 0x80} + int{letter >= 0x800} + int{letter >= 0x10000};
  text += static_cast<char>((tails > 0 ? 0xff80U >> tails : 0U) | letter >> (6 * tails));
  for (int tail = tails; tail-- > 0;) {
    text += static_cast<char>(0x80 | (letter >> (6 * tail) & 0x3f));
  }
}

// The bytes in the first letter, or 0 if it is not valid UTF-8.
std::size_t letter_size(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  const auto size = static_cast<std::size_t>(first < 0x80 ? 1 : std::countl_one(first));
  if ((first >= 0x80 && (first < 0xc2 || first > 0xf4)) || size > text.size()) {
    return 0;
  }
  char32_t letter = first & (0x7fU >> size);
  for (std::size_t tail = 1; tail < size; ++tail) {
    const auto byte = static_cast<unsigned char>(text[tail]);
    if ((byte & 0xc0) != 0x80) {
      return 0;
    }
    letter = letter << 6 | (byte & 0x3fU);
  }
  const bool overlong = (size == 3 && letter < 0x800) || (size == 4 && letter < 0x10000);
  return overlong || letter >> 11 == 0x1b || letter > 0x10ffff ? 0 : size;
}

bool is_utf8(std::string_view text) {
  while (!text.empty() && letter_size(text) > 0) {
    text.remove_prefix(letter_size(text));
  }
  return text.empty();
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    return static_cast<unsigned char>(bytes[at + (big_endian ? 0 : 1)]) << 8 |
           static_cast<unsigned char>(bytes[at + (big_endian ? 1 : 0)]);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t letter = unit(at);
    if (letter >> 10 == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
      at += 2;
      letter = 0x10000 + ((letter & 0x3ff) << 10 | (unit(at) & 0x3ff));
    }
    append_utf8(text, letter >> 11 == 0x1b ? U'\ufffd' : letter);
  }
  return text;
}

// Its first letters are ASCII, so that every other byte is 0.
bool is_unmarked_utf16(std::string_view bytes) {
  const auto is_zero = [&](std::size_t at) { return bytes[at] == '\0'; };
  return bytes.size() >= 4 && is_zero(0) != is_zero(1) && is_zero(0) == is_zero(2) && is_zero(1) == is_zero(3);
}

std::u16string to_utf16(std::string_view text) {
  std::u16string units;
  while (!text.empty()) {
    const std::size_t size = std::max<std::size_t>(letter_size(text), 1);
    char32_t letter = static_cast<unsigned char>(text[0]) & (size > 1 ? 0x7fU >> size : 0xffU);
    for (const char tail : text.substr(1, size - 1)) {
      letter = letter << 6 | (static_cast<unsigned char>(tail) & 0x3fU);
    }
    if (letter >= 0x10000) {
      units += static_cast<char16_t>(0xd800 + ((letter - 0x10000) >> 10));
    }
    units += static_cast<char16_t>(letter >= 0x10000 ? 0xdc00 + (letter & 0x3ff) : letter);
    text.remove_prefix(size);
  }
  return units;
}

}  // namespace

std::string encode_text(std::string_view text, std::string_view model) {
  if (model.starts_with("\xff\xfe") || model.starts_with("\xfe\xff")) {
    std::string bytes(model.substr(0, 2));
    for (const char16_t unit : to_utf16(text)) {
      const int first = model[0] == '\xfe' ? 8 : 0;
      bytes += {static_cast<char>(unit >> first), static_cast<char>(unit >> (8 - first))};
    }
    return bytes;
  }
  const std::string mark = model.starts_with("\xef\xbb\xbf") ? "\xef\xbb\xbf" : "";
  if (!is_utf8(model)) {
    std::string bytes = mark;
    for (const char16_t unit : to_utf16(text)) {
      const std::size_t special = kWindowsLetters.find(unit);
      bytes += static_cast<char>(special != std::u16string_view::npos ? 0x80 + special : unit);
    }
    if (decode_text(bytes) == text) {
      return bytes;
    }
  }
  return mark + std::string(text);
}

std::string decode_text(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    return from_utf16(bytes.substr(2), bytes[0] == '\xfe');
  }
  if (is_unmarked_utf16(bytes)) {
    return from_utf16(bytes, bytes[0] == '\0');
  }
  if (bytes.starts_with("\xef\xbb\xbf")) {
    bytes.remove_prefix(3);
  }
  if (is_utf8(bytes)) {
    return std::string(bytes);
  }
  std::string text;
  for (const char letter : bytes) {
    const auto byte = static_cast<unsigned char>(letter);
    append_utf8(text, byte >= 0x80 && byte < 0xa0 ? kWindowsLetters[byte - 0x80] : byte);
  }
  return text;
}

std::string_view encoding_name(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") || is_unmarked_utf16(bytes)) {
    return "UTF-16";
  }
  return is_utf8(bytes) ? "UTF-8" : "Windows-1252";
}

std::string as_utf8(char32_t letter) {
  std::string text;
  append_utf8(text, letter);
  return text;
}

int line_at(std::string_view text, std::size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, std::min(text.find_first_of("\r\n"), text.size()));
  text.remove_prefix(line.size());
  text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
  return line;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string in_lower_case(std::string text) {
  for (char& letter : text) {
    letter = 'A' <= letter && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return text;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto first = static_cast<unsigned char>(text[0]);
    const std::size_t size = letter_size(text);
    const bool control =
        first < 0x20 || first == 0x7f || (first == 0xc2 && size == 2 && static_cast<unsigned char>(text[1]) < 0xa0);
    const bool escaped = size == 0 || control;
    shown += escaped ? fmt::format("\\x{:02x}", first) : std::string(text.substr(0, size));
    text.remove_prefix(escaped ? 1 : size);
  }
  return shown;
}

std::string id_text(std::uint64_t id) { return fmt::format("{:016x}", id); }

std::optional<std::uint64_t> id_from(std::string_view text) {
  std::uint64_t id = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), id, 16);
  return text.size() == 16 && read.ptr == text.data() + text.size() ? std::optional(id) : std::nullopt;
}

}  // namespace croft
