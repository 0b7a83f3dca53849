#include "croft/world/presets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/graph/toml_settings.hpp"

namespace croft {
namespace {

constexpr std::string_view kAssetsFile = "assets";

Setting parse_preset(const PresetText& preset) {
  return parse_toml(preset.text, fmt::format("presets/{}.toml", preset.name));
}

void add_words(const Setting& setting, std::set<std::string>& words) {
  words.insert(setting.text);
  for (const Setting& item : setting.items) {
    words.insert(item.key);
    add_words(item, words);
  }
}

void add_types(const Setting* nodes, std::set<std::string>& types) {
  for (const Setting& node : nodes != nullptr ? std::span(nodes->items) : std::span<const Setting>()) {
    types.insert(node.find("type") != nullptr ? node.find("type")->text : "");
  }
}

}  // namespace

std::vector<SubgraphFile> standard_subgraphs() {
  std::vector<SubgraphFile> files;
  for (const PresetText& preset : preset_texts()) {
    if (preset.name != kAssetsFile) {
      files.push_back(
          {.name = std::string(preset.name), .read = [preset] { return parse_preset(preset); }, .is_preset = true});
    }
  }
  return files;
}

std::vector<Setting> preset_assets(const Setting& nodes, std::span<const SubgraphFile> own_subgraphs) {
  std::set<std::string> types;
  add_types(&nodes, types);
  for (const SubgraphFile& file : own_subgraphs) {
    try {
      add_types(file.read().find("nodes"), types);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it is told where the subgraph is used.
    }
  }
  std::set<std::string> named;
  for (const PresetText& preset : preset_texts()) {
    const Setting root =
        preset.name != kAssetsFile && types.contains(std::string(preset.name)) ? parse_preset(preset) : Setting();
    for (const Setting& parameter :
         root.find("params") != nullptr ? std::span(root.find("params")->items) : std::span<const Setting>()) {
      add_words(*parameter.find("default"), named);
    }
  }
  const std::span<const PresetText> texts = preset_texts();
  std::vector<Setting> assets =
      named.empty() ? std::vector<Setting>()
                    : parse_preset(*std::ranges::find(texts, kAssetsFile, &PresetText::name)).find("assets")->items;
  std::erase_if(assets, [&](const Setting& asset) { return !named.contains(asset.key); });
  return assets;
}

}  // namespace croft
