#pragma once

#include <filesystem>
#include <vector>

#include "croft/core/file_view.hpp"
#include "croft/graph/bakes.hpp"

namespace croft {

constexpr int kBakeFormat = 1;
/// The column of baked instances that says how high the ground was under each.
constexpr std::string_view kGroundColumn = "ground_when_baked";
constexpr std::string_view kParentColumn = "parent";

/// Reads the folder `baked` of a world. docs/hand-edits.md gives the format.
Bakes read_bakes(const FileView& files, const std::filesystem::path& world_folder, std::vector<Diagnostic>& problems);

}  // namespace croft
