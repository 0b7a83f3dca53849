#include "croft/algorithms/points/neighbourhoods.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "croft/core/region.hpp"

namespace croft {
namespace {

struct PlanCell {
  std::int64_t j, i;

  auto operator<=>(const PlanCell&) const = default;
};

// Cells over a rectangle, numbered from 1 so that each has all its neighbours.
struct PlanGrid {
  Region bounds;
  double per_metre;

  PlanCell cell(double x, double y) const {
    return {static_cast<std::int64_t>((y - bounds.south) * per_metre) + 1,
            static_cast<std::int64_t>((x - bounds.west) * per_metre) + 1};
  }
};

Region plan_bounds(std::span<const double> x, std::span<const double> y) {
  Region bounds{x[0], y[0], x[0], y[0]};
  for (std::size_t row = 1; row < x.size(); ++row) {
    bounds = hull(bounds, {x[row], y[row], x[row], y[row]});
  }
  return bounds;
}

// With a table of every cell. Gives up if a cell holds more than `most_in_cell`.
std::optional<Neighbourhoods> by_counting(std::span<const double> x, std::span<const double> y, const PlanGrid& grid,
                                          std::size_t most_in_cell) {
  const PlanCell last = grid.cell(grid.bounds.east, grid.bounds.north);
  const std::size_t width = last.i + 2;
  Buffer<std::uint32_t> starts(width * (last.j + 2) + 1);
  std::ranges::fill(starts, 0);
  Buffer<std::size_t> cells(x.size());
  Buffer<std::uint32_t> places_in_cell(x.size());
  for (std::size_t row = 0; row < x.size(); ++row) {
    const PlanCell cell = grid.cell(x[row], y[row]);
    cells[row] = cell.j * width + cell.i;
    places_in_cell[row] = starts[cells[row]]++;
    if (places_in_cell[row] >= most_in_cell) {
      return std::nullopt;
    }
  }
  std::uint32_t total = 0;
  for (std::uint32_t& start : starts) {
    total += std::exchange(start, total);
  }

  Neighbourhoods sorted{Rows(x.size()), Buffer<Neighbourhoods::Around>(x.size())};
  for (std::uint32_t row = 0; row < x.size(); ++row) {
    const std::uint32_t* own = &starts[cells[row]];
    const std::uint32_t* south = own - width;
    const std::uint32_t* north = own + width;
    const std::uint32_t place = own[0] + places_in_cell[row];
    sorted.rows[place] = row;
    sorted.around[place] = {{{{south[-1], south[2]}, {own[-1], own[2]}, {north[-1], north[2]}}}, own[1]};
  }
  return sorted;
}

// With no table, for clumps that lie far apart.
Neighbourhoods by_sorting(std::span<const double> x, std::span<const double> y, const PlanGrid& grid) {
  struct Entry {
    PlanCell cell;
    std::uint32_t row;
  };
  Buffer<Entry> entries(x.size());
  for (std::uint32_t row = 0; row < x.size(); ++row) {
    entries[row] = {grid.cell(x[row], y[row]), row};
  }
  std::ranges::sort(entries, [](const Entry& a, const Entry& b) {
    return std::tie(a.cell.j, a.cell.i, a.row) < std::tie(b.cell.j, b.cell.i, b.row);
  });

  const auto advance = [&](std::uint32_t& place, PlanCell until) {
    while (place < entries.size() && entries[place].cell < until) {
      ++place;
    }
  };
  Neighbourhoods sorted{Rows(x.size()), Buffer<Neighbourhoods::Around>(x.size())};
  // From one point to the next, every bound only moves forward.
  Neighbourhoods::Around around{};
  for (std::size_t place = 0; place < entries.size(); ++place) {
    const auto [j, i] = entries[place].cell;
    for (int run = 0; run < 3; ++run) {
      advance(around.runs[run].begin, {j + run - 1, i - 1});
      advance(around.runs[run].end, {j + run - 1, i + 2});
    }
    advance(around.cell_end, {j, i + 1});
    sorted.rows[place] = entries[place].row;
    sorted.around[place] = around;
  }
  return sorted;
}

}  // namespace

Neighbourhoods find_neighbourhoods(std::span<const double> x, std::span<const double> y, Metres radius) {
  assert(x.size() == y.size() && radius > 0);
  if (x.empty()) {
    return {};
  }
  const Region bounds = plan_bounds(x, y);
  const Metres longest = std::max(bounds.width(), bounds.height());
  // A thousandth to spare covers the rounding of a cell's number, as long as that is below 2^40.
  const Metres narrowest = std::max(radius * 1.001, longest * 0x1p-40);
  // The width of cell that makes about two cells for each point, also along a thin strip.
  const double cells = 2.0 * x.size();
  const Metres roomy = std::max(std::sqrt(bounds.area() / cells), longest / cells);
  if (roomy <= 2 * narrowest) {
    return *by_counting(x, y, {bounds, 1 / narrowest}, x.size());
  }
  constexpr std::size_t kMostInWideCell = 64;
  std::optional<Neighbourhoods> counted = by_counting(x, y, {bounds, 1 / roomy}, kMostInWideCell);
  return counted ? *std::move(counted) : by_sorting(x, y, {bounds, 1 / narrowest});
}

}  // namespace croft
