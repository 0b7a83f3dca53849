#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "croft/world/edits/written_world.hpp"

// A path in a setting is relative to the file that holds it, so it must change when it moves to another folder.

namespace croft {

/// Whether the setting is a path, also by way of a subgraph that takes it for one.
bool is_path_setting(const WrittenWorld& world, const WrittenNode& node, const TomlPath& key);

/// The same path as a file in the folder `to` must write it.
std::string rebased_path(const std::string& path, const std::filesystem::path& from, const std::filesystem::path& to);

/// The settings that a node must be given to read the same files from another folder, by their keys. They leave out
/// paths that come from a parameter or a wire.
std::map<std::string, std::string> rebased_paths(const WrittenWorld& world, const WrittenNode& node,
                                                 const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace croft
