#pragma once

#include <span>
#include <vector>

#include "croft/engine/chunk.hpp"
#include "croft/engine/digest.hpp"
#include "croft/engine/schedule.hpp"

// A terrain's step has outputs that no wire names: the weights of each material, and last perhaps the holes. The layout
// of weights has one attribute, which is the material's name.

namespace croft {

class Pass;

/// The outputs of the slot's step that no wire names.
std::vector<Slot> terrain_parts(const Plan& plan, Slot heights);

/// The demands, and after them the same of each terrain's parts.
std::vector<Demand> with_terrain_parts(const Plan& plan, std::span<const Demand> demands);

/// Gives a patch that has its heights its weights and holes. Returns the digest of those in `own`.
Digest fetch_terrain_parts(Pass& pass, const Plan& plan, Slot heights, const Window& own, TerrainPatch& patch);

}  // namespace croft
