#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "croft/algorithms/booleans/booleans.hpp"
#include "croft/core/file_view.hpp"
#include "croft/core/rotation.hpp"
#include "croft/graph/setting.hpp"

// A file of blocks, such as blocks/gatehouse.toml. Its form is in docs/blocks.md.

namespace croft {

/// In the order of BooleanOperation.
inline constexpr std::array<std::string_view, 3> kBlockModes{"add", "subtract", "intersect"};
/// Of a face that is given none.
inline constexpr std::string_view kPlainBlockMaterial = "grey";

/// Where a block's pivot is in its parent's axes, and how it is turned about that.
struct BlockPlace {
  Vec3 at;
  /// In degrees, about X, then Y, then Z: the keys `roll`, `pitch` and `yaw`.
  Vec3 angles;

  /// Exact at right angles.
  Affine map() const;
};

/// A solid, or with none a group. Its shape is its own solid, and then each of its children in order.
struct Block {
  std::string name;
  /// Empty for one at the top of its file.
  std::string parent;
  BooleanOperation mode = BooleanOperation::unite;
  BlockPlace place;
  /// In its own axes, and as written: sound, but perhaps with bent faces. Its first material is the block's own, or its
  /// parent's. It has no faces for a group.
  Solid solid;
  /// Its table as written, with its line.
  Setting keys;

  bool is_group() const { return solid.faces.empty(); }
};

struct BlockFile {
  std::filesystem::path path;
  /// The plain one, and then those that the file declares.
  std::vector<Material> materials;
  /// In the order written.
  std::vector<Block> blocks;

  const Block* find(std::string_view name) const;
  /// Throws an Error that suggests a name.
  const Block& named(std::string_view name) const;
  /// In order. With no name, the blocks at the top.
  std::vector<const Block*> children_of(std::string_view name) const;
  /// From a block's own axes to the world's.
  Affine placement_of(const Block& block) const;
  /// Roughly, in memory.
  std::size_t bytes() const;
};

/// Throws an Error with every problem. It is remembered for as long as the file's bytes stay the same.
std::shared_ptr<const BlockFile> read_block_file(const FileView& files, const std::filesystem::path& path);

/// `path` is one file, or a folder of them. Throws an Error with the problems of all, or if there is no such path.
std::vector<std::shared_ptr<const BlockFile>> read_block_files(const FileView& files,
                                                               const std::filesystem::path& path);

struct FoundBlock {
  std::shared_ptr<const BlockFile> file;
  const Block* block = nullptr;
};

/// `name` is "FILE/BLOCK", with no ending on FILE, or just "BLOCK" if only one file has it. Throws an Error that
/// suggests a name.
FoundBlock find_block(const FileView& files, const std::filesystem::path& path, std::string_view name);

/// The step that a block is in its parent's chain, with all its children. `placement` takes the block's own axes to
/// where it is wanted: none leaves it about its pivot.
BooleanStep step_of(const BlockFile& file, const Block& block, const Affine& placement = {});
/// The chain of a whole file, in the world's axes.
std::vector<BooleanStep> steps_of(const BlockFile& file);
/// A block's shape by itself, whatever its mode.
inline Solid shape_of(const BlockFile& file, const Block& block, const Affine& placement = {}) {
  BooleanStep step = step_of(file, block, placement);
  step.operation = BooleanOperation::unite;
  return boolean_of({&step, 1});
}

}  // namespace croft
