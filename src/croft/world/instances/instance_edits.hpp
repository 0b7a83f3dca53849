#pragma once

#include <map>

#include "croft/world/edits/written_world.hpp"
#include "croft/world/instances/selection.hpp"

// Commands that edit many instances by hand. Each returns the world's files with the change, not yet saved, or throws
// an Error.

namespace croft {

FileView change_instances(World& world, std::span<const FoundInstance> instances, const SharedChange& change);
/// Those that have no hand edit are passed over, unless all have none.
FileView revert_instances(const World& world, std::span<const std::uint64_t> ids);
std::vector<std::uint64_t> orphan_ids(World& world);

/// If the asset is the library's and not yet the world's, it is declared.
FileView with_asset_declared(const std::filesystem::path& world_file, const FileView& files, const std::string& asset);

/// For each of their spawns: a region in whole metres, around where its rules put them.
std::map<std::string, Region> regions_to_bake(World& world, std::span<const FoundInstance> instances);

}  // namespace croft
