#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/error.hpp"

namespace croft {

/// Takes separated values apart, a record at a time, as RFC 4180 has them but with any line ending.
class CsvRecords {
 public:
  /// The text must outlive this.
  CsvRecords(std::string_view text, char separator, std::string file)
      : rest_(text), separator_(separator), place_{std::move(file)} {}

  /// False at the end. Records with nothing in them are passed over, and so are spaces around a value that has no
  /// quotes. Throws an Error for a quote that is never closed.
  bool next(std::vector<std::string>& values);
  /// Where the last record starts.
  const Location& place() const { return place_; }

 private:
  std::string take_value();

  std::string_view rest_;
  char separator_;
  Location place_;
  int line_ = 1;
};

/// The finite number that is all of the text.
std::optional<double> csv_number(std::string_view text, bool decimal_comma);

}  // namespace croft
