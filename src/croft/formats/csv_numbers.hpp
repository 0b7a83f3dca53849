#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

// Numbers as a spreadsheet shows them: with either decimal mark, and perhaps with their thousands grouped.

namespace croft {

/// Empty, "NA", "#N/A", "null", "-" and the like.
bool is_missing_value(std::string_view cell);

/// What the cells of a column say of its decimal mark.
struct DecimalHints {
  /// Whether some cell is a number only with that mark.
  bool point = false, comma = false;
  /// Whether some cell, such as "1,234", is a different number with each.
  bool unclear_comma = false, unclear_point = false;
  /// Whether some cell is no number with either.
  bool has_text = false;

  explicit DecimalHints(std::span<const std::string> cells);
};

std::optional<double> shown_number(std::string_view cell, bool decimal_comma);

}  // namespace croft
