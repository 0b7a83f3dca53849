#pragma once

#include <span>

#include "croft/engine/plan.hpp"
#include "croft/graph/overrides.hpp"
#include "croft/graph/world_settings.hpp"

namespace croft {

/// Adds the steps that apply hand edits to what one of a spawn's steps gives, and returns the slot that takes its
/// place. An edited instance is a new point, anchored where it ends up, so it adds no drift. Of a spawn's steps, only
/// the one with `keeps_pins` gives the pinned instances. Throws an Error for an asset that the world lacks.
Slot add_override_steps(Plan& plan, Slot spawned, std::span<const Override> overrides, const WorldSettings& world,
                        bool keeps_pins);

/// The raster on which a spawn's instances stand where they have none of their own, with its `Field::surface`.
std::optional<std::pair<double, Slot>> usual_ground(const Plan& plan, Slot spawned);

}  // namespace croft
