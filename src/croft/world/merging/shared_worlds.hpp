#pragma once

#include <string>

#include "croft/core/vectors.hpp"
#include "croft/world/edits/written_world.hpp"

// What edits do differently in a world that is set up for git.

namespace croft::merging {

/// Such a world keeps a tile that has become empty: git calls no driver for a file that one side has deleted.
bool is_shared_world(const FileView& files, const std::filesystem::path& world_folder);

/// The name to try first for a new thing. In such a world it ends in the place, as road_120e40n
/// does, so that two people who work apart do not both take it. In any other it is `wanted`.
std::string name_for_place(const WrittenWorld& world, const std::string& wanted, Vec3 at);

}  // namespace croft::merging
