#pragma once

#include <vector>

#include "croft/stream/cell_source.hpp"

namespace croft {

/// Adds those of the cells whose keys differ. It halves only the blocks that differ, so a local edit takes few keys.
/// Both sources must have that grid.
void find_changed_cells(CellSource& before, CellSource& after, const Window& cells, std::vector<CellName>& changed);

}  // namespace croft
