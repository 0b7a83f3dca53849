#pragma once

#include <filesystem>
#include <memory>

#include "croft/output/writer.hpp"

namespace croft {

/// Writes an FBX of what `output_mesh` receives, each mesh about the bottom centre of its bounds, with its collision.
std::unique_ptr<Writer> fbx_writer(const std::filesystem::path& file);

}  // namespace croft
