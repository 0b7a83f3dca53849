#include "croft/formats/csv_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/formats/csv_records.hpp"
#include "croft/formats/file_kind.hpp"

namespace croft {
namespace {

constexpr int kMostTitleLines = 50;
// As in a spreadsheet.
constexpr std::size_t kMostCsvColumns = 16'384;
// A row may leave out its last cells, which are held all the same. This many more than the file has bytes are allowed.
constexpr std::size_t kSpareCsvCells = 10'000'000;
constexpr std::array kCsvSeparators{',', ';', '\t', '|', ' '};

// With the wrong separator, a quote may seem never to close.
bool next_if_whole(CsvRecords& records, CsvCells& values) {
  try {
    return records.next(values);
  } catch (const Error&) {
    return false;
  }
}

CsvSheet read_rows(CsvRecords& records, const CsvCells& titles, std::size_t most_rows, std::size_t most_cells) {
  CsvSheet sheet{.file = records.place().file, .title_line = records.place().line};
  std::vector<CsvCells*> columns;
  for (const std::string& title : titles) {
    if (sheet.columns.contains(title)) {
      throw Error(records.place(), fmt::format("two columns are titled {}; rename one", in_quotes(title)));
    }
    columns.push_back(title.empty() ? nullptr : &sheet.columns[title]);
    if (sheet.columns.size() > kMostCsvColumns) {
      throw Error(records.place(),
                  fmt::format("there are more than {} columns; delete those that are not needed", kMostCsvColumns));
    }
  }
  // Spreadsheets write separators as far as anything was ever formatted.
  while (!columns.empty() && columns.back() == nullptr) {
    columns.pop_back();
  }
  std::size_t cells = 0;
  for (CsvCells values; records.next(values);) {
    values.resize(std::max(values.size(), columns.size()));
    cells += columns.size();
    if (cells > most_cells) {
      throw Error(
          records.place(),
          fmt::format("the rows leave out more than {} of the header's cells; delete the columns that are not used",
                      kSpareCsvCells));
    }
    for (std::size_t index = 0; index < values.size(); ++index) {
      if (index < columns.size() && columns[index] != nullptr) {
        columns[index]->push_back(std::move(values[index]));
      } else if (!values[index].empty()) {
        throw Error(records.place(), fmt::format("column {} has a value and no title; give it one, or quote the value "
                                                 "that holds a separator",
                                                 index + 1));
      }
    }
    if (sheet.lines.size() == most_rows) {
      throw Error(records.place(), fmt::format("there are more than {} rows; split the file", most_rows));
    }
    sheet.lines.push_back(records.place().line);
  }
  return sheet;
}

}  // namespace

CsvCells CsvSheet::take(std::string_view title) {
  auto column = columns.extract(std::string(title));
  return column ? std::move(column.mapped()) : CsvCells();
}

std::optional<CsvSheet> read_csv_sheet(std::string_view bytes, const std::string& file,
                                       const std::function<bool(CsvCells&)>& is_header, std::size_t most_rows) {
  const FileKind kind = kind_of_file(bytes);
  if (kind == FileKind::zip || kind == FileKind::old_workbook) {
    throw Error({file}, "is a workbook or an archive, not a CSV; save the sheet as CSV");
  }
  if (kind != FileKind::unknown) {
    throw Error({file}, wrong_kind_message(kind, "a CSV", "save the table as CSV"));
  }
  const std::string text = decode_text(bytes);
  for (const char separator : kCsvSeparators) {
    CsvRecords records(text, separator, file);
    CsvCells titles;
    for (int tried = 0; tried < kMostTitleLines && next_if_whole(records, titles); ++tried) {
      if (is_header(titles)) {
        CsvSheet sheet = read_rows(records, titles, most_rows, text.size() + kSpareCsvCells);
        sheet.separator = separator;
        return sheet;
      }
    }
  }
  return std::nullopt;
}

CsvCells likely_csv_titles(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  CsvCells widest, values;
  for (const char separator : std::span(kCsvSeparators).first(kCsvSeparators.size() - 1)) {
    CsvRecords records(text, separator, "");
    for (int tried = 0; tried < kMostTitleLines && next_if_whole(records, values); ++tried) {
      std::erase_if(values,
                    [](const std::string& value) { return value.find_first_of("+-0123456789") == 0 || value.empty(); });
      widest = values.size() > widest.size() ? values : widest;
    }
  }
  return widest;
}

std::string plain_title(std::string title) {
  std::ranges::replace(title, ' ', '_');
  return in_lower_case(std::move(title));
}

Values text_values(std::span<const std::string> texts) {
  const auto lexicon = std::make_shared<Lexicon>();
  std::vector<double> codes(texts.size());
  std::ranges::transform(texts, codes.begin(), [&](const std::string& text) { return lexicon->add(text); });
  return {ValueType::text, {column_of(codes)}, lexicon};
}

}  // namespace croft
