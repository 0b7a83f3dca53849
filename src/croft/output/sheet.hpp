#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "croft/graph/layout.hpp"

namespace croft {

/// Which of the data's columns a row of text shows.
struct SheetColumn {
  std::string title;
  std::optional<Field> field;
  std::string attribute;
  std::size_t part = 0;
  /// Whether it shows each row's parent instead: an id, or nothing.
  bool is_parent = false;
};

/// The built-in columns of points from x up to `last`.
std::vector<SheetColumn> field_columns(Field last);
/// Adds a column for each attribute, or for each of its parts, as in "wind.x".
void add_attribute_columns(const AttributeTypes& attributes, std::vector<SheetColumn>& columns);

/// What the data has for a column. Nothing if it lacks the attribute.
std::optional<Values> values_in(const Points& points, const SheetColumn& column);

std::string csv_titles(std::span<const SheetColumn> columns, bool with_id);
std::string csv_rows(const Points& points, std::span<const SheetColumn> columns, bool with_id);
/// "x,y,value" for each sample, after the item's name if there is one.
std::string csv_rows(const Raster& raster, const std::string* item = nullptr);

}  // namespace croft
