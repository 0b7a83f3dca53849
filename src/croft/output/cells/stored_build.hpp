#pragma once

#include <memory>

#include "croft/core/file_view.hpp"
#include "croft/engine/build.hpp"
#include "croft/output/cells/cell_file.hpp"
#include "croft/output/cells/manifest.hpp"

namespace croft {

/// A folder that was written with the format `cells`. Safe for many threads. Members throw an Error located at a file.
class StoredBuild {
 public:
  /// `path` is the folder or its manifest.
  explicit StoredBuild(const std::filesystem::path& path, const FileView& files = {});
  /// Of cells that have no manifest on disk.
  StoredBuild(std::filesystem::path folder, Manifest manifest, std::shared_ptr<const Catalog> catalog);
  static bool is_at(const std::filesystem::path& path);

  const std::filesystem::path& folder() const { return folder_; }
  const Manifest& manifest() const { return manifest_; }
  const std::shared_ptr<const Catalog>& catalog() const { return catalog_; }

  /// One that the build lacks is empty.
  Cell cell(const CellName& name) const;

  /// Hands on its chunks as `build` would, cut to the request's region. Of a part of the build, only instances
  /// and cells are counted.
  BuildTotals replay(const BuildRequest& request) const;

 private:
  void check(const Chunk& chunk) const;

  std::filesystem::path folder_;
  Manifest manifest_;
  std::shared_ptr<const Catalog> catalog_;
  mutable std::mutex restorer_mutex_;
  mutable MeshRestorer restorer_;
};

}  // namespace croft
