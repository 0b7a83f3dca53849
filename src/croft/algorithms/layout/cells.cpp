#include "croft/algorithms/layout/cells.hpp"

#include <algorithm>

namespace croft {

std::vector<GridCell> cells_in(const Window& window) {
  std::vector<GridCell> cells;
  cells.reserve(window.size());
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      cells.push_back({i, j});
    }
  }
  return cells;
}

Window window_around(std::span<const GridCell> cells, Metres spacing) {
  const auto [west, east] = std::ranges::minmax(cells, {}, &GridCell::i);
  const auto [south, north] = std::ranges::minmax(cells, {}, &GridCell::j);
  return {spacing, west.i, south.j, east.i + 1, north.j + 1};
}

void CellMap::fill(const Window& part, int value) {
  for (const GridCell cell : cells_in(overlap(window_, part))) {
    set(cell, value);
  }
}

std::vector<std::vector<GridCell>> CellMap::patches() const {
  std::vector<std::vector<GridCell>> all;
  CellMap left = *this;
  for (const GridCell start : cells_in(window_)) {
    const int value = left[start];
    if (value == 0) {
      continue;
    }
    std::vector<GridCell>& patch = all.emplace_back(1, start);
    left.set(start, 0);
    for (std::size_t next = 0; next < patch.size(); ++next) {
      for (int heading = 0; heading < kHeadings; ++heading) {
        if (const GridCell other = beside(patch[next], heading); left[other] == value) {
          left.set(patch.emplace_back(other), 0);
        }
      }
    }
  }
  return all;
}

Vec2 CellMap::centroid() const {
  Vec2 sum;
  double count = 0;
  const Vec2 origin = window_.region().center();
  for (const GridCell cell : cells_in(window_)) {
    sum = (*this)[cell] != 0 ? sum + (middle(cell) - origin) : sum;
    count += (*this)[cell] != 0 ? 1 : 0;
  }
  return origin + sum * (1 / std::max(count, 1.0));
}

CellCounts::CellCounts(const CellMap& map)
    : window_(map.window()), sums_(static_cast<std::size_t>((window_.width() + 1) * (window_.height() + 1))) {
  const auto row = static_cast<std::size_t>(window_.width() + 1);
  for (const GridCell cell : cells_in(window_)) {
    const auto at = static_cast<std::size_t>(cell.j - window_.south + 1) * row +
                    static_cast<std::size_t>(cell.i - window_.west + 1);
    sums_[at] = (map[cell] != 0 ? 1 : 0) + sums_[at - 1] + sums_[at - row] - sums_[at - row - 1];
  }
}

std::size_t CellCounts::in(const Window& rectangle) const {
  const Window part = overlap(window_, rectangle);
  const auto below = [&](std::int64_t i, std::int64_t j) {
    return sums_[static_cast<std::size_t>((j - window_.south) * (window_.width() + 1) + i - window_.west)];
  };
  return part.empty() ? 0
                      : below(part.east, part.north) + below(part.west, part.south) - below(part.west, part.north) -
                            below(part.east, part.south);
}

}  // namespace croft
