#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace croft {

/// Whether a spreadsheet would run the text, were it not for any apostrophes at its start.
bool looks_like_formula(std::string_view text);

/// Builds lines of comma-separated values, as RFC 4180 has them but for ending in a bare line feed.
class CsvText {
 public:
  /// With the fewest digits that read back as the same number.
  void add_number(double number);
  /// As 16 hexadecimal digits.
  void add_id(std::uint64_t id);
  /// One that looks like a formula gains an apostrophe at its start, which `CsvRecords` takes off again.
  void add_text(std::string_view text);
  void end_line();

  std::string take() { return std::move(text_); }

 private:
  // Each value is followed by a comma, which the end of the line replaces.
  std::string text_;
};

}  // namespace croft
