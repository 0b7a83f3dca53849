#pragma once

#include <chrono>
#include <mutex>
#include <set>

#include "croft/core/parallel.hpp"
#include "croft/output/cells/manifest.hpp"
#include "croft/output/cells/proxy.hpp"

namespace croft {

/// Writes cells and their assets under names that hold a hash of their content. So they go in beside other builds
/// without harming those, and many processes may write into one folder.
class CellFiles {
 public:
  /// Unless it `trusts` the files that are there, it mends those that are damaged.
  CellFiles(std::filesystem::path folder, const Catalog& catalog, Metres cell_size, bool trusts);

  const std::string& catalog_json() const { return catalog_json_; }
  /// From the engine's key: of all that the cell's file depends on.
  Signature file_key(const CellName& cell, const Signature& key) const;
  /// By the sizes of its files.
  bool is_whole(const CellName& cell, const CellRecord& record) const;

  /// As a Writer's. It fills in the cell's record, which has its key already and must outlive what is returned.
  InOrder encode(const Chunk& chunk, CellRecord& record);
  /// Takes a cell from another such folder, by a hard link where that can be.
  void adopt(const CellName& cell, const CellRecord& record, const std::filesystem::path& from);

 private:
  void keep(const std::string& path, const std::function<void(const std::filesystem::path&)>& write);
  void write_cell(const CellName& cell, std::span<const std::string> parts, const BuildTotals& totals,
                  std::vector<std::uint64_t> images, CellRecord& record) const;

  std::filesystem::path folder_;
  Metres cell_size_;
  bool trusts_;
  ProxyMaker proxies_;
  std::mutex mutex_;
  /// The assets and images that are known to be there.
  std::set<std::string> kept_;
  std::string catalog_json_;
  /// Proxies and exported textures change with it.
  std::uint64_t looks_ = 0;

  /// Of a cell that comes in several chunks.
  struct {
    std::vector<std::string> parts;
    BuildTotals totals;
    std::vector<std::uint64_t> images;
  } gathered_;
};

/// Deletes those of its files that the manifest does not name; with an `age`, only if they were written that long ago.
void delete_unnamed_cell_files(const std::filesystem::path& folder, const Manifest& manifest,
                               std::optional<std::chrono::hours> age = std::nullopt);

}  // namespace croft
