#pragma once

#include <set>

#include "croft/world/edits/written_world.hpp"

namespace croft {

struct BlockAsset {
  FileView files;
  std::string name;
  /// Around the blocks where they were. Its pivot is the middle of the bottom.
  Box bounds;
  Vec3 pivot;
};

/// Copies some blocks of a file, with their children, into a new file in `folder`, and declares that as an asset.
BlockAsset blocks_as_asset(const WrittenWorld& world, const std::filesystem::path& source,
                           const std::set<std::string>& names, const std::filesystem::path& folder);

}  // namespace croft
