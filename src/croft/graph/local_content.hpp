#pragma once

#include "croft/data/shapes.hpp"
#include "croft/graph/step.hpp"

// For `Setup::depends_on`: what in some curves or meshes can bear on a place.

namespace croft {

/// Each segment whose corridor comes within `reach` in plan, and whether each closed curve holds the place. This is not
/// enough for a node that reads a distance along a curve.
ContentIn segments_within(Curves curves, Metres reach);

/// All of each curve or mesh whose bounds come within `reach` in plan.
ContentIn shapes_within(const Curves& curves, Metres reach);
ContentIn shapes_within(const Meshes& meshes, Metres reach);

}  // namespace croft
