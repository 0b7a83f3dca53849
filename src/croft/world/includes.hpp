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
  Setting world, budget, params, assets, materials, nodes;
  /// Lists.
  Setting layers, placements;
  /// From the `graphs` folder beside each of the files.
  std::vector<SubgraphFile> subgraphs;
};

/// A file's parameters, assets, materials and subgraphs take the place of those of the same name in the files that it
/// includes. Throws an Error only if nothing can be made of the first file.
WorldTables read_world_tables(const FileView& files, const std::filesystem::path& file,
                              std::vector<Diagnostic>& problems);

}  // namespace croft
