#pragma once

#include <vector>

#include "croft/algorithms/curves/route_walk.hpp"

namespace croft {

/// Points spread evenly over an area, out to its edges.
struct GuideGrid {
  GuideGrid(const Region& area, Metres cell);

  std::size_t size() const { return static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows); }
  Vec2 place(int column, int row) const { return corner + Vec2{column * step.x, row * step.y}; }
  /// Of a place in the area.
  Vec2 steps_to(Vec2 to) const { return {(to.x - corner.x) * per_metre.x, (to.y - corner.y) * per_metre.y}; }
  std::size_t nearest(Vec2 to) const {
    const Vec2 steps = steps_to(to) + Vec2{0.5, 0.5};
    return static_cast<std::size_t>(std::clamp(static_cast<int>(steps.y), 0, rows - 1)) *
               static_cast<std::size_t>(columns) +
           static_cast<std::size_t>(std::clamp(static_cast<int>(steps.x), 0, columns - 1));
  }

  int columns, rows;
  Vec2 corner, step, per_metre;
};

/// About what it costs to reach one place from any other, for a route that can turn on the spot, and so zigzag up any
/// slope. It is finite everywhere, since there may be a gap in a barrier that is too narrow for the grid.
class RouteGuide {
 public:
  RouteGuide(const RouteTask& task, const GuideGrid& grid, Vec2 goal);

  double cost_from(Vec2 place) const;

 private:
  double link_cost(const RouteWalk& walk, Vec2 from, Vec2 to) const;

  GuideGrid grid_;
  /// The cost of going through a barrier.
  double barrier_ = 0;
  std::vector<double> costs_;
};

}  // namespace croft
