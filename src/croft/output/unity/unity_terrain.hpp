#pragma once

#include <span>

#include "croft/data/model.hpp"
#include "croft/output/folders/export_folder.hpp"
#include "croft/output/folders/terrain_sheet.hpp"

namespace croft {

/// RAW tiles with their splat maps and holes, and the .croft file that makes terrains of them. Returns the path of
/// that.
std::string write_unity_terrain(const std::string& name, const TerrainSheet& sheet,
                                std::span<const TerrainMaterial> materials, Vec3 origin, ExportFolder::Group& files);

}  // namespace croft
