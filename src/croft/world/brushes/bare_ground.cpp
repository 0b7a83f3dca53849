#include "croft/world/brushes/bare_ground.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "croft/core/spelling.hpp"
#include "croft/graph/layer_nodes.hpp"
#include "croft/world/brushes/ground.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/setting_edits.hpp"

namespace croft {
namespace {

constexpr auto kSowingTypes = std::to_array<std::string_view>({"scatter", "plants", "forest", "meadow", "scree"});
constexpr std::string_view kEarthColor = "#8a7558";

bool sows_outside_the_group(const WrittenWorld& world, const WrittenNode& node) {
  const auto is_outside = [&](const WrittenNode& layer) {
    return layer.network == node.id && layer.text_of("group") != kCoverGroup;
  };
  const Setting* mask = node.body.find("mask");
  return std::ranges::count(kSowingTypes, node.text_of("type")) > 0 && node.type != nullptr &&
         node.type->find_setting("mask") != nullptr && (mask == nullptr || mask->items.empty()) &&
         (!is_network(node.body) || std::ranges::any_of(world.layers(), is_outside));
}

std::string outside_of(const std::string& layer) { return fmt::format("(1 - {})", wire_text(layer, "", true)); }

std::string mask_as_factor(const WrittenNode& node, const Setting& mask) {
  const auto wire = std::ranges::find_if(
      node.mentions, [](const Mention& one) { return one.key[0] == "mask" && one.is_wire() && one.is_alone; });
  return wire != node.mentions.end() ? wire_text(wire->name, wire->member, true)
         : mask.is_text()            ? "(" + mask.text + ")"
                                     : toml_value(mask);
}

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

// A mask without the factor that keeps it off the layer. Nothing if it has no such factor.
std::optional<std::string> without_factor(std::string mask, const std::string& layer) {
  const std::string factor = " * " + outside_of(layer);
  if (const std::size_t at = mask.find(factor); at != std::string::npos) {
    return mask.erase(at, factor.size());
  }
  return mask == outside_of(layer) ? std::optional<std::string>("") : std::nullopt;
}

}  // namespace

FileView clear_other_plants(const WrittenWorld& world, const std::string& layer) {
  FileView files = world.files();
  for (const WrittenNode& node : world.main().nodes) {
    if (sows_outside_the_group(world, node)) {
      const Setting* mask = node.body.find("mask");
      Draft draft(files);
      node.set(draft, {"mask"},
               Setting::of_text((mask != nullptr ? mask_as_factor(node, *mask) + " * " : "") + outside_of(layer)));
      // What a layer above this one is made from cannot give way to it.
      const WrittenWorld tried(world.file(), draft.finished());
      files = tried.cycle_through(tried.main(), layer).empty() ? tried.files() : files;
    }
  }
  return files;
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
  for (const WrittenNode& node : world.main().nodes) {
    if (const auto mask = without_factor(node.text_of("mask"), layer)) {
      node.set(draft, {"mask"}, mask->empty() ? std::nullopt : std::optional(Setting::of_text(*mask)));
    }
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
