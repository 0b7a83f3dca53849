#pragma once

#include "croft/world/block_edits.hpp"

// Commands that bring models to blocks. They work as those in block_edits.hpp do.

namespace croft {

/// Adds the solid in an OBJ or a glTF as that block, or several as its children, and declares their materials.
FileView add_blocks_from(const FileView& files, const std::filesystem::path& file, NewBlock block,
                         const std::filesystem::path& model, std::vector<Diagnostic>& warnings);

/// What is left out stays as the block has it.
struct Replacement {
  std::optional<std::filesystem::path> model;
  std::optional<Vec3> scale;
  std::optional<bool> collides_as_blocks;
};

/// Shows a model in the block's place. The model is read, so a bad one changes nothing.
FileView replace_block(const FileView& files, const FoundBlock& found, const Replacement& replacement,
                       std::vector<Diagnostic>& warnings);

/// Shows the blocks again.
FileView restore_block(const FileView& files, const FoundBlock& found);
/// The same, and the block no longer names a model.
FileView forget_model(const FileView& files, const FoundBlock& found);

}  // namespace croft
