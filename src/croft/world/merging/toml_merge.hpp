#pragma once

#include <optional>

#include "croft/world/merging/sequences.hpp"

namespace croft::merging {

struct MergedToml {
  /// With markers round the lines of each conflict. To keep either side of them all leaves TOML.
  std::string text;
  /// What both changed, such as nodes.trees.density.
  Names conflicts;
};

/// Joins a world's TOML file by the names in it. An empty base means that both added it. Gives nothing if the file is
/// not Croft's, and throws an Error if a version is no TOML.
std::optional<MergedToml> merge_toml(Three<std::string> texts, const std::string& file);

}  // namespace croft::merging
