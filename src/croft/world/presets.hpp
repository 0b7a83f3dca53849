#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "croft/graph/subgraph.hpp"

namespace croft {

struct PresetText {
  std::string_view name;
  std::string_view text;
};

/// The files of presets/, which the build puts into the library.
std::span<const PresetText> preset_texts();

/// The subgraphs that every world may use.
std::vector<SubgraphFile> standard_subgraphs();

/// The entries for `[assets]` that are the defaults of the presets which those nodes and subgraphs use.
std::vector<Setting> preset_assets(const Setting& nodes, std::span<const SubgraphFile> own_subgraphs);

}  // namespace croft
