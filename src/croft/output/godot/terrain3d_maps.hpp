#pragma once

#include <span>

#include "croft/data/model.hpp"
#include "croft/output/folders/export_folder.hpp"
#include "croft/output/folders/terrain_sheet.hpp"

namespace croft {

/// The height map and the control map of the Godot plug-in Terrain3D. Returns a line of Markdown with the settings that
/// import them.
std::string write_terrain3d_maps(const std::string& name, const TerrainSheet& sheet,
                                 std::span<const TerrainMaterial> materials, Vec3 origin, ExportFolder::Group& files);

}  // namespace croft
