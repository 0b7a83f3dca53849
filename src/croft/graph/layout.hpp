#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <variant>

#include "croft/data/points.hpp"
#include "croft/data/raster.hpp"
#include "croft/data/table.hpp"

namespace croft {

/// One item on a wire, over some region.
using Data = std::variant<Points, Raster, Table>;

/// In the order of `Data`.
enum class DataKind { points, raster, table };

/// "points", "raster" or "table".
std::string_view kind_name(DataKind kind);

/// Tiled data is made region by region. The rest is made once for the whole world.
constexpr bool is_tiled(DataKind kind) { return kind == DataKind::points || kind == DataKind::raster; }

/// How far points may stick out of the tile that owns them.
struct Spill {
  /// Bounds position minus anchor, edges included. As a rectangle, a fixed offset widens no neighbour query.
  Region drift;
  /// From a point to the furthest corner of its local bounds: to start with, of a 1 m cube.
  Metres radius = 0.8661;
  double scale = 1;

  /// From a point to the furthest corner of its world bounds.
  Metres size() const { return radius * scale; }
  void move_by(const Region& offsets) {
    drift = {drift.west + offsets.west, drift.south + offsets.south, drift.east + offsets.east,
             drift.north + offsets.north};
  }
};

using AttributeTypes = std::map<std::string, ValueType, std::less<>>;

/// What is known of an item before any of it is made.
struct Layout {
  DataKind kind = DataKind::points;
  AttributeTypes attributes;

  Metres spacing = 1;  ///< Of a raster.

  Spill spill;
  /// About the most points there are per square metre. It sizes tiles, and never changes a result.
  double density = 0;
  /// Stands for the nodes that made the ids. Items with no origin in common share no id.
  std::set<std::uint64_t> origins;
  /// The values that `Field::surface` may hold, besides 0.
  std::set<int> surfaces;

  /// Widens this to hold the other's points or rows as well. Throws an Error if an attribute has two types.
  void include(const Layout& other);
  /// Notes a call of `Points::resalt`.
  void resalt(std::uint64_t salt);
};

}  // namespace croft
