#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "croft/data/attributes.hpp"

namespace croft {

using CsvCells = std::vector<std::string>;

/// A table as a spreadsheet saves it.
struct CsvSheet {
  std::string file;
  std::map<std::string, CsvCells> columns;
  /// On which each row starts.
  std::vector<int> lines;
  int title_line = 0;
  char separator = ',';

  /// Removes a column, and returns it. It is empty if there is none.
  CsvCells take(std::string_view title);
};

/// Finds the separator, and the header among any lines of titles, by asking `is_header` of each likely record. That may
/// rename the columns. Nothing if no record will do. Throws an Error located in the file.
std::optional<CsvSheet> read_csv_sheet(std::string_view bytes, const std::string& file,
                                       const std::function<bool(CsvCells&)>& is_header, std::size_t most_rows);

/// The record near the top that has the most values, for a message that offers them.
CsvCells likely_csv_titles(std::string_view bytes);

/// As a heading may be retyped: in lower case, and with "_" for spaces.
std::string plain_title(std::string title);

Values text_values(std::span<const std::string> texts);

}  // namespace croft
