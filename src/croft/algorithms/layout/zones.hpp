#pragma once

#include "croft/algorithms/layout/cells.hpp"

namespace croft {

struct ZoneTask {
  /// 1 for floor that is empty; 1 for what can be walked along. They have one window.
  const CellMap &empty, &ways;
  /// In cells: what is kept free around a zone, which is at least 1, and the lengths of its sides.
  std::int64_t margin = 1, shortest = 2, longest = 6;
  /// The most of the empty floor that they take.
  double cover = 0.25;
};

struct Zones {
  struct Zone {
    Window cells;
    /// The cell beside it at which its aisle ends.
    GridCell entrance;
  };

  std::vector<Zone> zones;
  /// Empty cells which, with the ways, join all the ways and all the entrances.
  std::vector<GridCell> aisles;
};

/// Shrinks each empty region, and splits it in two again and again until rectangles are left. The largest of each
/// region are taken first. One that no aisle can reach is left out.
Zones find_zones(const ZoneTask& task);

}  // namespace croft
