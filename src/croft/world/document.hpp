#pragma once

#include <filesystem>
#include <vector>

#include "croft/graph/world_settings.hpp"
#include "croft/world/budget_settings.hpp"
#include "croft/world/includes.hpp"
#include "croft/world/navigation_settings.hpp"

namespace croft {

/// A world as its files have it, with its assets loaded.
struct Document {
  std::filesystem::path file;
  WorldSettings settings;
  std::vector<ParameterDeclaration> parameters;
  /// A map from names to settings.
  Setting nodes;
  std::vector<Layer> layers;
  Budget budget;
  NavigationSettings navigation;
  /// The world's own, and the presets.
  std::vector<SubgraphFile> subgraphs;
  std::vector<CustomType> custom_types;
  /// What is wrong outside the nodes. A world with problems can be checked further, but not built.
  std::vector<Diagnostic> problems;
  std::vector<Diagnostic> warnings;
};

/// `path` is a world's folder or its file. Throws an Error if there is none.
std::filesystem::path world_file(const std::filesystem::path& path);

/// The one that is `given`, or else the world's bounds. Throws an Error if it has none.
Region region_to_build(const WorldSettings& settings, const std::optional<Region>& given);

/// Throws an Error only if nothing can be made of it.
Document read_document(const std::filesystem::path& path, const FileView& files = {});

}  // namespace croft
