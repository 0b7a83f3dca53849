#pragma once

#include <filesystem>

#include "croft/core/file_view.hpp"
#include "croft/graph/overrides.hpp"

namespace croft {

/// Reads the folder `overrides` of a world.
Overrides read_overrides(const FileView& files, const std::filesystem::path& world_folder,
                         std::vector<Diagnostic>& problems);

}  // namespace croft
