#pragma once

#include <string>
#include <vector>

#include "croft/output/sheet.hpp"

namespace croft {

/// The columns in which `croft inspect` shows data of that layout, other than a raster. If `with_item`, the first is
/// the name of each row's item.
std::vector<SheetColumn> sheet_columns(const Layout& layout, bool with_item);

/// A row for each point, row of a table, vertex of a curve, or mesh, with what those columns show.
Points sheet_rows(const Data& data, const std::string& item);

/// Over all curves or meshes. They are 0 for other data.
struct ShapeTotals {
  std::uint64_t control_points = 0, vertices = 0, faces = 0;
  Metres length = 0;
  double area = 0;
};

ShapeTotals totals_of(const Data& data);

}  // namespace croft
