#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "croft/core/files.hpp"
#include "croft/core/signature.hpp"
#include "croft/engine/cell_name.hpp"
#include "croft/engine/totals.hpp"

namespace croft {

constexpr std::string_view kManifestName = "manifest.json";

struct CellRecord {
  /// Of all that it was made from.
  Signature key;
  /// Of its file, which is named by it. An empty cell has no file, and 0 bytes.
  std::uint64_t hash = 0, bytes = 0;
  std::uint64_t instances = 0, terrain_samples = 0, mesh_faces = 0;
  Digest digest;
  /// The images that its meshes use.
  std::vector<std::uint64_t> images;

  BuildTotals totals() const { return {instances, terrain_samples, mesh_faces, 1, 0, digest}; }
};

/// What a folder of cells holds.
struct Manifest {
  Region region;
  /// Of the world's own grid.
  Metres cell_size = 256;
  /// The furthest that an instance lies outside its cell, along x or y.
  Metres drift = 0;
  /// The JSON of the assets, materials and attributes.
  std::string catalog;
  std::map<CellName, CellRecord> cells;

  BuildTotals totals() const;
};

// Relative to the manifest.
std::string cell_path(const CellName& name, std::uint64_t hash);
std::string image_path(std::uint64_t hash);

void write_manifest(const Manifest& manifest, PendingFile& file);
/// Throws an Error located at the file.
Manifest parse_manifest(std::string_view text, const std::string& file);

}  // namespace croft
