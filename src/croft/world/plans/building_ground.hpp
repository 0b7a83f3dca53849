#pragma once

#include <string>

#include "croft/world/edits/written_world.hpp"

// The ground floors of drawn buildings are gathered by one `filter`. A `flatten` levels the terrain under them, and
// plants keep off them.

namespace croft::plans {

/// The wire of the terrain's heights before any pad is levelled; null if there is no terrain.
const Mention* unlevelled_ground(const WrittenWorld& world);

/// Adds the shared nodes if they are not there. All that read the terrain's heights then read the levelled ones.
FileView with_ground_for(const WrittenWorld& world, const std::string& building);
/// Takes the shared nodes out again if they serve no other building.
FileView without_ground_for(const WrittenWorld& world, const std::string& building);

}  // namespace croft::plans
