#pragma once

#include "croft/output/folders/cell_contents.hpp"
#include "croft/output/folders/export_folder.hpp"
#include "croft/output/godot/godot_text.hpp"

// These add nodes to a scene, relative to `origin`.

namespace croft {

/// With its collision. Its materials are files that all cells share.
void add_godot_terrain(const TerrainModel& terrain, Vec3 origin, GodotFile& scene, ExportFolder::Group& files);
std::string godot_ground_path(const Material& material);

void add_godot_meshes(const MeshBatch& batch, Vec3 origin, GodotFile& scene, ExportFolder::Group& files);
void add_godot_areas(const MeshBatch& batch, Vec3 origin, GodotFile& scene);
void add_godot_paths(const CurveBatch& batch, Vec3 origin, GodotFile& scene);

}  // namespace croft
