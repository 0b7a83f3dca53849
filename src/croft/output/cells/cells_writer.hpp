#pragma once

#include <mutex>
#include <optional>

#include "croft/core/file_lock.hpp"
#include "croft/core/files.hpp"
#include "croft/engine/build.hpp"
#include "croft/output/cells/cell_files.hpp"
#include "croft/output/writer.hpp"

namespace croft {

/// Writes a manifest, a file for each cell, and the assets.
///
/// Every other file's name holds a hash of its content, so new files go in beside the old ones without harming the
/// build that is there. Replacing the manifest then switches from the one to the other at once.
class CellsWriter final : public Writer {
 public:
  /// The folder must exist. Another writer of it waits until this one is destroyed. Unless it `trusts` the files
  /// that are there, it needs every cell, and mends those that are damaged.
  CellsWriter(const std::filesystem::path& folder, const Catalog& catalog, const BuildRequest& request, bool trusts);
  /// Deletes the files that the folder's manifest, new or old, does not name.
  ~CellsWriter() override;

  /// To be told of every cell before its chunks. False if the folder holds it already, so that it may be left out.
  bool needs(const CellName& cell, const Signature& key);

  /// In place of `needs` and `encode`: takes all the cells from a folder that `CellFiles` has written.
  void adopt(const std::map<CellName, CellRecord>& cells, const std::filesystem::path& from);

  InOrder encode(const Chunk& chunk) override;
  void finish() override;
  void publish() override;

  /// Of all cells, whether they were written or not.
  BuildTotals totals() const { return manifest_.totals(); }

 private:
  std::filesystem::path folder_;
  FolderLock lock_;
  bool trusts_;
  /// The old manifest's cells, until the new ones have all been compared with them.
  std::map<CellName, CellRecord> old_cells_;
  CellFiles files_;
  Manifest manifest_;
  std::mutex mutex_;
  std::optional<PendingFile> pending_;
  bool published_ = false;
};

}  // namespace croft
