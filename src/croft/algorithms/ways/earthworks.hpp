#pragma once

#include <algorithm>

#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/data/raster.hpp"

// What carving and flattening have in common.

namespace croft {

enum class EarthMoves { both, raise, lower };

/// The ground is made level this many samples beyond an edge, so that every triangle that crosses the edge is level.
constexpr double kShoulderSamples = 1.5;

/// From 1 at 0 to 0 at 1, and level at both.
constexpr double fade_out(double fraction) {
  const double t = std::clamp(fraction, 0.0, 1.0);
  return 1 - t * t * (3 - 2 * t);
}

/// The ground, moved that share of the way to the target.
constexpr float moved_ground(double ground, double target, double share, EarthMoves moves) {
  double change = target - ground;
  if (moves != EarthMoves::both) {
    const double sign = moves == EarthMoves::raise ? 1 : -1;
    const double allowed = std::max(change * sign, 0.0);
    // On a bank the first metre or so is eased in, which leaves no crease where the moving starts.
    const double eased = 1 - share;
    change = sign * (allowed < eased ? allowed * allowed * (2 * eased - allowed) / (eased * eased) : allowed);
  }
  return static_cast<float>(ground + change * share) + 0.0F;
}

struct Earthworks {
  Raster height;
  /// Masks of what was shaped outright, and of how strongly the ground around it was drawn to it.
  Raster bed, banks;
};

inline Earthworks untouched(const Raster& ground) {
  const Raster nothing = filled_raster(ground.window(), 0);
  return {ground, nothing, nothing};
}

/// The same with rasters of its own, to be written to.
inline Earthworks ready_for_work(const Raster& ground) {
  Earthworks works{Raster(ground.window()), filled_raster(ground.window(), 0), filled_raster(ground.window(), 0)};
  works.height.paste(ground);
  return works;
}

}  // namespace croft
