#pragma once

#include <span>

#include "croft/data/model.hpp"
#include "croft/output/folders/export_folder.hpp"
#include "croft/output/folders/terrain_sheet.hpp"

namespace croft {

/// The heights and the layers of Unreal's landscapes. Returns rows of a Markdown table, with what to type in for each.
std::string write_landscape_maps(const std::string& name, const TerrainSheet& sheet,
                                 std::span<const TerrainMaterial> materials, Vec3 origin, ExportFolder::Group& files);

}  // namespace croft
