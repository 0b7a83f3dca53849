#include "croft/world/drawing/rule_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/graph/references.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/setting_edits.hpp"

namespace croft::drawing {
namespace {

bool builds_within(const WrittenWorld& world, const WrittenNode& node, std::set<const WrittenGraph*>& seen) {
  const WrittenGraph* inner = world.inside(node);
  if (inner == nullptr) {
    return node.type != nullptr && node.type->product != Product::nothing;
  }
  return seen.insert(inner).second &&
         std::ranges::any_of(inner->nodes, [&](const WrittenNode& one) { return builds_within(world, one, seen); });
}

}  // namespace

const Mention* wire_at(const WrittenNode& node, const std::string& key) {
  const auto found = std::ranges::find_if(node.mentions, [&](const Mention& mention) {
    return mention.kind == Mention::Kind::node && mention.is_alone && mention.key == TomlPath{key};
  });
  return found != node.mentions.end() ? &*found : nullptr;
}

const WrittenNode* source_at(const WrittenWorld& world, const WrittenNode& node, const std::string& key) {
  const Mention* wire = wire_at(node, key);
  return wire != nullptr ? world.main().find(wire->name) : nullptr;
}

bool has_type(const WrittenNode* node, std::string_view type) {
  return node != nullptr && node->role == WrittenNode::Role::node && node->text_of("type") == type;
}

std::vector<const WrittenNode*> readers_of(const WrittenWorld& world, const std::string& name) {
  std::vector<const WrittenNode*> readers;
  for (const WrittenNode& node : world.main().nodes) {
    if (std::ranges::any_of(node.mentions, [&](const Mention& one) { return one.is_wire() && one.name == name; })) {
      readers.push_back(&node);
    }
  }
  return readers;
}

bool builds_things(const WrittenWorld& world, const WrittenNode& node) {
  std::set<const WrittenGraph*> seen;
  return builds_within(world, node, seen);
}

Setting wire_from(const std::string& node, std::string_view output) {
  return Setting::of_text(wire_text(node, output, false));
}

const WrittenNode* RuleWriter::find_type(std::string_view type) const {
  const std::vector<WrittenNode>& nodes = world_->main().nodes;
  const auto found = std::ranges::find_if(nodes, [&](const WrittenNode& one) { return has_type(&one, type); });
  return found != nodes.end() ? &*found : nullptr;
}

void RuleWriter::take(FileView files) { world_ = std::make_unique<const WrittenWorld>(file_, std::move(files)); }

std::string RuleWriter::free_node_name(const std::string& wanted) const {
  const std::set<std::string> taken = names_in_use(*world_, world_->main());
  return free_name(simple_name(wanted), [&](const std::string& name) { return taken.contains(name); });
}

std::string RuleWriter::add(const std::string& wanted, const std::string& type, std::vector<Setting> settings) {
  settings.insert(settings.begin(), keyed("type", Setting::of_text(type)));
  const WrittenNode made = world_->as_node(world_->main(), {.key = free_node_name(wanted), .items = settings});
  Draft draft(world_->files());
  TomlText& text = draft.text(file_);
  text.unfold("nodes");
  text.append(fmt::format("[{}]\n{}", toml_keys(made.path), toml_lines(made.body)));
  declare_library_assets(draft, *world_, made, {});
  take(draft.finished());
  return made.id;
}

std::string RuleWriter::add_curves(const std::string& wanted, const std::vector<std::string>& tags) {
  return add(wanted, "curve_files", {keyed("tags", list_of_texts(tags)), keyed("optional", truth(true))});
}

void RuleWriter::set(const std::string& name, const std::string& key, Setting value) {
  Draft draft(world_->files());
  node(name).set(draft, {key}, std::move(value));
  take(draft.finished());
}

void RuleWriter::rewire(const Setting& from, const Setting& to, const std::set<std::string>& spared) {
  const WireName before = WireName::from(std::string_view(from.text).substr(1));
  const WireName after = WireName::from(std::string_view(to.text).substr(1));
  const WrittenNode& source = node(before.node);
  Draft draft(world_->files());
  for (const WrittenNode* reader : readers_of(*world_, before.node)) {
    reword(draft, *reader, [&](const Mention& wire) {
      const bool is_it = wire.kind == Mention::Kind::node && wire.name == before.node && !spared.contains(reader->id) &&
                         source.output_for(wire.member) == source.output_for(before.member);
      return is_it ? std::optional(wire_text(after.node, after.member, wire.in_expression)) : std::nullopt;
    });
  }
  take(draft.finished());
}

Setting RuleWriter::ground() {
  if (find_type("terrain") == nullptr) {
    add("land", "terrain", {});
  }
  const WrittenNode& land = *find_type("terrain");
  if (const Mention* wire = wire_at(land, "height")) {
    return wire_from(wire->name, wire->member);
  }
  const std::string terrain = land.id;
  const Setting* height = land.body.find("height");
  const Setting value = height != nullptr ? *height : Setting::of_integer(0);
  Setting wire = wire_from(add("ground", "formula", {keyed("value", value)}));
  set(terrain, "height", wire);
  return wire;
}

}  // namespace croft::drawing
