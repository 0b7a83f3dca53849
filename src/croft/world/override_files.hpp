#pragma once

#include <filesystem>

#include "croft/core/file_view.hpp"
#include "croft/graph/overrides.hpp"

namespace croft {

/// Reads the folder `overrides` of a world.
Overrides read_overrides(const FileView& files, const std::filesystem::path& world_folder,
                         std::vector<Diagnostic>& problems);

/// These change only the lines of one entry. `edit.where` tells its file, if it has one already.
FileView with_override(const FileView& files, const std::filesystem::path& world_folder, const Override& edit);
FileView without_override(const FileView& files, const Override& edit);

}  // namespace croft
