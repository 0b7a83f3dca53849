#pragma once

#include <functional>
#include <span>

#include "croft/world/block_edits.hpp"

// Edits of several blocks at once, in the world's axes. They are as those of block_edits.hpp. A block that is inside
// another of the list goes with that one.

namespace croft {

using FoundBlocks = std::span<const FoundBlock>;

/// Stores what `edit` makes of the block's solid. An Error from it is given the block's name and line.
FileView edit_solid(const FileView& files, const FoundBlock& found, const std::function<Solid(const Solid&)>& edit);

FileView move_blocks(const FileView& files, FoundBlocks blocks, Vec3 by);

struct Turning {
  Vec3 pivot;
  /// Of any length but 0.
  Vec3 axis;
  /// Counter-clockwise.
  double degrees = 0;
};

FileView turn_blocks(const FileView& files, FoundBlocks blocks, const Turning& turning);
/// In its parent's axes.
FileView place_block(const FileView& files, const FoundBlock& found, const BlockPlace& place);
/// Of each, whether or not it is inside another.
FileView set_block_modes(const FileView& files, FoundBlocks blocks, BooleanOperation mode);
FileView delete_blocks(const FileView& files, FoundBlocks blocks);

/// Those that are inside none of the others, in the order written.
std::vector<FoundBlock> outermost_blocks(FoundBlocks blocks);

/// Puts them in a new group, where the first of them was. They must have one file and one parent. If all subtract, it
/// is the group that does.
FileView group_blocks(const FileView& files, FoundBlocks blocks, const std::string& name);
/// Its children take its place, and stay where they are in the world.
FileView ungroup_block(const FileView& files, const FoundBlock& found);

}  // namespace croft
