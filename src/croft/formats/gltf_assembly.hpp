#pragma once

#include <filesystem>

#include "croft/core/file_view.hpp"
#include "croft/formats/assembly.hpp"

namespace croft {

/// The default scene of a .gltf or a .glb, with a part for each node, and a child of it for each of its instances. Of a
/// world that Croft built, only the instances, markers and meshes are parts. Throws an Error located at the file.
Assembly read_gltf_assembly(const std::filesystem::path& path, const AssemblyOptions& options,
                            const FileView& files = {});

}  // namespace croft
