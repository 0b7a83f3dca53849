#pragma once

#include <optional>

#include "croft/algorithms/blocks/solid_edits.hpp"
#include "croft/graph/block_file.hpp"

// Commands that edit blocks. Each returns the world's files with the change, not yet saved, or throws an Error and
// changes nothing. A `FoundBlock` must come from those same files. `EditHistory` undoes them.

namespace croft {

struct NewBlock {
  std::string name, parent;
  BooleanOperation mode = BooleanOperation::unite;
  BlockPlace place;
  /// Empty for its parent's.
  std::string material;
  /// With no faces, it is a group.
  Solid solid;
};

Setting table_of_new_block(const NewBlock& block);
/// As the last of a file, which is made if it is not there.
FileView add_block(const FileView& files, const std::filesystem::path& file, const NewBlock& block);
/// With its children.
FileView delete_block(const FileView& files, const FoundBlock& found);

/// The solid to edit. Throws an Error for a group.
const Solid& own_solid(const FoundBlock& found);
/// Stores what one of the edits in solid_edits.hpp has made of that.
FileView reshape_block(const FileView& files, const FoundBlock& found, const Solid& edited);

// These work in the axes of the block's parent, and take its children along.

FileView move_block(const FileView& files, const FoundBlock& found, Vec3 by, Metres snap = 0);
/// Adds to its roll, pitch and yaw.
FileView turn_block(const FileView& files, const FoundBlock& found, Vec3 degrees);

struct Mirroring {
  /// 0, 1 or 2 for X, Y or Z, which the mirror is square to.
  int axis = 0;
  /// Where the mirror is along that. With none, at the block's pivot.
  std::optional<Metres> at;
  /// With a name, a copy is mirrored and the block stays.
  std::string copy;
};

FileView mirror_block(const FileView& files, const FoundBlock& found, const Mirroring& mirroring);

struct Repetition {
  /// With the block itself.
  int count = 2;
  Vec3 step;
  /// In degrees from each to the next, about its own pivot. The step turns with it, so they make an arc or a spiral.
  double turn = 0;
};

/// Adds copies just after it. They are named NAME_2, NAME_3 and so on, and their children likewise.
FileView array_block(const FileView& files, const FoundBlock& found, const Repetition& repetition);

struct BlockChange {
  std::optional<BooleanOperation> mode;
  /// Empty for none. The block stays where it is in the world.
  std::optional<std::string> parent;
  /// The block that it is to come just before. Empty to come last.
  std::optional<std::string> before;
};

FileView change_block(const FileView& files, const FoundBlock& found, const BlockChange& change);

/// Gives a material to some faces, or with none to the whole block. A `color` declares or recolours the material.
FileView paint_block(const FileView& files, const FoundBlock& found, const std::vector<std::uint32_t>& faces,
                     const std::string& material, const std::optional<Setting>& color = {});

}  // namespace croft
