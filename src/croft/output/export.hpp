#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "croft/world/world.hpp"

namespace croft {

class StoredBuild;

/// Builds the request, and writes it into the folder in each format: "glb", which is the default, "cells", "csv",
/// "obj", "fbx" or "none". The files that were there stay as they were unless all of it succeeds.
BuildTotals export_world(World& world, BuildRequest request, const std::vector<std::string>& formats,
                         const std::filesystem::path& folder);

/// The same from a stored build.
BuildTotals export_build(const StoredBuild& build, BuildRequest request, const std::vector<std::string>& formats,
                         const std::filesystem::path& folder);

}  // namespace croft
