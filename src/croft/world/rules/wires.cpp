#include "croft/world/rules/wires.hpp"

#include <algorithm>
#include <set>

#include "croft/world/edits/mentions.hpp"

namespace croft {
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

const WrittenNode* find_type(const WrittenWorld& world, std::string_view type) {
  const std::vector<WrittenNode>& nodes = world.main().nodes;
  const auto found = std::ranges::find_if(nodes, [&](const WrittenNode& one) { return has_type(&one, type); });
  return found != nodes.end() ? &*found : nullptr;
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

}  // namespace croft
