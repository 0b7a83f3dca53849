#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "croft/output/export_settings.hpp"
#include "croft/world/world.hpp"

namespace croft {

class StoredBuild;

/// Builds the request, and writes it into the folder in each format; with none named, in "glb". docs/command-line.md
/// lists them. The files that were there stay as they were unless all of it succeeds.
BuildTotals export_world(World& world, BuildRequest request, const std::vector<std::string>& formats,
                         const std::filesystem::path& folder, const ExportSettings& settings = {});

/// The same from a stored build.
BuildTotals export_build(const StoredBuild& build, BuildRequest request, const std::vector<std::string>& formats,
                         const std::filesystem::path& folder, const ExportSettings& settings = {});

}  // namespace croft
