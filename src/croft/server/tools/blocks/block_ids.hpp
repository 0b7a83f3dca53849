#pragma once

#include "croft/server/json.hpp"
#include "croft/server/version.hpp"
#include "croft/world/blocks/world_blocks.hpp"

namespace croft::server {

/// Finds a version's blocks by their ids. An id is the file's path from the world's folder, a slash, and the name.
class BlockIds {
 public:
  explicit BlockIds(const Version& version) : world_(version.file, version.files), paths_(block_files_of(world_)) {}

  const WrittenWorld& world() const { return world_; }
  const std::vector<std::filesystem::path>& paths() const { return paths_; }

  std::string name_of(const std::filesystem::path& file) const;
  std::string id_of(const std::filesystem::path& file, const std::string& name) const;

  // These throw an Error if there is none such.
  std::filesystem::path file(const std::string& name) const;
  FoundBlock block(const Json& id) const;
  /// Also if the list is empty.
  std::vector<FoundBlock> blocks(const Json& ids) const;

 private:
  WrittenWorld world_;
  std::vector<std::filesystem::path> paths_;
};

}  // namespace croft::server
