#include "croft/formats/csv_assembly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "croft/core/hash.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/formats/csv_records.hpp"
#include "croft/formats/csv_sheet.hpp"

namespace croft {
namespace {

constexpr std::array<std::string_view, 10> kPoseTitles{"x", "y", "z", "qx", "qy", "qz", "qw", "sx", "sy", "sz"};
constexpr std::array<double, 10> kUsualPose{0, 0, 0, 0, 0, 0, 1, 1, 1, 1};

using Cells = CsvCells;

struct InstanceSheet : CsvSheet {
  bool decimal_comma = false;
};

// The fixed columns may be titled in any letter case, unless an attribute is: "x" beside "X".
void lower_fixed_titles(Cells& titles) {
  for (std::string& title : titles) {
    const std::string lower = plain_title(title);
    if ((lower == "id" || lower == "asset" || std::ranges::count(kPoseTitles, lower) > 0) &&
        std::ranges::count(titles, lower) == 0) {
      title = lower;
    }
  }
}

InstanceSheet read_sheet(const std::filesystem::path& path, const FileView& files) {
  const auto is_header = [](Cells& titles) {
    lower_fixed_titles(titles);
    return std::ranges::all_of(std::array{"asset", "x", "y"},
                               [&](const char* title) { return std::ranges::count(titles, title) > 0; });
  };
  std::optional<CsvSheet> found = read_csv_sheet(files.read(path), utf8(path), is_header, kMostAssemblyParts);
  if (!found) {
    throw Error(
        {utf8(path)},
        R"(has no columns "asset", "x" and "y"; give the instances.csv that `croft build --format csv` writes)");
  }
  InstanceSheet sheet{std::move(*found)};
  for (const std::string_view title : kPoseTitles) {
    const auto column = sheet.columns.find(std::string(title));
    sheet.decimal_comma |= column != sheet.columns.end() && sheet.separator != ',' &&
                           std::ranges::any_of(column->second, [](const std::string& cell) {
                             return cell.find(',') != std::string::npos;
                           });
  }
  return sheet;
}

std::vector<Pose> take_poses(InstanceSheet& sheet) {
  std::array<Cells, kPoseTitles.size()> columns;
  std::ranges::transform(kPoseTitles, columns.begin(), [&](std::string_view title) { return sheet.take(title); });
  std::vector<Pose> poses;
  for (std::size_t row = 0; row < sheet.lines.size(); ++row) {
    std::array<double, kPoseTitles.size()> n = kUsualPose;
    for (std::size_t index = 0; index < n.size(); ++index) {
      const bool is_left_out = columns[index].empty() || (index >= 2 && columns[index][row].empty());
      const auto number = is_left_out ? n[index] : csv_number(columns[index][row], sheet.decimal_comma);
      if (!number) {
        throw Error({sheet.file, sheet.lines[row]},
                    fmt::format("{} is {}; write a number such as -1234{}5", kPoseTitles[index],
                                in_quotes(columns[index][row]), sheet.decimal_comma ? ',' : '.'));
      }
      n[index] = *number;
    }
    // What Croft wrote is kept bit for bit.
    const Quat turn{n[3], n[4], n[5], n[6]};
    const bool is_unit = std::abs(n[3] * n[3] + n[4] * n[4] + n[5] * n[5] + n[6] * n[6] - 1) < 1e-12;
    poses.push_back({{n[0], n[1], n[2]}, is_unit ? turn : normalized(turn), {n[7], n[8], n[9]}});
  }
  return poses;
}

// Nothing if a cell is a text. Croft never writes a number such as 007.
std::optional<Numbers> numbers_in(const Cells& cells, bool decimal_comma, double blank) {
  std::vector<double> numbers;
  for (const std::string& cell : cells) {
    const auto number = cell.empty() ? blank : csv_number(cell, decimal_comma);
    if (!number || (cell.size() > 1 && cell[0] == '0' && '0' <= cell[1] && cell[1] <= '9')) {
      return std::nullopt;
    }
    numbers.push_back(*number);
  }
  return column_of(numbers);
}

// From the columns NAME.x, NAME.y, NAME.z and perhaps NAME.w.
std::optional<Values> take_parts(InstanceSheet& sheet, const std::string& name) {
  const auto title = [&](std::size_t part) { return fmt::format("{}.{}", name, kPartNames[part]); };
  Values values = Values::blank(sheet.columns.contains(title(3)) ? ValueType::rotation : ValueType::vector);
  for (std::size_t part = 0; part < part_count(values.type); ++part) {
    const auto column = sheet.columns.find(title(part));
    const auto numbers = column == sheet.columns.end()
                             ? std::nullopt
                             : numbers_in(column->second, sheet.decimal_comma, values.parts[part][0]);
    if (!numbers) {
      return std::nullopt;
    }
    values.parts[part] = *numbers;
  }
  for (std::size_t part = 0; part < part_count(values.type); ++part) {
    sheet.take(title(part));
  }
  return values;
}

Values values_from(const Cells& cells, bool decimal_comma) {
  const auto numbers = numbers_in(cells, decimal_comma, 0);
  return numbers && !std::ranges::all_of(cells, &std::string::empty) ? Values{ValueType::number, {*numbers}}
                                                                     : text_values(cells);
}

Numbers declared_numbers(const InstanceSheet& sheet, const std::string& title, const Cells& cells, ValueType type,
                         double blank) {
  std::vector<double> numbers(cells.size(), blank);
  for (std::size_t row = 0; row < cells.size(); ++row) {
    const std::string word = plain_title(cells[row]);
    const auto number = type == ValueType::boolean && (word == "true" || word == "false")
                            ? (word == "true" ? 1 : 0)
                            : csv_number(word, sheet.separator != ',' && word.find(',') != std::string::npos);
    const bool fits = number && (type != ValueType::integer || *number == std::floor(*number)) &&
                      (type != ValueType::boolean || *number == 0 || *number == 1);
    if (!fits && !word.empty()) {
      throw Error({sheet.file, sheet.lines[row]},
                  fmt::format("{} is {}; write {}, or nothing", title, in_quotes(cells[row]),
                              type == ValueType::boolean   ? "true or false"
                              : type == ValueType::integer ? "a whole number"
                                                           : "a number"));
    }
    numbers[row] = number.value_or(blank);
  }
  return column_of(numbers);
}

// Nothing if the sheet has none of its columns.
std::optional<Values> take_declared(InstanceSheet& sheet, const Attribute& declared, const Attributes& all) {
  Values values = declared.values;
  bool is_there = false;
  for (std::size_t part = 0; part < part_count(values.type); ++part) {
    const std::string title =
        part_count(values.type) == 1 ? declared.name : fmt::format("{}.{}", declared.name, kPartNames[part]);
    const auto column = sheet.columns.contains(title) ? sheet.columns.find(title)
                                                      : std::ranges::find_if(sheet.columns, [&](const auto& other) {
                                                          return plain_title(other.first) == plain_title(title) &&
                                                                 all.find(other.first) == nullptr;
                                                        });
    if (column != sheet.columns.end()) {
      const Cells cells = sheet.take(column->first);
      if (values.type == ValueType::text) {
        return text_values(cells);
      }
      values.parts[part] = declared_numbers(sheet, title, cells, values.type, values.parts[part][0]);
      is_there = true;
    }
  }
  return is_there ? std::optional(values) : std::nullopt;
}

Attributes take_attributes(InstanceSheet& sheet, const AssemblyOptions& options) {
  Attributes attributes;
  for (const Attribute& declared : options.declared) {
    if (const auto values = take_declared(sheet, declared, options.declared)) {
      attributes.set(declared.name, *values);
    }
  }
  const auto set = [&](const std::string& name, Values values) {
    attributes.set(name.empty() || options.is_reserved(name) ? "extra_" + name : name, std::move(values));
  };
  std::set<std::string> stems;
  for (const auto& column : sheet.columns) {
    if (column.first.ends_with(".x")) {
      stems.insert(column.first.substr(0, column.first.size() - 2));
    }
  }
  for (const std::string& stem : stems) {
    if (const auto values = sheet.columns.contains(stem) ? std::nullopt : take_parts(sheet, stem)) {
      set(stem, *values);
    }
  }
  for (const auto& [title, cells] : sheet.columns) {
    set(title, values_from(cells, sheet.decimal_comma));
  }
  return attributes;
}

}  // namespace

std::string id_for_sheet(std::uint64_t id) {
  const std::string text = id_text(id);
  return text.find_first_of("abcdf") == std::string::npos && std::ranges::count(text, 'e') <= 1 ? "0x" + text : text;
}

std::optional<std::uint64_t> id_in_sheet(const std::string& cell) {
  return id_from(cell.starts_with("0x") ? cell.substr(2) : cell);
}

Assembly read_csv_assembly(const std::filesystem::path& path, const AssemblyOptions& options, const FileView& files) {
  InstanceSheet sheet = read_sheet(path, files);
  std::vector<bool> has_height(sheet.lines.size());
  if (const auto heights = sheet.columns.find("z"); heights != sheet.columns.end()) {
    std::transform(heights->second.begin(), heights->second.end(), has_height.begin(),
                   [](const std::string& cell) { return !cell.empty(); });
  }
  const std::vector<Pose> poses = take_poses(sheet);
  const Cells ids = sheet.take("id");
  const Cells assets = sheet.take("asset");
  Assembly assembly{.attributes = take_attributes(sheet, options)};
  std::map<std::string_view, std::uint32_t> looks;
  std::map<std::uint64_t, std::uint64_t> repeats;
  for (std::size_t row = 0; row < poses.size(); ++row) {
    const auto [look, is_new] = looks.try_emplace(assets[row], looks.size());
    if (is_new) {
      assembly.looks.push_back({.names = {assets[row]}, .is_named_asset = true});
    }
    const Vec3 place = poses[row].position;
    const std::uint64_t key = !ids.empty() && !ids[row].empty()
                                  ? hash_text(ids[row])
                                  : combine_number(combine_number(hash_text(assets[row]), place.x), place.y);
    const std::uint64_t repeat = repeats[key]++;
    assembly.parts.push_back({combine(key, repeat),
                              {},
                              poses[row],
                              look->second,
                              sheet.lines[row],
                              !ids.empty() && repeat == 0 ? id_in_sheet(ids[row]) : std::nullopt,
                              has_height[row]});
  }
  return assembly;
}

}  // namespace croft
