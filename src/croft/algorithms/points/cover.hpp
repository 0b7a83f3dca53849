#pragma once

#include <functional>

#include "croft/algorithms/points/point_tree.hpp"
#include "croft/data/shapes.hpp"

namespace croft {

/// How points are tested against volumes.
struct CoverRules {
  /// Curves are always tested in plan.
  Measure measure = Measure::in_space;
  /// Whether the deepest part of a point's bounds counts, and not its position. The margin must then be at least 0 for
  /// curves and meshes.
  bool whole_bounds = false;
  /// Grows the volumes.
  Metres margin = 0;
  /// For curves and meshes: the distance beyond the margin over which cover falls evenly to 0.
  Metres falloff = 0;
  /// Whether closed curves bound areas, besides having corridors.
  bool fill = true;
};

// A point's *cover* is how strongly the strongest volume holds it, from 0 to 1.

/// By the bounds of other points, each with its density and steepness.
Buffer<double> cover_by_points(const Points& volumes, const Points& points, const CoverRules& rules);

/// Gives the cover of each of some points, on any thread.
using Cover = std::function<Buffer<double>(const Points&)>;

Cover cover_by_curves(Curves volumes, const CoverRules& rules);
Cover cover_by_meshes(const Meshes& volumes, const CoverRules& rules);

/// In plan, the meshes are laid flat at a height of 0, where the distance to them is that to their shadows.
Meshes measured(const Meshes& meshes, Measure measure);

}  // namespace croft
