#pragma once

#include <optional>
#include <string>
#include <vector>

#include "croft/world/edits/written_world.hpp"

// The commands of this folder each return the world's files with the change, not yet saved, or throw an Error and
// change nothing. With no value, a key is removed.

namespace croft {

/// It also declares the assets of the library that the value comes to name.
FileView set_node_setting(const WrittenWorld& world, const WrittenNode& node, const TomlPath& key,
                          const std::optional<Setting>& value);
FileView bypass_nodes(const WrittenWorld& world, const WrittenGraph& graph, const std::vector<std::string>& ids,
                      bool on);
FileView set_node_note(const WrittenWorld& world, const WrittenNode& node, std::string_view note);

FileView set_world_setting(const WrittenWorld& world, const std::string& key, const std::optional<Setting>& value);

// With an empty path, these set or remove the whole entry.

FileView set_asset(const WrittenWorld& world, const std::string& name, const TomlPath& key,
                   const std::optional<Setting>& value);
FileView set_material(const WrittenWorld& world, const std::string& name, const TomlPath& key,
                      const std::optional<Setting>& value);
FileView set_layer(const WrittenWorld& world, const std::string& name, const TomlPath& key,
                   const std::optional<Setting>& value);

/// Declares those assets of the library that the node's settings name, and did not name before.
void declare_library_assets(Draft& draft, const WrittenWorld& world, const WrittenNode& node, const Setting& before);

}  // namespace croft
