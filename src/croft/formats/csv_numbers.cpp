#include "croft/formats/csv_numbers.hpp"

#include <algorithm>
#include <array>

#include "croft/core/text.hpp"
#include "croft/formats/csv_records.hpp"

namespace croft {
namespace {

bool is_digit(char letter) { return '0' <= letter && letter <= '9'; }

// The size of the mark that groups thousands at the start of the text, or 0.
std::size_t grouping_mark(std::string_view text, bool decimal_comma) {
  for (const std::string_view mark : {decimal_comma ? "." : ",", " ", "'", "\u2019", "\u00a0", "\u202f"}) {
    const std::string_view digits = text.substr(std::min(mark.size(), text.size()), 4);
    if (text.starts_with(mark) && std::ranges::find_if_not(digits, is_digit) - digits.begin() == 3) {
      return mark.size();
    }
  }
  return 0;
}

}  // namespace

bool is_missing_value(std::string_view cell) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"", "na", "n/a", "#n/a", "#nv", "n.a.", "nan", "null", "none", "nil", "-", "--", "\u2013", "\u2014", "?", "."});
  cell = trimmed(cell);
  return cell.size() <= 4 && std::ranges::count(kWords, in_lower_case(std::string(cell))) > 0;
}

std::optional<double> shown_number(std::string_view cell, bool decimal_comma) {
  if (const std::optional<double> plain = csv_number(cell, decimal_comma)) {
    return plain;
  }
  constexpr std::string_view kMinus = "\u2212";
  cell = trimmed(cell);
  std::string digits = cell.starts_with('-') || cell.starts_with(kMinus) ? "-" : "";
  cell.remove_prefix(cell.starts_with(kMinus) ? kMinus.size() : digits.size());
  const auto leading = static_cast<std::size_t>(std::ranges::find_if_not(cell, is_digit) - cell.begin());
  const bool may_be_grouped = leading >= 1 && leading <= 3 && cell[0] != '0';
  digits += cell.substr(0, leading);
  cell.remove_prefix(leading);
  for (std::size_t mark = 0; may_be_grouped && (mark = grouping_mark(cell, decimal_comma)) > 0;
       cell.remove_prefix(mark + 3)) {
    digits += cell.substr(mark, 3);
  }
  return csv_number(digits + std::string(cell), decimal_comma);
}

DecimalHints::DecimalHints(std::span<const std::string> cells) {
  for (const std::string& cell : cells) {
    if (cell.find_first_of(".,") == std::string::npos) {
      has_text |= !shown_number(cell, false) && !is_missing_value(cell);
    } else if (!is_missing_value(cell)) {
      const std::optional<double> with_point = shown_number(cell, false), with_comma = shown_number(cell, true);
      point |= with_point && !with_comma;
      comma |= with_comma && !with_point;
      (cell.find(',') != std::string::npos ? unclear_comma : unclear_point) |= with_point && with_comma;
      has_text |= !with_point && !with_comma;
    }
    if (has_text && !point && !comma) {
      return;
    }
  }
}

}  // namespace croft
