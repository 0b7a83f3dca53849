#include "croft/formats/csv_text.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace croft {

void CsvText::add_number(double number) {
  std::array<char, 32> digits;
  // Left to itself, to_chars would write 100000 as 1e+05.
  const bool whole = std::abs(number) < 1e15 && static_cast<double>(static_cast<std::int64_t>(number)) == number;
  char* end = whole ? std::to_chars(digits.data(), &digits.back(), static_cast<std::int64_t>(number)).ptr
                    : std::to_chars(digits.data(), &digits.back(), number).ptr;
  *end++ = ',';
  text_.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

void CsvText::add_id(std::uint64_t id) {
  std::array<char, 17> digits;
  for (std::size_t place = 16; place-- > 0; id >>= 4) {
    digits[place] = "0123456789abcdef"[id & 15];
  }
  digits.back() = ',';
  text_.append(digits.data(), digits.size());
}

bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  if (first == std::string_view::npos || std::string_view("=+-@\t\r").find(text[first]) == std::string_view::npos) {
    return false;
  }
  // A negative number runs nothing.
  double number = 0;
  const char* const end = text.data() + text.size();
  return std::from_chars(&text[first], end, number).ptr != end || !std::isfinite(number);
}

void CsvText::add_text(std::string_view text) {
  const std::string_view guard = looks_like_formula(text) ? "'" : "";
  // In many countries a spreadsheet parts values at semicolons.
  if (text.find_first_of(",;\t\"\r\n") == std::string_view::npos && !text.starts_with(' ') && !text.ends_with(' ')) {
    text_ += guard;
    text_ += text;
  } else {
    text_ += '"';
    text_ += guard;
    for (const char letter : text) {
      text_.append(letter == '"' ? 2 : 1, letter);
    }
    text_ += '"';
  }
  text_ += ',';
}

void CsvText::end_line() {
  if (text_.ends_with(',')) {
    text_.pop_back();
  }
  text_ += '\n';
}

}  // namespace croft
