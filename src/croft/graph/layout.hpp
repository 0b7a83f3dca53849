#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "croft/graph/data.hpp"
#include "croft/graph/origins.hpp"

namespace croft {

/// One output of one step.
struct Slot {
  std::size_t step = 0;
  std::size_t output = 0;

  auto operator<=>(const Slot&) const = default;
};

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

/// Sums of coordinates round, by far less than this anywhere within the world's limit.
constexpr Metres kRoundingSlack = 1e-5;

/// Where points are anchored if they lie in `region`, or on its edge.
Region anchors_of(const Region& region, const Spill& spill);

using AttributeTypes = std::map<std::string, ValueType, std::less<>>;

AttributeTypes types_of(const Attributes& attributes);

/// What is known of an item before any of it is made.
struct Layout {
  DataKind kind = DataKind::points;
  AttributeTypes attributes;
  /// Of curves: those that vary along them.
  AttributeTypes path_attributes;

  Metres spacing = 1;  ///< Of a raster.
  /// Of a terrain's weight: its material's place among the world's.
  std::optional<std::size_t> material;

  Spill spill;
  /// About the most points there are per square metre. It sizes tiles, and never changes a result.
  double density = 0;
  /// Holds every anchor. No work is done outside it.
  Region extent = kEverywhere;
  Origins origins;
  /// The values that `Field::surface` may hold, besides 0, and the rasters that they stand for.
  std::map<double, Slot> surfaces;
  /// Of instances: the side of the cells that group them, or 0 for the world's.
  Metres cell_size = 0;
  /// From the path of its node, so it names the slot alike in every plan. The plan sets it.
  std::uint64_t identity = 0;

  /// Widens this to hold the other's points or rows as well. Throws an Error if an attribute has two types.
  void include(const Layout& other);
  /// Makes this the layout of data that has been made whole.
  void describe(const Data& data);

  bool is_bounded() const { return extent.empty() || extent.width() + extent.height() < kInfinity; }
  /// Holds every point's position.
  Region places() const;
};

}  // namespace croft
