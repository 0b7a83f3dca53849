#pragma once

#include "croft/algorithms/booleans/partition.hpp"

namespace croft::booleans {

enum class CarveFor {
  queries,  ///< A shallow tree.
  cells,    ///< Few cells, which are kept.
};

struct Carving {
  Partition partition;
  /// For each node, the part of its plane that is in its cell.
  std::vector<Shard> cuts;
  /// Those inside the solid.
  std::vector<Cell> cells;
};

/// Cuts the operand's box by the planes given for its facets until no face passes through a cell, and then finds which
/// cells are inside. Rounding can change which cuts are made, but every cut is exact.
Carving carve(const Operand& operand, std::span<const Plane> planes, CarveFor purpose);

}  // namespace croft::booleans
