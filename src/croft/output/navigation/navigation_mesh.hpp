#pragma once

#include <filesystem>

#include "croft/algorithms/navigation/walkable_tile.hpp"
#include "croft/output/writer.hpp"
#include "croft/world/world.hpp"

namespace croft {

/// The world's cell, cut evenly into parts of at most 32 m.
Metres navigation_tile_size(const World& world);

/// Each tile that meets the region and has something to walk on, whole, row by row. A tile's triangles
/// are the same whatever the region; its islands are numbered within the region.
std::vector<WalkableTile> navigation_in(World& world, const Region& region);

/// One for each tile, with a face for each triangle. If `marks_islands`, all but the largest island have another
/// colour.
Meshes navigation_meshes(std::span<const WalkableTile> tiles, bool marks_islands);

/// Of navigation.obj, which has an object for each tile. It takes nothing from the chunks.
std::unique_ptr<Writer> navigation_writer(const std::filesystem::path& folder, std::span<const WalkableTile> tiles);

}  // namespace croft
