#pragma once

#include <filesystem>

#include "croft/data/model.hpp"

namespace croft {

/// The default scene of a .gltf or a .glb, baked into one part for each material. Skins and morph targets keep the pose
/// that the file stores; points, lines, lights and animations are left out. Throws an Error located at the file.
Model read_gltf(const std::filesystem::path& path);

}  // namespace croft
