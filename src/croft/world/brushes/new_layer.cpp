#include "croft/world/brushes/new_layer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "croft/core/spelling.hpp"
#include "croft/world/brushes/bare_ground.hpp"
#include "croft/world/brushes/ground.hpp"
#include "croft/world/brushes/layer_edits.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/setting_edits.hpp"
#include "croft/world/rules/planting.hpp"

namespace croft {
namespace {

constexpr double kClearingPriority = 10;

struct LayerKind {
  std::string_view name;
  /// Of one that plants: its network's type and usual name, and the setting that takes its assets.
  std::string_view preset, network, assets_key;
  /// These turn off the key masks that would leave a stroke bare for no reason that can be seen.
  std::string_view settings = "{}";
};

constexpr auto kLayerKinds = std::to_array<LayerKind>({
    {"plants", "plants", "planting", "assets", "{ density = 0.05 }"},
    {"forest", "forest", "woodland", "trees", "{ use_clearings = false }"},
    {"meadow", "meadow", "grassland", "flowers"},
    {"rocks", "scree", "stones", "rocks", "{ use_slope = false, use_hollows = false }"},
    {"path"},
    {"clearing"},
    {"mask"},
});

const LayerKind& layer_kind_named(const std::string& name) {
  std::vector<std::string> known;
  for (const LayerKind& kind : kLayerKinds) {
    if (known.emplace_back(kind.name) == name) {
      return kind;
    }
  }
  throw Error(fmt::format("there is no kind of layer {}; {}", in_quotes(name), suggest(name, known)));
}

Setting settings_for(const WrittenWorld& world, const LayerKind& kind, const std::vector<std::string>& assets) {
  Setting weights;
  for (const std::string& asset : assets) {
    if (world.tables().assets.find(asset) == nullptr && library_assets().find(asset) == nullptr) {
      throw Error(fmt::format("there is no asset {}; add it to the world first", in_quotes(asset)));
    }
    if (weights.find(asset) == nullptr) {
      weights.items.push_back(keyed(asset, Setting::of_integer(1)));
    }
  }
  Setting settings = keyed("settings", value_from_toml(kind.settings));
  if (!assets.empty()) {
    settings.items.insert(settings.items.begin(), keyed(std::string(kind.assets_key), weights));
  }
  return settings;
}

// A subgraph of the world's own may have taken the preset's name.
void check_network_type(const WrittenWorld& world, const LayerKind& kind, Setting settings) {
  const WrittenNode node = world.as_node(world.main(), {.items = {text_setting("type", std::string(kind.preset))}});
  settings.items.insert(settings.items.end(), {Setting{.key = "ground"}, Setting{.key = "mask"}});
  for (const Setting& setting : settings.items) {
    if (node.type == nullptr || node.type->find_setting(setting.key) == nullptr) {
      throw Error(fmt::format("the world's own graph {} hides the preset, and takes no {}; rename its file",
                              in_quotes(kind.preset), in_quotes(setting.key)));
    }
  }
}

Made network_for(const WrittenWorld& world, const LayerKind& kind) {
  if (const WrittenNode* network = find_network(world, kind.preset, "mask")) {
    return {world.files(), {network->id}};
  }
  RuleWriter rules(world);
  std::vector<Setting> settings = prepare_network(rules, "mask");
  settings.insert(settings.begin(), keyed("ground", *find_terrain(world, "")->body.find("height")));
  const std::string name = rules.add(std::string(kind.network), std::string(kind.preset), settings);
  return {rules.files(), {name}};
}

double highest_plant_priority(const WrittenWorld& world) {
  double highest = 0;
  for (const WrittenNode& layer : world.layers()) {
    if (layer.text_of("group") == kCoverGroup && !layer.network.empty()) {
      highest = std::max(highest, priority_of(layer));
    }
  }
  return highest;
}

Setting layer_body(const WrittenWorld& world, const LayerKind& kind, const std::string& name) {
  Setting body;
  const auto is_taken = [&](const std::string& folder) {
    return is_paint_folder_read(world, folder, "") || !paint_files(world, folder).empty();
  };
  if (is_taken(name)) {
    body.items.push_back(text_setting("paint", free_name(name, is_taken)));
  }
  if (kind.name != "mask") {
    const double plants = highest_plant_priority(world);
    const double priority = kind.preset.empty() ? std::max(plants + 1, kClearingPriority) : plants;
    body.items.push_back(text_setting("group", kCoverGroup));
    body.items.insert(body.items.end(), priority != 0 ? 1 : 0, keyed("priority", Setting::of_number(priority)));
  }
  return body;
}

FileView with_terrain(const WrittenWorld& world) {
  const WrittenNode* terrain = find_terrain(world, "");
  return terrain != nullptr && terrain->body.find("height") != nullptr ? world.files()
                                                                       : sculpt_terrain(world, "").files;
}

}  // namespace

Made add_painted_layer(const WrittenWorld& world, const NewLayer& wanted) {
  const LayerKind& kind = layer_kind_named(wanted.kind);
  const std::string name = wanted.name.empty() ? free_node_name(world, kind.name) : wanted.name;
  check_free_name(world.main(), name);
  FileView files = set_layer(world, name, {}, layer_body(world, kind, name));
  const auto now = [&] { return WrittenWorld(world.file(), files); };
  if (!kind.preset.empty()) {
    const Setting settings = settings_for(world, kind, wanted.assets);
    check_network_type(world, kind, settings);
    files = with_terrain(now());
    const Made network = network_for(now(), kind);
    files = network.files;
    files = set_layer(now(), name, {"network"}, Setting::of_text(network.names[0]));
    files = settings.items.empty() ? files : set_layer(now(), name, {"settings"}, settings);
  } else if (kind.name != "mask") {
    files = clear_other_plants(now(), name);
  }
  if (kind.name == "path") {
    files = with_terrain(now());
    files = lay_ground_material(now(), name, wanted.color);
  }
  return {files, {name}};
}

}  // namespace croft
