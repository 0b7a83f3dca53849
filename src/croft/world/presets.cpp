#include "croft/world/presets.hpp"

#include <fmt/core.h>

#include "croft/graph/toml_settings.hpp"

namespace croft {

std::vector<SubgraphFile> standard_subgraphs() {
  std::vector<SubgraphFile> files;
  for (const auto& [name, text] : preset_texts()) {
    files.push_back({.name = std::string(name),
                     .read = [name, text] { return parse_toml(text, fmt::format("presets/{}.toml", name)); },
                     .is_preset = true});
  }
  return files;
}

}  // namespace croft
