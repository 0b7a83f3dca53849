#pragma once

#include <filesystem>
#include <optional>

#include "croft/nodes/tile_folder.hpp"
#include "croft/world/merging/sides.hpp"

namespace croft::merging {

/// Nothing unless it is named as a painted or sculpted tile is.
std::optional<TileIndex> tile_named_by(const std::filesystem::path& file);

/// Joins such a tile by sample, and keeps ours where both changed one. An empty base is a blank tile. Throws an Error
/// if a version is no tile, or they do not hold the same kind of samples.
MergedFile merge_tile(const Three<std::string>& versions, const std::filesystem::path& file);

}  // namespace croft::merging
