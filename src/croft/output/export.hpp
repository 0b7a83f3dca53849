#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "croft/world/world.hpp"

namespace croft {

/// Builds the request, and writes it into the folder in each format: "glb", "csv", "obj" or "none". The files that were
/// there stay as they were unless all of it succeeds.
BuildTotals export_world(World& world, BuildRequest request, const std::vector<std::string>& formats,
                         const std::filesystem::path& folder);

}  // namespace croft
