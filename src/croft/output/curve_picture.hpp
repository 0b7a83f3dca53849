#pragma once

#include <span>

#include "croft/data/shapes.hpp"
#include "croft/output/picture/scene.hpp"

namespace croft {

/// Adds each curve as a ribbon of its width, or wider if that would not be seen, with a mark at each control point.
/// Each item has its own colour. What lies under the scene's terrain is shown on it, so add that first.
void add_curves(std::span<const Curves> items, Scene& scene);

}  // namespace croft
