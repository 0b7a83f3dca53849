#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "croft/output/catalog.hpp"
#include "croft/output/cells/manifest.hpp"
#include "croft/output/export_settings.hpp"
#include "croft/world/world.hpp"

namespace croft {

class StoredBuild;

/// Builds the request, and writes it into the folder in each format; with none named, in "glb". docs/command-line.md
/// lists them. The files that were there stay as they were unless all of it succeeds.
BuildTotals export_world(World& world, BuildRequest request, const std::vector<std::string>& formats,
                         const std::filesystem::path& folder, const ExportSettings& settings = {});

/// Throws the Error that `export_world` would for those formats.
void check_formats(const std::vector<std::string>& formats, const ExportSettings& settings);
/// The same. Returns the world's catalog as they need it.
Catalog catalog_for_formats(World& world, const std::vector<std::string>& formats, const ExportSettings& settings);

/// Throws the Error that `export_world` would for a terrain that is too large for one of them, and evaluates nothing.
void check_terrain_fits_formats(World& world, const Region& region, const std::vector<std::string>& formats,
                                const ExportSettings& settings);

/// Cells of a world that other processes have written with `CellFiles`.
struct MadeCells {
  std::filesystem::path folder;
  Manifest manifest;
  /// From `catalog_for_formats`.
  std::shared_ptr<const Catalog> catalog;
  /// The engine's, of each cell. If there are none, nothing that an earlier export left is trusted.
  std::map<CellName, Signature> keys;
};

/// Writes the same bytes as `export_world`, without evaluating the cells.
void export_made_cells(World& world, const MadeCells& made, const std::vector<std::string>& formats,
                       const std::filesystem::path& folder, const ExportSettings& settings);

/// The same as `export_world`, from a stored build.
BuildTotals export_build(const StoredBuild& build, BuildRequest request, const std::vector<std::string>& formats,
                         const std::filesystem::path& folder, const ExportSettings& settings = {});

}  // namespace croft
