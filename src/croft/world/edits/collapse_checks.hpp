#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "croft/world/edits/written_world.hpp"

namespace croft {

/// Throws an Error unless the name can be that of a new subgraph, and of its file.
void check_subgraph_name(const WrittenWorld& world, const std::string& name);

/// Throws an Error if the nodes would do anything else in a subgraph whose use is written in that folder.
void check_collapse(const WrittenWorld& world, const WrittenGraph& graph, const std::set<std::string>& ids,
                    const std::filesystem::path& folder_of_use);

}  // namespace croft
