#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "croft/graph/data.hpp"
#include "croft/graph/origins.hpp"

namespace croft {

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

  Spill spill;
  /// About the most points there are per square metre. It sizes tiles, and never changes a result.
  double density = 0;
  /// Holds every anchor. No work is done outside it.
  Region extent = kEverywhere;
  Origins origins;
  /// The values that `Field::surface` may hold, besides 0.
  std::set<int> surfaces;

  /// Widens this to hold the other's points or rows as well. Throws an Error if an attribute has two types.
  void include(const Layout& other);
  /// Makes this the layout of data that has been made whole.
  void describe(const Data& data);

  bool is_bounded() const { return extent.empty() || extent.width() + extent.height() < kInfinity; }
  /// Holds every point's position.
  Region places() const;
};

}  // namespace croft
