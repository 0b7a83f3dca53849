#include "croft/algorithms/curves/route_moves.hpp"

#include <algorithm>
#include <cmath>

#include "croft/core/maths.hpp"

namespace croft {
namespace {

// In radians. The bend at a vertex must look like part of a smooth one.
constexpr double kSharpestStep = 0.2;

}  // namespace

Move arc_move(double turn, Metres arc_length, Metres straight_length, Metres longest_step) {
  Move move{.heading = {maths::cos(turn), maths::sin(turn)}};
  Vec2 last;
  const auto add = [&](Vec2 to, double bending) {
    move.steps.push_back({to, length(to - last), bending});
    last = to;
  };
  const auto arc_steps =
      static_cast<int>(std::ceil(std::max(arc_length / longest_step, std::abs(turn) / kSharpestStep)));
  for (int step = 1; step <= arc_steps; ++step) {
    const double share = static_cast<double>(step) / arc_steps;
    const double half = turn * share / 2;
    // By its chord, which stays accurate as the arc straightens.
    const Metres chord = arc_length * share * (half != 0 ? maths::sin(half) / half : 1);
    add(Vec2{maths::cos(half), maths::sin(half)} * chord, turn * turn / arc_length / arc_steps);
  }
  const Vec2 bend_end = last;
  const auto straight_steps = static_cast<int>(std::ceil(straight_length / longest_step));
  for (int step = 1; step <= straight_steps; ++step) {
    add(bend_end + move.heading * (straight_length * step / straight_steps), 0);
  }
  return move;
}

}  // namespace croft
