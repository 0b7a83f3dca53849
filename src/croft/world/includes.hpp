#pragma once

#include <filesystem>
#include <vector>

#include "croft/core/file_view.hpp"
#include "croft/graph/subgraph.hpp"

namespace croft {

/// The newest `format` that this version reads.
constexpr int kWorldFormat = 1;

/// A world's file together with all that it includes. Each table is a map.
struct WorldTables {
  Setting world, budget, navigation, params, assets, materials, nodes;
  /// Lists.
  Setting layers, placements;
  /// From the `graphs` folder beside each of the files.
  std::vector<SubgraphFile> subgraphs;
  /// From the `scripts` folder beside each of the files, and then from the plug-ins that have been loaded.
  std::vector<CustomType> custom_types;
};

/// A file's parameters, assets, materials, subgraphs and scripts take the place of those of the same name in the files
/// that it includes. Throws an Error only if nothing can be made of the first file.
WorldTables read_world_tables(const FileView& files, const std::filesystem::path& file,
                              std::vector<Diagnostic>& problems);

}  // namespace croft
