#include "croft/stream/changed_cells.hpp"

#include <algorithm>

namespace croft {
namespace {

void find_changes(CellSource& before, CellSource& after, std::span<CellName> cells, std::vector<CellName>& changed) {
  Window block = cells[0].window();
  for (const CellName& cell : cells) {
    block = {cell.size, std::min(block.west, cell.x), std::min(block.south, cell.y), std::max(block.east, cell.x + 1),
             std::max(block.north, cell.y + 1)};
  }
  // A key for the land between far cells could start whole-area work that nobody wants.
  const bool is_compact = static_cast<double>(block.width()) * static_cast<double>(block.height()) <=
                          2.0 * static_cast<double>(cells.size());
  if (is_compact && before.key(block) == after.key(block)) {
    return;
  }
  if (cells.size() == 1) {
    changed.push_back(cells[0]);
    return;
  }
  const auto second = std::ranges::partition(cells, [&](const CellName& cell) {
    return block.width() >= block.height() ? cell.x < block.west + block.width() / 2
                                           : cell.y < block.south + block.height() / 2;
  });
  find_changes(before, after, cells.first(cells.size() - second.size()), changed);
  find_changes(before, after, second, changed);
}

}  // namespace

std::vector<CellName> changed_cells(CellSource& before, CellSource& after, std::vector<CellName> cells) {
  std::vector<CellName> changed;
  if (!cells.empty()) {
    find_changes(before, after, cells, changed);
  }
  return changed;
}

}  // namespace croft
