#include "croft/formats/point_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/formats/csv_numbers.hpp"
#include "croft/formats/csv_sheet.hpp"

namespace croft {
namespace {

constexpr std::size_t kMostSheetRows = 20'000'000;
constexpr std::array<std::string_view, 4> kPlaceKeys{"x", "y", "z", "id"};

using TitleList = std::vector<std::string>;

const TitleList kLongitudeTitles{"longitude", "lon", "lng", "long"};
// For x, y, z and the ids, the likeliest first.
const std::array<TitleList, 4> kUsualTitles{TitleList{"x", "easting", "longitude", "lon", "lng", "long"},
                                            TitleList{"y", "northing", "latitude", "lat"}, TitleList{"z"},
                                            TitleList{"id"}};

std::string comparable(const std::string& title) {
  const std::string plain = plain_title(std::string(trimmed(title)));
  const bool has_unit = plain.ends_with("(m)") || plain.ends_with("[m]");
  const std::string_view bare = std::string_view(plain).substr(0, plain.size() - (has_unit ? 3 : 0));
  // A header may be written as a comment, as in "# x,y".
  const std::size_t first = std::min(bare.find_first_not_of("#/_"), bare.size());
  return std::string(bare.substr(first, bare.find_last_not_of('_') + 1 - std::min(first, bare.size())));
}

std::string title_among(const CsvCells& titles, const TitleList& wanted) {
  for (const std::string& name : wanted) {
    auto found = std::ranges::find(titles, name);
    found = found != titles.end() ? found : std::ranges::find(titles, comparable(name), comparable);
    if (found != titles.end()) {
      return *found;
    }
  }
  return "";
}

// R and pandas write a first column with no title.
void name_all_columns(CsvCells& titles) {
  while (!titles.empty() && titles.back().empty()) {
    titles.pop_back();
  }
  for (std::size_t index = 0; index < titles.size(); ++index) {
    titles[index] = trimmed(titles[index]).empty() ? fmt::format("column_{}", index + 1) : trimmed(titles[index]);
  }
}

[[noreturn]] void refuse_titles(std::string_view bytes, const std::string& file, const PointSheetOptions& options) {
  const CsvCells titles = likely_csv_titles(bytes);
  for (const std::string& title : options.titles) {
    if (!title.empty() && title_among(titles, {title}).empty() && !titles.empty()) {
      throw Error({file}, fmt::format("has no column {}; {}", in_quotes(title), suggest(title, titles)));
    }
  }
  throw Error({file}, titles.size() < 2
                          ? R"(has no header with the columns "x" and "y"; add a first line such as x,y,z)"
                          : fmt::format(R"(has no columns "x" and "y"; set `x` and `y` to two of these: {:.400})",
                                        fmt::format("{}", fmt::join(titles, ", "))));
}

class PointSheetReader {
 public:
  PointSheetReader(CsvSheet sheet, std::optional<bool> decimal_comma, PointSheet& result)
      : sheet_(std::move(sheet)), told_(decimal_comma), result_(result) {
    for (const auto& [title, cells] : sheet_.columns) {
      const DecimalHints& hints = hints_.emplace(title, DecimalHints(cells)).first->second;
      has_points_ |= !hints.has_text && hints.point;
      has_commas_ |= !hints.has_text && hints.comma;
      has_bare_commas_ |= !hints.has_text && hints.unclear_comma && sheet_.separator == ';';
    }
  }

  void read() {
    read_places();
    const std::string& id = result_.titles[3];
    for (const std::uint32_t row : id.empty() ? std::span<const std::uint32_t>() : rows_) {
      result_.keys.push_back(sheet_.columns.at(id)[row]);
    }
    std::ranges::for_each(std::span(result_.titles).first(3), [&](const std::string& title) { sheet_.take(title); });
    for (auto& [title, cells] : sheet_.columns) {
      CsvCells kept(rows_.size());
      std::ranges::transform(rows_, kept.begin(), [&cells](std::uint32_t row) { return std::move(cells[row]); });
      result_.attributes.set(title, values_of(title, kept));
    }
  }

 private:
  // Nothing if it could be either, and that matters.
  std::optional<bool> uses_comma(const std::string& title) const {
    const DecimalHints& hints = hints_.at(title);
    if (told_ || hints.point != hints.comma) {
      return told_.value_or(hints.comma);
    }
    if (has_points_ != (has_commas_ || has_bare_commas_) || has_points_ != has_commas_) {
      return !has_points_;
    }
    return hints.unclear_comma && !hints.point ? std::nullopt : std::optional(false);
  }

  static std::string unclear_text(const std::string& title) {
    return fmt::format(R"(in the column {}, a comma may mark decimals or thousands; add decimal = "comma" or )"
                       R"(decimal = "point")",
                       in_quotes(title));
  }

  std::vector<std::optional<double>> coordinates(const std::string& title) const {
    std::vector<std::optional<double>> numbers(sheet_.lines.size());
    if (title.empty()) {
      return numbers;
    }
    const std::optional<bool> comma = uses_comma(title);
    if (!comma) {
      throw Error({sheet_.file, sheet_.title_line}, unclear_text(title));
    }
    result_.decimal_comma |= *comma;
    for (std::size_t row = 0; const std::string& cell : sheet_.columns.at(title)) {
      const bool is_missing = is_missing_value(cell);
      numbers[row] = is_missing ? std::nullopt : shown_number(cell, *comma);
      if (!is_missing && !numbers[row]) {
        throw Error({sheet_.file, sheet_.lines[row]},
                    fmt::format("{} is {}; write a number such as -1234{}5, or delete the row", in_quotes(title),
                                in_quotes(cell.substr(0, 40)), *comma ? ',' : '.'));
      }
      ++row;
    }
    return numbers;
  }

  void read_places() {
    const auto x = coordinates(result_.titles[0]), y = coordinates(result_.titles[1]),
               z = coordinates(result_.titles[2]);
    std::vector<int> placeless;
    for (std::uint32_t row = 0; row < sheet_.lines.size(); ++row) {
      const std::optional<double> east = x[row], north = y[row];
      if (east && north) {
        rows_.push_back(row);
        result_.places.push_back({*east, *north, z[row].value_or(0)});
      }
      (east && north ? result_.lines : placeless).push_back(sheet_.lines[row]);
    }
    if (!placeless.empty()) {
      result_.warnings.push_back(
          {{sheet_.file, placeless[0]},
           fmt::format("this row has no x or no y, and is left out{}",
                       placeless.size() > 1 ? fmt::format(", as are {} more", placeless.size() - 1) : "")});
    }
  }

  // Codes such as 007 or a 16-digit number would not survive as numbers.
  static bool is_code(const std::string& cell) {
    return cell.find_first_not_of("0123456789") == std::string::npos && cell.size() > 1 &&
           (cell[0] == '0' || cell.size() > 15);
  }

  static std::optional<Values> truths_in(const CsvCells& cells) {
    std::vector<double> truths;
    for (const std::string& cell : cells) {
      const std::string word = cell.size() <= 5 ? in_lower_case(cell) : "text";
      if (word != "true" && word != "false" && !is_missing_value(cell)) {
        return std::nullopt;
      }
      truths.push_back(word == "true" ? 1 : 0);
    }
    return Values{ValueType::boolean, {column_of(truths)}};
  }

  Values values_of(const std::string& title, const CsvCells& cells) const {
    if (std::ranges::all_of(cells, is_missing_value) || std::ranges::any_of(cells, is_code)) {
      return text_values(cells);
    }
    if (hints_.at(title).has_text) {
      const std::optional<Values> truths = truths_in(cells);
      return truths ? *truths : text_values(cells);
    }
    const std::optional<bool> comma = uses_comma(title);
    std::vector<double> numbers;
    for (const std::string& cell : cells) {
      const std::optional<double> number = is_missing_value(cell) ? 0 : shown_number(cell, comma.value_or(false));
      if (!comma || !number) {
        result_.warnings.push_back({{sheet_.file, sheet_.title_line}, unclear_text(title) + "; it is taken for text"});
        return text_values(cells);
      }
      numbers.push_back(*number);
    }
    return {ValueType::number, {column_of(numbers)}};
  }

  CsvSheet sheet_;
  std::optional<bool> told_;
  PointSheet& result_;
  std::map<std::string, DecimalHints> hints_;
  /// What its numbers say of the decimal mark. Semicolons go with commas.
  bool has_points_ = false, has_commas_ = false, has_bare_commas_ = false;
  std::vector<std::uint32_t> rows_;
};

}  // namespace

PointSheet read_point_sheet(std::string_view bytes, const std::string& file, const PointSheetOptions& options) {
  PointSheet result;
  const auto is_header = [&](CsvCells& titles) {
    name_all_columns(titles);
    for (std::size_t index = 0; index < kPlaceKeys.size(); ++index) {
      const std::string& given = options.titles.at(index);
      result.titles.at(index) = title_among(titles, given.empty() ? kUsualTitles.at(index) : TitleList{given});
      if (result.titles.at(index).empty() && (index < 2 || !given.empty())) {
        return false;
      }
    }
    return true;
  };
  std::optional<CsvSheet> sheet = read_csv_sheet(bytes, file, is_header, kMostSheetRows);
  if (!sheet) {
    refuse_titles(bytes, file, options);
  }
  result.is_in_degrees = std::ranges::count(kLongitudeTitles, comparable(result.titles[0])) > 0;
  result.separator = sheet->separator;
  result.title_line = sheet->title_line;
  PointSheetReader(std::move(*sheet), options.decimal_comma, result).read();
  return result;
}

}  // namespace croft
