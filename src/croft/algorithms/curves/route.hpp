#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "croft/data/raster.hpp"

namespace croft {

struct RouteLimits {
  /// Rise over run, between any two vertices.
  double max_grade = 0.15;
  /// Of the circle through any three vertices in a row, in plan.
  Metres min_radius = 8;
  /// How far a vertex may be above or below the ground. Without any, no route could turn on a steep slope.
  Metres max_earthwork = 4;
};

struct RouteTask {
  Region area;
  /// It covers `Window::around` the area.
  Raster heights;
  /// So does this: the cost of a metre, which is above 0. No square with an infinite corner is entered.
  Raster costs;
  /// At least two, in the area. The route passes them in order.
  std::vector<Vec2> stops;
  RouteLimits limits;
  /// Called now and then. It may throw.
  std::function<void()> check_cancelled = [] {};
};

struct Route {
  /// No further apart in plan than 1.4 spacings of the costs. They are as near to the ground as the limits
  /// allow, and on it at both ends.
  std::vector<Vec3> vertices;
  /// The vertex at each stop.
  std::vector<std::size_t> stops;
};

/// A smooth route within the limits, which no small change makes cheaper. Earthworks and bends add to its cost.
///
/// Costs to go are found on a grid, and guide a search over arcs (hybrid A*: Dolgov, Thrun, Montemerlo and Diebel,
/// 2008). That is then relaxed, which leaves no trace of the grid. Each step keeps the limits. The search's cells are
/// a 200th of the area across, so it may miss a way that is narrower.
std::optional<Route> find_route(const RouteTask& task);

enum class RouteObstacle { blocked, grade, radius, grade_with_radius };

/// For a task with no route: found by trying it again without each limit.
RouteObstacle find_obstacle(const RouteTask& task);

}  // namespace croft
