#pragma once

#include <vector>

#include "croft/core/vectors.hpp"

namespace croft {

/// A short way on from a place, with X ahead and Y to the left.
struct Move {
  struct Step {
    Vec2 to;
    /// As `RouteWalk::step` takes them.
    Metres run = 0;
    double bending = 0;
  };

  std::vector<Step> steps;
  /// The way that it faces at its end.
  Vec2 heading{1, 0};
};

/// From a frame in which X is `heading`.
constexpr Vec2 facing(Vec2 heading, Vec2 local) {
  return {heading.x * local.x - heading.y * local.y, heading.y * local.x + heading.x * local.y};
}

/// An arc that turns left by that many radians, or right if they are negative, and then a straight.
Move arc_move(double turn, Metres arc_length, Metres straight_length, Metres longest_step);

}  // namespace croft
