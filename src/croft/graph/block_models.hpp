#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "croft/formats/models/model_objects.hpp"
#include "croft/graph/block_file.hpp"

// Handing a block to an artist, and showing the finished model in its place. See docs/blocks.md.

namespace croft {

/// What a block's keys `model`, `model_scale`, `show` and `collision` say.
struct BlockModel {
  std::filesystem::path path;
  Vec3 scale{1, 1, 1};
  bool is_shown = true;
  bool collides_as_blocks = false;
};

/// Nothing if it names no model. Throws an Error with the line if one of those keys is wrong.
std::optional<BlockModel> model_named_by(const Block& block);

/// What a block adds to its file: its own shape, less what later blocks around it cut away. Of a block that itself
/// cuts, it is the shape alone. `placement` takes the block's axes to where it is wanted.
Solid share_of(const BlockFile& file, const Block& block, const Affine& placement = {});

/// That about its pivot, with convex pieces for collision. Throws an Error if there is nothing.
ModelObject object_of(const BlockFile& file, const Block& block);

/// Those whose models are shown, but for any inside another. With a `top`, only it and those inside it count.
/// Throws an Error if one of them cuts.
std::vector<const Block*> replaced_blocks(const BlockFile& file, const Block* top = nullptr);
/// What is left to be built as blocks.
BlockFile without_blocks(BlockFile file, std::span<const Block* const> blocks);

/// A replaced block's share, with its model as its look. It has no faces if all is cut away.
Mesh replaced_mesh(const FileView& files, const BlockFile& file, const Block& block, const Affine& placement,
                   std::vector<Diagnostic>& warnings);

/// All that is seen of a file in the world's axes, or of `top` in its own, with models in place of their blocks.
Mesh shown_mesh(const FileView& files, const BlockFile& file, const Block* top, std::vector<Diagnostic>& warnings);

}  // namespace croft
