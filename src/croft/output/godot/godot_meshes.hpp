#pragma once

#include <functional>

#include "croft/data/mesh.hpp"
#include "croft/output/folders/export_folder.hpp"
#include "croft/output/godot/godot_text.hpp"

// These give the properties of resources.

namespace croft {

/// Of a StandardMaterial3D. Its textures are put among the files.
std::string godot_material(const Material& material, bool has_vertex_colors, GodotFile& file,
                           ExportFolder::Group& files);

/// Of an ArrayMesh. `material_of` gives what refers to the material of the part with that number.
std::string godot_surfaces(const Model& model, const std::function<std::string(std::size_t)>& material_of);
/// The same, with its materials inside the file. `purpose` tells it from the file's other meshes.
std::string godot_mesh(const Model& model, std::string_view purpose, GodotFile& file, ExportFolder::Group& files);

/// Of a ConcavePolygonShape3D.
std::string godot_faces(const Model& model);
/// Of a ConvexPolygonShape3D.
std::string godot_hull(const Mesh& piece, Vec3 origin);

}  // namespace croft
