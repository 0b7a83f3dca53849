#pragma once

#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "croft/graph/subgraph.hpp"
#include "croft/world/includes.hpp"

namespace croft {

struct PresetText {
  std::string_view name;
  std::string_view text;
};

/// The files of presets/, which the build puts into the library.
std::span<const PresetText> preset_texts();

/// The entries of presets/assets.toml.
const Setting& library_assets();
/// All the texts and keys within a value, any of which may name an asset.
void add_words(const Setting& setting, std::set<std::string>& words);

/// The subgraphs that every world may use.
std::vector<SubgraphFile> standard_subgraphs();

/// The entries for `[assets]` that a world needs: the defaults of the presets that it uses, and those that it names
/// in the settings of a preset or a layer.
std::vector<Setting> preset_assets(const WorldTables& tables);

}  // namespace croft
