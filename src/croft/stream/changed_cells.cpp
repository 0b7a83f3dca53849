#include "croft/stream/changed_cells.hpp"

namespace croft {
namespace {

// Where either has an error, the cells are made again, and tell it themselves.
bool is_unchanged(CellSource& before, CellSource& after, const Window& cells) {
  try {
    return before.key(cells) == after.key(cells);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

void find_changed_cells(CellSource& before, CellSource& after, const Window& cells, std::vector<CellName>& changed) {
  if (cells.empty() || is_unchanged(before, after, cells)) {
    return;
  }
  if (cells.size() == 1) {
    changed.push_back({cells.spacing, cells.west, cells.south});
    return;
  }
  Window first = cells;
  Window second = cells;
  if (cells.width() >= cells.height()) {
    first.east = second.west = cells.west + cells.width() / 2;
  } else {
    first.north = second.south = cells.south + cells.height() / 2;
  }
  find_changed_cells(before, after, first, changed);
  find_changed_cells(before, after, second, changed);
}

}  // namespace croft
