#pragma once

#include <map>

#include "croft/data/image.hpp"
#include "croft/world/world.hpp"

namespace croft {

/// In the order of `Cost`.
using Costs = std::array<double, kCostNames.size()>;

/// One cost over the squares of the world's own grid, either of each square or of the view from its middle.
struct CostMap {
  Cost cost = Cost::triangles;
  bool in_view = false;
  std::optional<Budget::Limit> limit;
  /// Row by row, from the south-west.
  std::vector<double> values;

  /// Where it is greatest, and the node that adds most to it there.
  CellName worst;
  double worst_value = 0;
  std::string blamed;
  double blamed_value = 0;

  std::size_t squares_over() const;
};

struct CostReport {
  Window squares;
  /// Each cost for squares, and then each for views.
  std::vector<CostMap> maps;
};

/// Builds the request. A square counts all that lies in it, in full detail. A view counts what is within the view
/// distance all round, at its level of detail and up to its cull distance, taking it to be even over each square.
CostReport measure_costs(World& world, BuildRequest request, const Budget& budget);

/// The maps side by side, with squares over a limit in red.
Image cost_picture(const CostReport& report);

}  // namespace croft
