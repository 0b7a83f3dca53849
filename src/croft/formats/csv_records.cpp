#include "croft/formats/csv_records.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "croft/core/text.hpp"
#include "croft/formats/csv_text.hpp"

namespace croft {

bool CsvRecords::next(std::vector<std::string>& values) {
  while (!rest_.empty()) {
    place_.line = line_;
    values.assign(1, take_value());
    while (rest_.starts_with(separator_)) {
      rest_.remove_prefix(1);
      values.push_back(take_value());
    }
    rest_.remove_prefix(std::min<std::size_t>(rest_.starts_with("\r\n") ? 2 : 1, rest_.size()));
    ++line_;
    if (!std::ranges::all_of(values, &std::string::empty)) {
      return true;
    }
  }
  return false;
}

std::string CsvRecords::take_value() {
  std::string value;
  rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
  while (rest_.starts_with('"')) {
    const std::size_t end = rest_.find('"', 1);
    if (end == std::string_view::npos) {
      throw Error(place_, "a quote is opened and never closed; close it, or copy the file again");
    }
    value += rest_.substr(1, end - 1);
    rest_.remove_prefix(end + 1);
    value += rest_.starts_with('"') ? "\"" : "";
  }
  line_ += static_cast<int>(std::ranges::count(value, '\n'));
  const std::array ends{separator_, '\r', '\n'};
  const auto size = static_cast<std::size_t>(std::ranges::find_first_of(rest_, ends) - rest_.begin());
  value += trimmed(rest_.substr(0, size));
  rest_.remove_prefix(size);
  return value.starts_with('\'') && looks_like_formula(value) ? value.substr(1) : value;
}

std::optional<double> csv_number(std::string_view text, bool decimal_comma) {
  std::string digits(trimmed(text));
  if (decimal_comma) {
    if (digits.find('.') != std::string::npos) {
      return std::nullopt;
    }
    std::ranges::replace(digits, ',', '.');
  }
  const char* end = digits.data() + digits.size();
  double number = 0;
  const auto [stop, fault] = std::from_chars(digits.data() + (digits.starts_with('+') ? 1 : 0), end, number);
  return fault == std::errc() && stop == end && std::isfinite(number) ? std::optional(number + 0.0) : std::nullopt;
}

}  // namespace croft
