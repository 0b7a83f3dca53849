#pragma once

#include <filesystem>
#include <vector>

#include "croft/core/file_view.hpp"
#include "croft/formats/models/model_objects.hpp"

// Files of models in any format, which is told by the ending of the name.

namespace croft {

bool is_obj_name(const std::filesystem::path& path);
bool is_fbx_name(const std::filesystem::path& path);

/// The objects of an OBJ, an FBX or a glTF, each where the file puts it. Throws an Error located at the file.
MeshFile read_mesh_file(const FileView& files, const std::filesystem::path& path);

/// The same as one model, without its collision.
Model read_model_file(const FileView& files, const std::filesystem::path& path, std::vector<Diagnostic>& warnings);

/// Writes a .glb, an .fbx or an .obj, with each object's collision. What was there stays unless all of it succeeds.
void write_model_file(const std::filesystem::path& path, std::vector<ModelObject> objects);

}  // namespace croft
