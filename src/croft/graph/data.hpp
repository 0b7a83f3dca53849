#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include "croft/data/points.hpp"
#include "croft/data/raster.hpp"
#include "croft/data/shapes.hpp"
#include "croft/data/table.hpp"

namespace croft {

/// One item on a wire, over some region.
using Data = std::variant<Points, Raster, Table, Curves, Meshes>;

/// In the order of `Data`.
enum class DataKind { points, raster, table, curves, meshes };

/// "points", "raster", "table", "curves" or "meshes".
std::string_view kind_name(DataKind kind);

/// What it is counted in: "point" or "points", "samples", "rows", "curves", "meshes".
std::string_view unit_name(DataKind kind, std::uint64_t count);

/// Tiled data is made region by region. The rest is made once for the whole world.
constexpr bool is_tiled(DataKind kind) { return kind == DataKind::points || kind == DataKind::raster; }

constexpr bool has_ids(DataKind kind) { return kind != DataKind::raster && kind != DataKind::table; }

// All data but rasters has rows: a point, a table's row, a curve, a mesh. These work on any of them.

/// The rows' ids and attributes, and all else of points.
Points rows_of(const Data& data);
/// With other ids and attributes, or other points. There must be as many.
Data with_rows(const Data& data, Points rows);
Data subset(const Data& data, std::span<const std::uint32_t> rows);
/// One after another. An attribute that a part lacks is blank there.
Data concatenate(DataKind kind, std::span<const Data> parts);

}  // namespace croft
