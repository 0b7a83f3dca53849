#include "croft/world/rules/planting.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/output_kinds.hpp"

namespace croft {
namespace {

std::string product_of(const WrittenNode& node, const std::string& key, const std::string& factor) {
  const Setting* mask = node.body.find(key);
  if (mask == nullptr) {
    return factor;
  }
  const Mention* wire = wire_at(node, key);
  const std::string term = wire != nullptr   ? wire_text(wire->name, wire->member, true)
                           : mask->is_text() ? "(" + mask->text + ")"
                                             : mask->written();
  return fmt::format("{} * {}", term, factor);
}

}  // namespace

// What lines a curve belongs beside it.
std::string planting_mask_of(const WrittenWorld& world, const WrittenNode& node) {
  if (node.role != WrittenNode::Role::node || node.type == nullptr || node.body.find("loop") != nullptr) {
    return "";
  }
  const std::string key = node.body.find("layers") != nullptr ? node.text_of("layers") : "mask";
  const std::vector<const Pin*> inputs = node.type->pins_in_role(Pin::Role::input);
  const auto is_mask = [&](const Pin* pin) { return pin->name == key && pin->kinds == kKindBits<Raster>; };
  const auto is_line = [](const Pin* pin) { return pin->is_required() && pin->carries(DataKind::curves); };
  const auto is_points = [&](const Pin* pin) {
    return OutputKinds(world).of(world.main(), node, *pin) == kKindBits<Points>;
  };
  const bool plants = node.subgraph == nullptr
                          ? has_type(&node, "scatter")
                          : builds_things(world, node) || std::ranges::any_of(node.outputs(), is_points);
  return plants && std::ranges::any_of(inputs, is_mask) && std::ranges::none_of(inputs, is_line) ? key : "";
}

void mask_plants(RuleWriter& rules, const std::string& source, const std::string& factor,
                 const std::function<bool(const WrittenWorld&, const WrittenNode&)>& is_chosen) {
  const WrittenWorld& world = rules.world();
  FileView files = world.files();
  for (const WrittenNode& node : world.main().nodes) {
    const std::string key = planting_mask_of(world, node);
    const Setting* mask = node.body.find(key);
    if (key.empty() || (mask != nullptr && !mask->items.empty()) || !is_chosen(world, node)) {
      continue;
    }
    Draft draft(files);
    node.set(draft, {key}, Setting::of_text(product_of(node, key, factor)));
    const WrittenWorld tried(world.file(), draft.finished());
    files = tried.cycle_through(tried.main(), source).empty() ? tried.files() : files;
  }
  rules.take(files);
}

void unmask_plants(Draft& draft, const WrittenWorld& world, const std::string& factor) {
  for (const WrittenNode& node : world.main().nodes) {
    const std::string key = planting_mask_of(world, node);
    std::string mask = key.empty() ? "" : node.text_of(key);
    if (const std::size_t at = mask.find(" * " + factor); at != std::string::npos) {
      node.set(draft, {key}, Setting::of_text(mask.erase(at, factor.size() + 3)));
    } else if (mask == factor) {
      node.set(draft, {key}, std::nullopt);
    }
  }
}

std::string add_open_ground(RuleWriter& rules) {
  if (const WrittenNode* found = rules.find_type(kOpenGround)) {
    return found->id;
  }
  const Setting clearings = keyed("clearings", wire_from(rules.add_curves("clearing_curves", {"clearing"})));
  const Setting ways = keyed("ways", wire_from(rules.add_curves("way_curves", {})));
  std::string open = rules.add(kOpenGround, kOpenGround, {clearings, ways});
  mask_plants(rules, open, wire_text(open, "", true), [](const WrittenWorld&, const WrittenNode&) { return true; });
  return open;
}

void clear_ways(RuleWriter& rules, const std::string& tag) {
  const std::string open = add_open_ground(rules);
  const WrittenNode* ways = source_at(rules.world(), rules.node(open), "ways");
  if (!has_type(ways, "curve_files")) {
    return;
  }
  if (Texts tags = texts_of(ways->body.find("tags")); std::ranges::count(tags, tag) == 0) {
    tags.push_back(tag);
    rules.set(std::string(ways->id), "tags", list_of_texts(tags));
  }
}

const WrittenNode* find_network(const WrittenWorld& world, std::string_view type, std::string_view input) {
  const auto found = std::ranges::find_if(world.main().nodes, [&](const WrittenNode& node) {
    return has_type(&node, type) && node.text_of("layers") == input && node.body.find("bypass") == nullptr;
  });
  return found != world.main().nodes.end() ? &*found : nullptr;
}

std::vector<Setting> prepare_network(RuleWriter& rules, const std::string& input) {
  // Layers may leave out the name of the only network, which it is about to cease to be.
  Draft draft(rules.files());
  for (const WrittenNode& layer : rules.world().layers()) {
    if (!layer.network.empty() && layer.body.find("network") == nullptr) {
      layer.set(draft, {"network"}, Setting::of_text(layer.network));
    }
  }
  rules.take(draft.finished());
  std::vector<Setting> settings{text_setting("layers", input)};
  if (const WrittenNode* open = rules.find_type(kOpenGround)) {
    settings.push_back(keyed(input, wire_from(open->id)));
  }
  return settings;
}

}  // namespace croft
