#pragma once

#include <filesystem>
#include <memory>

#include "croft/output/writer.hpp"

namespace croft {

/// Writes `folder`/meshes.obj and its materials: an object for each mesh, Y up, in the world's coordinates. The folder
/// must exist.
std::unique_ptr<Writer> obj_writer(const std::filesystem::path& folder);

}  // namespace croft
