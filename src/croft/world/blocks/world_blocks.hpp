#pragma once

#include "croft/graph/block_file.hpp"
#include "croft/world/edits/written_world.hpp"

// How a world's graphs and assets use its files of blocks.

namespace croft {

/// Those in the folder `blocks`, and those that its nodes and assets name. Each once, in order of path.
std::vector<std::filesystem::path> block_files_of(const WrittenWorld& world);

/// Where a block goes that has no reason to go elsewhere. It may not be there yet.
std::filesystem::path usual_block_file(const WrittenWorld& world);

/// Whether a `blocks` node takes all of that file, and something reads that node.
bool is_block_file_built(const WrittenWorld& world, const std::filesystem::path& file);
/// Adds the `blocks` and `output_mesh` nodes that are lacking for that file to be built.
FileView with_blocks_built(const WrittenWorld& world, const std::filesystem::path& file);

/// Its children, and the nodes and assets that name it, follow.
FileView rename_block(const WrittenWorld& world, const FoundBlock& found, const std::string& name);

/// The files as if those blocks and their children were not there. They are for looking at only: comments are lost.
FileView with_blocks_emptied(FileView files, std::span<const FoundBlock> blocks);

}  // namespace croft
