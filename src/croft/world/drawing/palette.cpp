#include "croft/world/drawing/palette.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/graph/references.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/output_kinds.hpp"
#include "croft/world/rules/planting.hpp"

namespace croft::drawing {
namespace {

// A point at height 0 is on the ground, and no other is under it.
constexpr std::string_view kHeightOnGround = "if(z == 0, {0}, max(z, {0}))";

unsigned first_output_kinds(const WrittenWorld& world, const WrittenNode& node) {
  const Pin* output = node.output_for("");
  return output != nullptr ? OutputKinds(world).of(world.main(), node, *output) : 0;
}

bool is_ground_input(const Pin* pin) {
  return pin->role == Pin::Role::input && pin->kinds == kKindBits<Raster> && pin->name != "mask" &&
         (pin->is_required() || pin->name == "ground" || pin->name == "terrain" || pin->name == "surface");
}

bool names_assets(const Setting& setting) {
  const bool gives_them = setting.key == "type" && (setting.text == "assembly" || setting.text == "point_table");
  return gives_them || setting.key == "asset" || setting.key == "pattern" ||
         std::ranges::any_of(setting.items, names_assets);
}

// Points that say nothing of their asset get one to start with.
std::vector<Setting> spawning_of(const WrittenWorld& world, const WrittenNode& use, const std::string& points) {
  const auto names = [](const WrittenNode& node) { return !has_type(&node, "scatter") && names_assets(node.body); };
  std::vector<Setting> settings{keyed("points", wire_from(points))};
  const WrittenGraph* inner = world.inside(use);
  if (inner != nullptr && std::ranges::none_of(inner->nodes, names)) {
    settings.push_back(keyed("assets", {.items = {keyed("bush", Setting::of_integer(1))}}));
  }
  return settings;
}

void build_output(RuleWriter& rules, const std::string& name) {
  const WrittenNode& use = rules.node(name);
  const unsigned kinds = builds_things(rules.world(), use) ? 0 : first_output_kinds(rules.world(), use);
  if (kinds == kKindBits<Points>) {
    rules.add(name + "_spawn", "spawn", spawning_of(rules.world(), use, name));
  } else if (kinds == kKindBits<Meshes>) {
    rules.add(name + "_output", "output_mesh", {keyed("meshes", wire_from(name))});
  }
}

// A prefab's text that has no default most likely names one.
std::vector<Setting> assets_to_start_with(const WrittenWorld& world, const NodeType& type) {
  std::vector<Setting> settings;
  for (const Pin* pin : type.pins_in_role(Pin::Role::parameter)) {
    if (pin->is_required() && pin->param_kind == ParamKind::text && !world.tables().assets.items.empty()) {
      settings.push_back(text_setting(std::string(pin->name), world.tables().assets.items[0].key));
    }
  }
  return settings;
}

WrittenNode bare_use(const WrittenWorld& world, const std::string& type) {
  return world.as_node(world.main(), {.items = {keyed("type", Setting::of_text(type))}});
}

}  // namespace

std::optional<Offer> offer_of(const WrittenWorld& world, const std::string& type) {
  const WrittenNode use = bare_use(world, type);
  if ((use.subgraph == nullptr && (use.type == nullptr || !use.type->is_prefab)) || type == kOpenGround) {
    return std::nullopt;
  }
  const bool is_own =
      use.subgraph == nullptr || std::ranges::count(world.tables().subgraphs, type, &SubgraphFile::name) > 0;
  Offer offer{.type = type, .doc = std::string(use.type->summary), .is_preset = !is_own};
  std::vector<const Pin*> needed = use.type->pins_in_role(Pin::Role::input);
  std::erase_if(needed, [](const Pin* pin) { return !pin->is_required() || pin->kinds == kKindBits<Raster>; });
  const Pin* mask = use.type->find_setting("mask");
  // Under a placement's small mask, it would have to fit all that it lays out.
  const Pin* area = use.type->find_setting("area");
  const bool lays_out_areas = area != nullptr && area->kinds == kKindBits<Curves>;
  if (needed.size() == 1 && (needed[0]->carries(DataKind::curves) || needed[0]->carries(DataKind::points))) {
    offer.takes = needed[0]->carries(DataKind::curves) ? Offer::Takes::curve : Offer::Takes::point;
    offer.input = needed[0]->name;
  } else if (needed.empty() && mask != nullptr && mask->kinds == kKindBits<Raster> && !lays_out_areas) {
    offer.input = "mask";
  } else if (use.type->pins_in_role(Pin::Role::input).empty() && first_output_kinds(world, use) == kKindBits<Points> &&
             !builds_things(world, use)) {
    offer.takes = Offer::Takes::nothing;
  } else {
    return std::nullopt;
  }
  return offer;
}

std::vector<Offer> offers_in(const WrittenWorld& world) {
  const Texts names = world.type_names();
  std::vector<Offer> offers;
  for (const std::string& type : std::set(names.begin(), names.end())) {
    if (std::optional<Offer> offer = offer_of(world, type)) {
      offers.push_back(std::move(*offer));
    }
  }
  return offers;
}

const Pin* reshaped_ground_of(const WrittenNode& use) {
  for (const Pin* output : use.outputs()) {
    const Pin* input = use.type->find_setting(output->name);
    if (input != nullptr && is_ground_input(input) && output->carries(DataKind::raster)) {
      return output;
    }
  }
  return nullptr;
}

std::string add_use(RuleWriter& rules, const Offer& offer, const std::string& wanted, std::vector<Setting> settings) {
  Texts grounds;
  const WrittenNode bare = bare_use(rules.world(), offer.type);
  for (const Pin* pin : bare.type->pins_in_role(Pin::Role::input)) {
    if (is_ground_input(pin) && (pin->is_required() || rules.find_type("terrain") != nullptr)) {
      grounds.emplace_back(pin->name);
    } else if (pin->name == "mask" && pin->is_required() && offer.input != "mask") {
      settings.push_back(keyed("mask", Setting::of_integer(1)));
    }
  }
  const Setting ground = grounds.empty() ? Setting() : rules.ground();
  std::ranges::for_each(grounds,
                        [&](const std::string& key) { settings.insert(settings.begin(), keyed(key, ground)); });
  if (offer.takes != Offer::Takes::nothing) {
    std::string name = rules.add(wanted, offer.type, settings);
    if (const Pin* reshaped = reshaped_ground_of(rules.node(name)); reshaped != nullptr && !grounds.empty()) {
      rules.rewire(ground, wire_from(name, reshaped->name));
    }
    build_output(rules, name);
    return name;
  }
  const std::string parts = rules.add(wanted + "_parts", offer.type, assets_to_start_with(rules.world(), *bare.type));
  settings.insert(settings.begin(), keyed("source", wire_from(parts)));
  std::string name = rules.add(wanted, "copy_points", settings);
  rules.add(name + "_spawn", "spawn", spawning_of(rules.world(), rules.node(parts), name));
  return name;
}

std::string add_use_along(RuleWriter& rules, const Offer& offer, const std::string& wanted, const Setting& curves) {
  const WrittenNode bare = bare_use(rules.world(), offer.type);
  if (rules.find_type("terrain") == nullptr ||
      std::ranges::any_of(bare.type->pins_in_role(Pin::Role::input), is_ground_input)) {
    return add_use(rules, offer, wanted, {keyed(offer.input, curves)});
  }
  const WireName ground = WireName::from(std::string_view(rules.ground().text).substr(1));
  const std::string height = fmt::format(kHeightOnGround, wire_text(ground.node, ground.member, true));
  const std::string laid =
      rules.add(wanted + "_laid", "set_along",
                {keyed("curves", curves), keyed("values", {.items = {keyed("z", Setting::of_text(height))}})});
  return add_use(rules, offer, wanted, {keyed(offer.input, wire_from(laid))});
}

}  // namespace croft::drawing
