#include "croft/graph/layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "croft/core/spelling.hpp"
#include "croft/graph/hidden_layer.hpp"
#include "croft/graph/section.hpp"

namespace croft {
namespace {

constexpr Param<std::string> kLayerName{"name", ""};
constexpr Param<std::string> kLayerDoc{"doc", "", {.otherwise = "none"}};
constexpr Param<std::string> kLayerPaint{"paint", "", {.otherwise = "its name"}};
constexpr Param<std::string> kLayerSeed{"seed", "", {.otherwise = "its name"}};
constexpr Param<Texts> kLayerWithin{"within", "", {.otherwise = "everywhere"}};
constexpr Param<std::string> kLayerGroup{"group", "", {.otherwise = "none"}};
constexpr Param<double> kLayerPriority{"priority", "", {.initial = 0}};
constexpr Param<bool> kLayerHidden{"hidden", "", {.initial = 0}};
constexpr Param<std::string> kLayerNetwork{"network", "", {.otherwise = "the only one"}};

// It names a node and a folder.
bool is_plain_name(std::string_view name) {
  return !name.empty() && name.find_first_of("./\\`[]:*?\"<>|@$=") == std::string::npos;
}

Layer read_layer(const Setting& entry, bool is_placement, std::vector<Diagnostic>& problems) {
  const Setting* name = entry.find("name");
  Section section(entry, (is_placement ? "placement" : "layer") + (name != nullptr ? " " + name->written() : ""),
                  {"name", "doc", "mask", "area", "edge", "paint", "within", "group", "priority", "network", "settings",
                   "seed", "hidden"},
                  problems);
  const auto given_or = [&](std::string_view key, double otherwise) {
    Setting setting = section.find(key) != nullptr ? *section.find(key) : Setting::of_number(otherwise);
    setting.where = setting.where.line > 0 ? setting.where : entry.where;
    return setting;
  };
  const Setting* area = section.find("area");
  Layer layer{
      .name = section[kLayerName].value_or(""),
      .where = entry.where,
      .is_placement = is_placement,
      .doc = section[kLayerDoc].value_or(""),
      .mask = given_or("mask", area != nullptr ? 1 : 0),
      .area = area != nullptr ? std::optional(*area) : std::nullopt,
      .edge = given_or("edge", 0),
      .within = section[kLayerWithin].value_or(Texts()),
      .group = section[kLayerGroup].value_or(""),
      .priority = section[kLayerPriority].value_or(0),
      .network = section.checked(kLayerNetwork).value_or(Setting{.kind = Setting::Kind::text, .where = entry.where})};
  layer.seed = section[kLayerSeed].value_or(layer.name);
  layer.paint = section[kLayerPaint].value_or(layer.name);
  if (std::erase(layer.within, std::string()) > 0) {
    section.report(entry.where, R"("within" holds an empty name; name a layer, or take it out)");
  }
  if (section[kLayerHidden].value_or(false)) {
    hide(layer);
  }
  if (section.find("settings") != nullptr) {
    layer.settings = section.table("settings");
  }
  if (section.sound() && (!is_plain_name(layer.name) || !is_plain_name(layer.paint))) {
    section.report(entry.where, R"("name" and "paint" also name a folder; use letters, digits, spaces, "_" and "-")");
  }
  if (area == nullptr && (is_placement || section.find("edge") != nullptr)) {
    section.report(entry.where,
                   R"("area" is missing; add it, as "@curves", [[x, y], ...] or [west, south, east, north])");
  }
  return layer;
}

void check_names(std::vector<Layer>& layers, std::vector<Diagnostic>& problems) {
  std::vector<std::string> names;
  std::map<std::string, std::string> groups;
  std::erase_if(layers, [&](const Layer& layer) {
    const bool taken = groups.contains(layer.name);
    if (taken) {
      problems.push_back(
          {layer.where, fmt::format("there is a layer {} already; rename one of them", in_quotes(layer.name))});
    }
    if (!layer.name.empty()) {
      names.push_back(layer.name);
    }
    if (is_plain_name(layer.name)) {
      groups.emplace(layer.name, layer.group);
    }
    return taken || !is_plain_name(layer.name);
  });
  for (Layer& layer : layers) {
    std::erase_if(layer.within, [&](const std::string& outer) {
      if (outer.empty()) {
        return false;
      }
      const bool known = groups.contains(outer);
      if (!known) {
        problems.push_back({layer.where, fmt::format(R"(layer {}: "within" names no layer {}; {})",
                                                     in_quotes(layer.name), in_quotes(outer), suggest(outer, names))});
      }
      if (known && !layer.group.empty() && groups.at(outer) == layer.group) {
        problems.push_back(
            {layer.where,
             fmt::format(
                 "layer {} is within {}, and their group makes them exclude each other; give it a group of its own",
                 in_quotes(layer.name), in_quotes(outer))});
        return true;
      }
      return !known;
    });
  }
}

}  // namespace

std::vector<Layer> read_layers(const Setting& layers, const Setting& placements, std::vector<Diagnostic>& problems) {
  std::vector<Layer> all;
  for (const Setting* list : {&layers, &placements}) {
    for (const Setting& entry : list->items) {
      all.push_back(read_layer(entry, list == &placements, problems));
    }
  }
  check_names(all, problems);
  return all;
}

std::vector<const Layer*> layers_above(std::span<const Layer> layers, const Layer& layer) {
  std::vector<const Layer*> above;
  for (const Layer& other : layers.first(layer.group.empty() ? 0 : layers.size())) {
    const bool wins = other.priority > layer.priority || (other.priority == layer.priority && &other > &layer);
    if (wins && other.group == layer.group) {
      above.push_back(&other);
    }
  }
  return above;
}

}  // namespace croft
