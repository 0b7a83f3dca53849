#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "croft/core/vectors.hpp"
#include "croft/data/column.hpp"

namespace croft {

/// Points sorted into square cells in plan, row by row, so that all of a point's neighbours lie in three short runs.
struct Neighbourhoods {
  /// Places in `rows`, with begin <= place < end.
  struct Run {
    std::uint32_t begin, end;
  };
  struct Around {
    /// The three cells to the south, the three in the point's own row, and the three to the north.
    std::array<Run, 3> runs;
    /// Where the point's own cell ends.
    std::uint32_t cell_end;
  };

  Rows rows;              ///< The points' rows, in cell order.
  Buffer<Around> around;  ///< For each of those.
};

/// Every point within `radius` of another is in that one's runs. Cells are barely wider than the radius, or else hold
/// few points each. Memory grows with the number of points, however far apart they are. Coordinates must be finite.
Neighbourhoods find_neighbourhoods(std::span<const double> x, std::span<const double> y, Metres radius);

/// Calls `see(own, other, apart)` for the rows of each two points that are closer than `radius`, both ways round and in
/// no promised order. `apart` leads from the other to the own.
template <class See>
void for_close_pairs(std::span<const double> x, std::span<const double> y, Metres radius, const See& see) {
  const Neighbourhoods sorted = find_neighbourhoods(x, y, radius);
  Buffer<Vec2> places(x.size());
  for (std::size_t at = 0; at < x.size(); ++at) {
    places[at] = {x[sorted.rows[at]], y[sorted.rows[at]]};
  }
  Rows close(x.size());
  for (std::uint32_t own = 0; own < x.size(); ++own) {
    std::size_t count = 0;
    for (const Neighbourhoods::Run run : sorted.around[own].runs) {
      for (std::uint32_t other = run.begin; other < run.end; ++other) {
        const Vec2 apart = places[own] - places[other];
        // Without a branch, which would be mispredicted.
        close[count] = other;
        count += int{dot(apart, apart) < radius * radius} & int{other != own};
      }
    }
    for (const std::uint32_t other : std::span(close.data(), count)) {
      see(sorted.rows[own], sorted.rows[other], places[own] - places[other]);
    }
  }
}

}  // namespace croft
