#pragma once

#include "croft/engine/plan.hpp"
#include "croft/graph/world_settings.hpp"

namespace croft {

/// Adds the steps that put a bake in place of what the slot gives in its region. Of a node's several items, all are
/// cleared there, and only the one that `takes_it` gets what was baked. Throws an Error if the kinds differ.
Slot add_bake_steps(Plan& plan, Slot made, const Bake& bake, const WorldSettings& world, bool takes_it);

}  // namespace croft
