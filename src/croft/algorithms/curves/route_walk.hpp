#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "croft/algorithms/curves/route.hpp"

namespace croft {

/// Reads a raster on its triangles, one place at a time.
class RasterProbe {
 public:
  explicit RasterProbe(const Raster& raster)
      : samples_(raster.row(raster.window().south).data()),
        stride_(raster.stride()),
        per_metre_(1 / raster.window().spacing),
        corner_{raster.window().region().west, raster.window().region().south},
        last_i_(raster.window().width() - 2),
        last_j_(raster.window().height() - 2) {}

  /// It is infinite or NaN in a square with an infinite corner.
  double at(Vec2 place) const {
    const Vec2 steps = (place - corner_) * per_metre_;
    const std::int64_t i = std::clamp<std::int64_t>(static_cast<std::int64_t>(steps.x), 0, last_i_);
    const std::int64_t j = std::clamp<std::int64_t>(static_cast<std::int64_t>(steps.y), 0, last_j_);
    const double east = steps.x - static_cast<double>(i);
    const double north = steps.y - static_cast<double>(j);
    const float* low = samples_ + j * stride_ + i;
    const float* high = low + stride_;
    const double less = std::min(east, north);
    return low[0] * (1 - std::max(east, north)) + low[1] * (east - less) + high[0] * (north - less) + high[1] * less;
  }

 private:
  const float* samples_;
  std::ptrdiff_t stride_;
  double per_metre_;
  Vec2 corner_;
  std::int64_t last_i_, last_j_;
};

/// All that the rest of a route needs to know of the way so far.
struct Walked {
  double cost = 0;
  /// The heights that it may have here, within the limits.
  double lowest = 0, highest = 0;
  /// How far the ground is above one who has kept as near to it as the grade allows. Each metre of that is paid for,
  /// so a route comes back to the ground after one hairpin before it needs the next.
  double lag = 0;
  double ground = 0;
};

/// The one measure of routes, for both search and relaxation.
class RouteWalk {
 public:
  explicit RouteWalk(const RouteTask& task)
      : heights(task.heights),
        costs(task.costs),
        // A little within the limit, which leaves room for rounding.
        grade(task.limits.max_grade * (1 - 1e-5)),
        longest_step(1.4 * task.costs.window().spacing),
        area_(task.area),
        earthwork_(task.limits.max_earthwork),
        stiffness_(std::max(task.limits.min_radius * task.limits.min_radius, 16.0) / 2) {}

  Walked start(Vec2 place) const {
    const double ground = heights.at(place);
    return {0, ground, ground, 0, ground};
  }

  /// Goes on by `run` metres, to a place. `bending` is the angle turned, squared, over the length that it took. False
  /// if that breaks a limit.
  bool step(Walked& walked, Vec2 place, Metres run, double bending) const {
    if (place.x < area_.west || place.x > area_.east || place.y < area_.south || place.y > area_.north) {
      return false;
    }
    const double ground = heights.at(place);
    const double rate = costs.at(place);
    const double climb = grade * run;
    walked.lowest = std::max(walked.lowest - climb, ground - earthwork_);
    walked.highest = std::min(walked.highest + climb, ground + earthwork_);
    const double wanted = walked.lag + (ground - walked.ground);
    walked.lag = wanted - std::min(std::max(wanted, -climb), climb);
    walked.ground = ground;
    walked.cost += rate * (run * (1 + kLagCost * std::abs(walked.lag)) + stiffness_ * bending);
    return walked.lowest <= walked.highest && rate < kInfinity;
  }

  static bool may_end(const Walked& walked) {
    return walked.lowest <= walked.ground && walked.ground <= walked.highest;
  }

  /// In metres of level route: what working off the lag will cost.
  double owed(const Walked& walked) const {
    return std::abs(walked.lag) / grade * (1 + kLagCost * std::abs(walked.lag) / 2);
  }

  RasterProbe heights, costs;
  double grade;
  Metres longest_step;

 private:
  static constexpr double kLagCost = 1;

  Region area_;
  Metres earthwork_;
  double stiffness_;
};

/// A route in plan.
struct Track {
  std::vector<Vec2> places;
  /// The place at each stop.
  std::vector<std::size_t> stops;
};

/// Within the limits, but made of a few kinds of arc.
std::optional<Track> search_track(const RouteTask& task);

/// Moves stretches of a track aside, long and short, for as long as that makes it cheaper within the limits.
void relax_track(const RouteTask& task, Track& track);

}  // namespace croft
