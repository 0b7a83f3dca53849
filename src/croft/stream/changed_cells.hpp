#pragma once

#include <vector>

#include "croft/stream/cell_source.hpp"

namespace croft {

/// Those of the cells, which are of one grid, whose keys differ. Blocks of cells are compared as one and halved only if
/// they differ, so a local edit costs little however many cells there are.
std::vector<CellName> changed_cells(CellSource& before, CellSource& after, std::vector<CellName> cells);

}  // namespace croft
