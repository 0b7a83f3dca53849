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

void add_words_in_values(const Setting* table, std::set<std::string>& words) {
  for (const Setting& value : table != nullptr ? std::span(table->items) : std::span<const Setting>()) {
    add_words(value, words);
  }
}

// The presets that the nodes use, and the words that they give them.
void add_uses(const Setting* nodes, std::set<std::string>& types, std::set<std::string>& words) {
  for (const Setting& node : nodes != nullptr ? std::span(nodes->items) : std::span<const Setting>()) {
    if (const Setting* type = node.find("type");
        type != nullptr && std::ranges::count(preset_texts(), type->text, &PresetText::name) > 0) {
      types.insert(type->text);
      add_words_in_values(&node, words);
    }
  }
}

}  // namespace

void add_words(const Setting& setting, std::set<std::string>& words) {
  words.insert(setting.text);
  for (const Setting& item : setting.items) {
    words.insert(item.key);
    add_words(item, words);
  }
}

const Setting& library_assets() {
  static const Setting assets =
      *parse_preset(*std::ranges::find(preset_texts(), kAssetsFile, &PresetText::name)).find("assets");
  return assets;
}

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

std::vector<Setting> preset_assets(const WorldTables& tables) {
  std::set<std::string> types;
  std::set<std::string> named;
  add_uses(&tables.nodes, types, named);
  for (const Setting* list : {&tables.layers, &tables.placements}) {
    std::ranges::for_each(list->items,
                          [&](const Setting& layer) { add_words_in_values(layer.find("settings"), named); });
  }
  for (const SubgraphFile& file : tables.subgraphs) {
    try {
      add_uses(file.read().find("nodes"), types, named);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it is told where the subgraph is used.
    }
  }
  for (const PresetText& preset : preset_texts()) {
    const Setting root =
        preset.name != kAssetsFile && types.contains(std::string(preset.name)) ? parse_preset(preset) : Setting();
    for (const Setting& parameter :
         root.find("params") != nullptr ? std::span(root.find("params")->items) : std::span<const Setting>()) {
      add_words(*parameter.find("default"), named);
    }
  }
  std::vector<Setting> assets = named.empty() ? std::vector<Setting>() : library_assets().items;
  std::erase_if(assets, [&](const Setting& asset) { return !named.contains(asset.key); });
  return assets;
}

}  // namespace croft
