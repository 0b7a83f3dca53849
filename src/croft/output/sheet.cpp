#include "croft/output/sheet.hpp"

#include <fmt/core.h>

#include <array>

#include "croft/formats/csv_text.hpp"

namespace croft {

std::vector<SheetColumn> field_columns(Field last) {
  constexpr auto kTitles = std::to_array<std::string_view>({"x",
                                                            "y",
                                                            "z",
                                                            "qx",
                                                            "qy",
                                                            "qz",
                                                            "qw",
                                                            "sx",
                                                            "sy",
                                                            "sz",
                                                            "bounds_min.x",
                                                            "bounds_min.y",
                                                            "bounds_min.z",
                                                            "bounds_max.x",
                                                            "bounds_max.y",
                                                            "bounds_max.z",
                                                            "density",
                                                            "steepness",
                                                            "color.x",
                                                            "color.y",
                                                            "color.z",
                                                            "seed"});
  std::vector<SheetColumn> columns;
  for (std::size_t field = 0; field <= static_cast<std::size_t>(last); ++field) {
    columns.push_back({std::string(kTitles.at(field)), static_cast<Field>(field)});
  }
  return columns;
}

void add_attribute_columns(const AttributeTypes& attributes, std::vector<SheetColumn>& columns) {
  for (const auto& [name, type] : attributes) {
    for (std::size_t part = 0; part < part_count(type); ++part) {
      columns.push_back({part_count(type) > 1 ? fmt::format("{}.{}", name, kPartNames[part]) : name, {}, name, part});
    }
  }
}

std::optional<Values> values_in(const Points& points, const SheetColumn& column) {
  if (column.field) {
    return Values{ValueType::number, {points[*column.field]}};
  }
  const Values* values = points.attributes.find(column.attribute);
  if (values == nullptr) {
    return std::nullopt;
  }
  return Values{values->type == ValueType::text ? ValueType::text : ValueType::number,
                {values->parts[column.part]},
                values->lexicon};
}

std::string csv_titles(std::span<const SheetColumn> columns, bool with_id) {
  CsvText csv;
  if (with_id) {
    csv.add_text("id");
  }
  for (const SheetColumn& column : columns) {
    csv.add_text(column.title);
  }
  csv.end_line();
  return csv.take();
}

std::string csv_rows(const Points& points, std::span<const SheetColumn> columns, bool with_id) {
  std::vector<Values> sources;
  sources.reserve(columns.size());
  for (const SheetColumn& column : columns) {
    sources.push_back(values_in(points, column).value_or(Values::blank(ValueType::text)));
  }
  CsvText csv;
  for (std::size_t row = 0; row < points.size; ++row) {
    if (with_id) {
      csv.add_id(points.ids[row]);
    }
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const Values& source = sources[column];
      if (columns[column].is_parent && points.parents[row] != 0) {
        csv.add_id(points.parents[row]);
      } else if (source.type == ValueType::text) {
        csv.add_text(source.text(row));
      } else {
        csv.add_number(source.parts[0][row]);
      }
    }
    csv.end_line();
  }
  return csv.take();
}

std::string csv_rows(const Raster& raster, const std::string* item) {
  CsvText csv;
  const Window& window = raster.window();
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      if (item != nullptr) {
        csv.add_text(*item);
      }
      csv.add_number(window.place(i));
      csv.add_number(window.place(j));
      csv.add_number(raster.at(i, j));
      csv.end_line();
    }
  }
  return csv.take();
}

}  // namespace croft
