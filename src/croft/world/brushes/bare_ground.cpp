#include "croft/world/brushes/bare_ground.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/graph/layer_nodes.hpp"
#include "croft/world/brushes/ground.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/setting_edits.hpp"
#include "croft/world/rules/planting.hpp"

namespace croft {
namespace {

constexpr std::string_view kEarthColor = "#8a7558";

bool sows_outside_the_group(const WrittenWorld& world, const WrittenNode& node) {
  const auto is_outside = [&](const WrittenNode& layer) {
    return layer.network == node.id && layer.text_of("group") != kCoverGroup;
  };
  return !is_network(node.body) || std::ranges::any_of(world.layers(), is_outside);
}

std::string outside_of(const std::string& layer) { return fmt::format("(1 - {})", wire_text(layer, "", true)); }

FileView with_material(const WrittenWorld& world, const std::string& name, std::string_view color) {
  return world.tables().materials.find(name) != nullptr
             ? world.files()
             : set_material(world, name, {}, Setting{.items = {text_setting("color", std::string(color))}});
}

// These stand in for the colours that it had by its slope.
FileView with_grass_and_rock(const WrittenWorld& world) {
  const WrittenNode& terrain = *find_terrain(world, "");
  const Setting& height = *terrain.body.find("height");
  const auto slope = std::ranges::find_if(world.main().nodes, [&](const WrittenNode& node) {
    const Setting* read = node.body.find("terrain");
    return node.text_of("type") == "slope" && read != nullptr && same_value(*read, height);
  });
  const bool has_slope = slope != world.main().nodes.end();
  const std::string steepness = has_slope ? slope->id : free_node_name(world, "steepness");
  Draft draft(world.files());
  if (!has_slope) {
    append_node(draft, world, {.key = steepness, .items = {text_setting("type", "slope"), keyed("terrain", height)}});
  }
  terrain.set(
      draft, {"materials"},
      Setting{.items = {keyed("grass", Setting::of_integer(1)),
                        text_setting("rock", fmt::format("smoothstep(36, 46, {})", wire_text(steepness, "", true)))}});
  const FileView grassy = with_material(WrittenWorld(world.file(), draft.finished()), "grass", "#5f7a38");
  return with_material(WrittenWorld(world.file(), grassy), "rock", "#76746e");
}

}  // namespace

FileView clear_other_plants(const WrittenWorld& world, const std::string& layer) {
  RuleWriter rules(world);
  mask_plants(rules, layer, outside_of(layer), sows_outside_the_group);
  return rules.files();
}

FileView lay_ground_material(const WrittenWorld& world, const std::string& layer, const std::string& color) {
  if (!color.empty() &&
      (color.size() != 7 || color[0] != '#' || color.find_first_not_of("0123456789abcdefABCDEF", 1) < color.size())) {
    throw Error(fmt::format(R"({} is no colour; write it as "#rrggbb")", in_quotes(color)));
  }
  const Setting* laid = find_terrain(world, "")->body.find("materials");
  const WrittenWorld coated(world.file(),
                            laid != nullptr && !laid->items.empty() ? world.files() : with_grass_and_rock(world));
  const std::string material =
      free_name(layer, [&](const std::string& name) { return coated.tables().materials.find(name) != nullptr; });
  Draft draft(coated.files());
  find_terrain(coated, "")->set(draft, {"materials", material}, Setting::of_text(wire_text(layer, "", true)));
  return with_material(WrittenWorld(world.file(), draft.finished()), material, color.empty() ? kEarthColor : color);
}

FileView without_bare_ground(const WrittenWorld& world, const std::string& layer) {
  Draft draft(world.files());
  unmask_plants(draft, world, outside_of(layer));
  for (const WrittenNode& node : world.main().nodes) {
    for (const Mention& wire : node.mentions) {
      if (node.text_of("type") == "terrain" && wire.key[0] == "materials" && wire.is_wire() && wire.is_alone &&
          wire.name == layer) {
        node.set(draft, wire.key, std::nullopt);
      }
    }
  }
  return draft.finished();
}

}  // namespace croft
