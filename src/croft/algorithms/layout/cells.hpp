#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "croft/core/lattice.hpp"

namespace croft {

/// A square of a layout's grid.
struct GridCell {
  std::int64_t i = 0, j = 0;

  auto operator<=>(const GridCell&) const = default;
};

/// East, north, west and south: each a quarter turn from the last.
constexpr int kHeadings = 4;

constexpr GridCell beside(GridCell cell, int heading, std::int64_t steps = 1) {
  constexpr std::array<GridCell, kHeadings> kSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const GridCell step = kSteps[static_cast<std::size_t>(heading & 3)];
  return {cell.i + steps * step.i, cell.j + steps * step.j};
}

/// Row by row, from the south-west.
std::vector<GridCell> cells_in(const Window& window);
/// The smallest window that holds them, which must be at least one.
Window window_around(std::span<const GridCell> cells, Metres spacing);

/// A number for each square of a window, and 0 beyond it.
class CellMap {
 public:
  explicit CellMap(const Window& window) : window_(window), values_(window.size()) {}

  const Window& window() const { return window_; }
  bool holds(GridCell cell) const {
    return window_.contains({window_.spacing, cell.i, cell.j, cell.i + 1, cell.j + 1});
  }
  std::size_t index(GridCell cell) const {
    return static_cast<std::size_t>((cell.j - window_.south) * window_.width() + cell.i - window_.west);
  }
  Vec2 middle(GridCell cell) const { return window_.square(cell.i, cell.j).center(); }

  int operator[](GridCell cell) const { return holds(cell) ? values_[index(cell)] : 0; }
  void set(GridCell cell, int value) { values_[index(cell)] = value; }
  void fill(const Window& part, int value);

  /// The sets of squares with one value, other than 0, that their sides join.
  std::vector<std::vector<GridCell>> patches() const;
  /// The mean of the middles of the squares that are not 0; with none, the window's middle.
  Vec2 centroid() const;

 private:
  Window window_;
  std::vector<int> values_;
};

/// How many squares that are not 0 any rectangle holds.
class CellCounts {
 public:
  explicit CellCounts(const CellMap& map);

  std::size_t in(const Window& rectangle) const;

 private:
  Window window_;
  std::vector<std::uint32_t> sums_;
};

}  // namespace croft
