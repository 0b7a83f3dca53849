#pragma once

#include <map>
#include <set>

#include "croft/core/signature.hpp"
#include "croft/output/catalog.hpp"
#include "croft/output/export_settings.hpp"
#include "croft/output/folders/cell_contents.hpp"
#include "croft/output/folders/export_folder.hpp"
#include "croft/output/folders/terrain_sheet.hpp"
#include "croft/output/writer.hpp"

namespace croft {

/// What is being exported. It must outlive the writers.
struct FolderExport {
  const Catalog& catalog;
  ExportSettings settings;
  Region region;
  /// Of the world's own grid.
  Metres cell_size = 256;
};

/// Writes a folder with files for each cell, and makes again only those of cells that have changed.
class FolderWriter : public Writer {
 public:
  using Files = ExportFolder::Group;

  FolderWriter(const std::filesystem::path& folder, const FolderExport& job);

  /// May be told before a cell's chunks, on many threads. Without a key, the cell is always made again.
  void note_key(const CellName& cell, const Signature& key);

  InOrder encode(const Chunk& chunk) final;
  void finish() final;
  void publish() final;

 protected:
  using SheetMaker = std::string (*)(const std::string& name, const TerrainSheet& sheet,
                                     std::span<const TerrainMaterial> materials, Vec3 origin, Files& files);
  struct SheetNote {
    std::string name;
    /// What its maker returned, now or in an earlier export.
    std::string note;
  };

  /// Given all of a cell that is not empty, on many threads. Returns a note about it, which is kept with its files.
  virtual std::string write_cell(const Chunk& cell, Files& files) = 0;
  /// Shown every chunk in order, whether or not its cell is written.
  virtual void see(const Chunk& /*chunk*/) {}
  /// After the cells.
  virtual void write_rest(Files& files) = 0;

  /// For `see`. Returns false, and gathers nothing, if the terrain is too large for a sheet.
  bool gather_terrain(const Chunk& chunk);
  /// Makes the files of each sheet, unless it is as it was.
  std::vector<SheetNote> write_sheets(SheetMaker make);
  /// Those that have instances. Throws an Error if what one says about the engine cannot be followed.
  std::vector<const Asset*> used_assets(std::optional<Engine> engine) const;
  /// How far from a cell any of its instances can be seen: infinity, unless they all have a cull distance.
  Metres view_distance(const Chunk& cell) const;
  const GroundLooks& looks() const;

  const FolderExport& job_;
  ExportFolder folder_;
  /// For each cell that has files.
  std::map<CellName, std::string> notes_;
  /// Curves are too long to come and go with a cell, so they are written together.
  std::vector<CurveBatch> curves_;

 private:
  std::string write_whole(const Chunk& cell);

  /// Of all but a cell's own content that its files depend on.
  std::uint64_t context_;
  std::mutex mutex_;
  std::map<CellName, std::uint64_t> keys_;
  std::set<double> used_;
  std::map<std::string, TerrainSheet> sheets_;
  Chunk gathered_;
  mutable Once looks_made_;
  mutable std::optional<GroundLooks> looks_;
};

}  // namespace croft
