#pragma once

#include <string>

#include "croft/world/edits/written_world.hpp"

namespace croft {

/// Of a node, a layer, or an input or an output of a subgraph. Nothing in the world moves: its old name becomes its
/// `seed`, and all that names it follows. Where something would move, it refuses.
Made rename_node(const WrittenWorld& world, const WrittenGraph& graph, const std::string& id, const std::string& name);

}  // namespace croft
