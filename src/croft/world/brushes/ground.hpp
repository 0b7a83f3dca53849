#pragma once

#include <string>

#include "croft/world/edits/written_world.hpp"

namespace croft {

/// The `terrain` node of that name, or with no name the first; null if the world has none. Throws an Error if it is
/// made inside a subgraph.
const WrittenNode* find_terrain(const WrittenWorld& world, const std::string& name);

/// Names the `sculpt` node that shapes that terrain. If there is none, it adds one before any roads and pads, and all
/// that read the ground there come to read it. A world with no terrain gets a level one.
Made sculpt_terrain(const WrittenWorld& world, const std::string& terrain_name);

}  // namespace croft
