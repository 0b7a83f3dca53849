#pragma once

#include <string_view>

#include "croft/output/picture/scene.hpp"
#include "croft/world/world.hpp"

namespace croft {

/// All that the world builds in the region.
Scene scene_of_world(World& world, const Region& region);

/// One node's output over the world's terrain: a raster as a heat map, points as boxes, curves as ribbons, or meshes.
Scene scene_of_node(World& world, const Region& region, std::string_view node);

}  // namespace croft
