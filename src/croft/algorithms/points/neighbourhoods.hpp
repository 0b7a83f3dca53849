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

}  // namespace croft
