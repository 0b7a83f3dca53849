#pragma once

#include <filesystem>

#include "croft/core/file_view.hpp"
#include "croft/formats/models/model_objects.hpp"

namespace croft {

/// The default scene of a .gltf or a .glb, baked into one part for each material. Skins and morph targets keep the pose
/// that the file stores; points, lines, lights and animations are left out, and so are nodes named as collision, unless
/// there is nothing else. Throws an Error located at the file.
Model read_gltf(const std::filesystem::path& path, const FileView& files = {});

/// The same, with a welded mesh for each node.
MeshFile read_gltf_objects(const std::filesystem::path& path, const FileView& files = {});

}  // namespace croft
