#pragma once

#include "croft/world/edits/written_world.hpp"

namespace croft {

/// The table of a new node of that type: the type, and values that work for what it cannot do without. A whole-area
/// node gets its `area`, so that later changes to the bounds move nothing.
Setting starting_settings(const WrittenWorld& world, const WrittenGraph& graph, const WrittenNode& node);

/// Takes away a place that is still as the node started, if a wire on that input is to stand in for it.
void drop_starting_place(Draft& draft, const WrittenWorld& world, const WrittenNode& node, std::string_view input);

}  // namespace croft
