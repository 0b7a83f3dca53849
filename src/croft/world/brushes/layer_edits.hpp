#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "croft/world/edits/written_world.hpp"

namespace croft {

/// Throws an Error if there is none.
const WrittenNode& layer_named(const WrittenWorld& world, const std::string& name);
double priority_of(const WrittenNode& layer);

/// The files in a folder under paint/.
std::vector<std::filesystem::path> paint_files(const WrittenWorld& world, const std::string& folder);
/// Whether a `paint` node, or a layer other than `but`, reads that folder.
bool is_paint_folder_read(const WrittenWorld& world, const std::string& folder, const std::string& but);

/// Nothing in the world moves. Paint that is the layer's alone moves to the folder of its new name.
FileView rename_layer(const WrittenWorld& world, const std::string& name, const std::string& new_name);
/// With the paint that is its alone. What read its mask reads 0.
FileView delete_layer(const WrittenWorld& world, const std::string& name);

}  // namespace croft
