#pragma once

#include <filesystem>

#include "croft/core/file_view.hpp"
#include "croft/formats/models/model_objects.hpp"

namespace croft {

/// The meshes of a binary or an ASCII FBX 7, brought to metres and Croft's axes by the file's own units and axes, with
/// their colours and textures. Skins keep their bind pose; hidden objects and all but the finest level of detail are
/// left out. Throws an Error located at the file.
MeshFile read_fbx(const FileView& files, const std::filesystem::path& path);

}  // namespace croft
