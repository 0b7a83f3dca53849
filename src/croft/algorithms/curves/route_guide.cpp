#include "croft/algorithms/curves/route_guide.hpp"

#include <array>
#include <queue>

namespace croft {
namespace {

// With knights' moves, no direction is more than 3% longer than it should be. Each also goes the other way.
constexpr auto kGuideMoves =
    std::to_array<std::pair<int, int>>({{1, 0}, {0, 1}, {1, 1}, {1, -1}, {2, 1}, {2, -1}, {1, 2}, {1, -2}});

// More than most ways round: ten times round the area, at its mean cost.
double barrier_cost(const RouteWalk& walk, const GuideGrid& grid) {
  double sum = 0;
  double count = 0;
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      if (const double rate = walk.costs.at(grid.place(column, row)); rate < kInfinity) {
        sum += rate;
        ++count;
      }
    }
  }
  return (count > 0 ? sum / count : 1) * 20 * (grid.columns * grid.step.x + grid.rows * grid.step.y);
}

}  // namespace

GuideGrid::GuideGrid(const Region& area, Metres cell)
    : columns(static_cast<int>(std::ceil(area.width() / cell)) + 1),
      rows(static_cast<int>(std::ceil(area.height() / cell)) + 1),
      corner{area.west, area.south},
      step{area.width() / (columns - 1), area.height() / (rows - 1)},
      per_metre{1 / step.x, 1 / step.y} {}

double RouteGuide::link_cost(const RouteWalk& walk, Vec2 from, Vec2 to) const {
  const Metres run = length(to - from);
  const int samples = static_cast<int>(run / walk.longest_step) + 1;
  const Vec2 stride = (to - from) * (1.0 / samples);
  double sum = 0;
  for (int sample = 0; sample < samples; ++sample) {
    sum += walk.costs.at(from + stride * (sample + 0.5));
  }
  const Metres zigzag = std::abs(walk.heights.at(to) - walk.heights.at(from)) / walk.grade;
  return sum < kInfinity ? sum / samples * std::max(run, zigzag) : barrier_;
}

// Dijkstra's algorithm, from the goal.
RouteGuide::RouteGuide(const RouteTask& task, const GuideGrid& grid, Vec2 goal)
    : grid_(grid), barrier_(barrier_cost(RouteWalk(task), grid)), costs_(grid.size(), kInfinity) {
  const RouteWalk walk(task);
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  const auto offer = [&](int column, int row, Vec2 from, double so_far) {
    const int point = row * grid.columns + column;
    if (column < 0 || column >= grid.columns || row < 0 || row >= grid.rows || costs_[point] <= so_far) {
      return;
    }
    if (const double cost = so_far + link_cost(walk, from, grid.place(column, row)); cost < costs_[point]) {
      costs_[point] = cost;
      open.emplace(cost, point);
    }
  };
  const auto nearest = static_cast<int>(grid.nearest(goal));
  for (int around = 0; around < 25; ++around) {
    offer(nearest % grid.columns + around % 5 - 2, nearest / grid.columns + around / 5 - 2, goal, 0);
  }
  for (std::size_t taken = 0; !open.empty(); ++taken) {
    const auto [cost, point] = open.top();
    open.pop();
    if (taken % 4096 == 0) {
      task.check_cancelled();
    }
    if (cost > costs_[point]) {
      continue;
    }
    const int column = point % grid.columns;
    const int row = point / grid.columns;
    for (const auto& [east, north] : kGuideMoves) {
      offer(column + east, row + north, grid.place(column, row), cost);
      offer(column - east, row - north, grid.place(column, row), cost);
    }
  }
}

double RouteGuide::cost_from(Vec2 place) const {
  const Vec2 steps = grid_.steps_to(place);
  const int column = std::clamp(static_cast<int>(steps.x), 0, grid_.columns - 2);
  const int row = std::clamp(static_cast<int>(steps.y), 0, grid_.rows - 2);
  const double east = steps.x - column;
  const double north = steps.y - row;
  const std::size_t low = static_cast<std::size_t>(row) * grid_.columns + column;
  std::array corners{costs_[low], costs_[low + 1], costs_[low + grid_.columns], costs_[low + grid_.columns + 1]};
  // A corner that is in a barrier says nothing of the open ground beside it.
  const double least = std::ranges::min(corners);
  double most = least;
  for (const double corner : corners) {
    most = corner < least + barrier_ / 2 ? std::max(most, corner) : most;
  }
  for (double& corner : corners) {
    corner = std::min(corner, most);
  }
  return (corners[0] * (1 - east) + corners[1] * east) * (1 - north) +
         (corners[2] * (1 - east) + corners[3] * east) * north;
}

}  // namespace croft
