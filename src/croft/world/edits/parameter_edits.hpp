#pragma once

#include <optional>
#include <string>

#include "croft/world/edits/written_world.hpp"

namespace croft {

/// `key` is "default", "min", "max" or "doc". A default for a new name declares it.
FileView set_parameter(const WrittenWorld& world, const WrittenGraph& graph, const std::string& name,
                       const std::string& key, const std::optional<Setting>& value);

/// Makes a parameter of the graph from a node's setting, with its limits and help. With no name, one is made up.
Made expose_setting(const WrittenWorld& world, const WrittenGraph& graph, const WrittenNode& node, const TomlPath& key,
                    std::string name);

/// What read it gets its value.
FileView delete_parameter(const WrittenWorld& world, const WrittenGraph& graph, const std::string& name);

}  // namespace croft
