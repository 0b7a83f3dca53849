#include "croft/algorithms/curves/route.hpp"

#include <algorithm>
#include <queue>

#include "croft/algorithms/curves/route_walk.hpp"

namespace croft {
namespace {

// The line within the grade whose distances from the ground have the least sum. That sum so far is convex in the
// latest height, so it is held as the heights at which its slope changes, on each side of its least.
std::vector<double> heights_nearest_ground(std::span<const double> ground, std::span<const double> climbs) {
  // Each climb moves the two sides apart, so they are stored less the `spread`.
  std::priority_queue<double> lower;
  std::priority_queue<double, std::vector<double>, std::greater<>> upper;
  double spread = 0;
  std::vector<double> heights;
  for (std::size_t vertex = 0; vertex < ground.size(); ++vertex) {
    spread += vertex > 0 ? climbs[vertex - 1] : 0;
    lower.push(ground[vertex] + spread);
    upper.push(lower.top() - 2 * spread);
    lower.pop();
    upper.push(ground[vertex] - spread);
    lower.push(upper.top() + 2 * spread);
    upper.pop();
    heights.push_back(std::min(std::max(ground[vertex], lower.top() - spread), upper.top() + spread));
  }
  for (std::size_t segment = climbs.size(); segment-- > 0;) {
    const double next = heights[segment + 1];
    heights[segment] = std::clamp(heights[segment], next - climbs[segment], next + climbs[segment]);
  }
  return heights;
}

// Holds that line between the lowest and the highest that keep all the limits and end on the ground. All three are
// within the grade, so the result is too.
std::vector<double> graded_heights(std::span<const double> ground, std::span<const double> climbs, Metres earthwork) {
  std::vector<double> lowest(ground.begin(), ground.end());
  std::vector<double> highest = lowest;
  for (std::size_t vertex = 1; vertex < climbs.size(); ++vertex) {
    lowest[vertex] = std::max(ground[vertex] - earthwork, lowest[vertex - 1] - climbs[vertex - 1]);
    highest[vertex] = std::min(ground[vertex] + earthwork, highest[vertex - 1] + climbs[vertex - 1]);
  }
  for (std::size_t vertex = climbs.size(); vertex-- > 1;) {
    lowest[vertex] = std::max(lowest[vertex], lowest[vertex + 1] - climbs[vertex]);
    highest[vertex] = std::min(highest[vertex], highest[vertex + 1] + climbs[vertex]);
  }
  std::vector<double> heights = heights_nearest_ground(ground, climbs);
  for (std::size_t vertex = 0; vertex < heights.size(); ++vertex) {
    heights[vertex] = std::min(std::max(heights[vertex], lowest[vertex]), highest[vertex]);
  }
  return heights;
}

}  // namespace

std::optional<Route> find_route(const RouteTask& task) {
  std::optional<Track> track = search_track(task);
  if (!track) {
    return std::nullopt;
  }
  relax_track(task, *track);
  const std::vector<Vec2>& places = track->places;
  const RasterProbe surface(task.heights);
  std::vector<double> ground{surface.at(places[0])};
  std::vector<double> climbs;
  for (std::size_t vertex = 1; vertex < places.size(); ++vertex) {
    ground.push_back(surface.at(places[vertex]));
    climbs.push_back(length(places[vertex] - places[vertex - 1]) * task.limits.max_grade * (1 - 1e-6));
  }
  const std::vector<double> heights = graded_heights(ground, climbs, task.limits.max_earthwork);
  Route route{.stops = track->stops};
  for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
    route.vertices.push_back(Vec3{places[vertex].x, places[vertex].y, heights[vertex]} + Vec3{});
  }
  return route;
}

RouteObstacle find_obstacle(const RouteTask& task) {
  const auto has_route = [&](double max_grade, Metres min_radius) {
    RouteTask eased = task;
    eased.limits = {max_grade, min_radius, task.limits.max_earthwork};
    return search_track(eased).has_value();
  };
  constexpr double kAnyGrade = 1e9;
  const Metres any_radius = std::min(task.limits.min_radius, 0.05);
  if (!has_route(kAnyGrade, any_radius)) {
    return RouteObstacle::blocked;
  }
  if (!has_route(kAnyGrade, task.limits.min_radius)) {
    return RouteObstacle::radius;
  }
  return has_route(task.limits.max_grade, any_radius) ? RouteObstacle::grade_with_radius : RouteObstacle::grade;
}

}  // namespace croft
