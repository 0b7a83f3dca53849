#pragma once

#include <string>
#include <vector>

#include "croft/world/edits/written_world.hpp"

namespace croft {

/// Moves nodes into graphs/NAME.toml, and puts one node of that type in their place. Nothing in the world moves;
/// where something would, it refuses.
Made collapse_nodes(const WrittenWorld& world, const WrittenGraph& graph, const std::vector<std::string>& ids,
                    const std::string& name);

/// To the world's `graphs` folder, where it hides the preset and can be changed.
Made copy_preset(const WrittenWorld& world, const std::string& name);

}  // namespace croft
