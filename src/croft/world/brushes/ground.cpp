#include "croft/world/brushes/ground.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/rules/rule_writer.hpp"

namespace croft {
namespace {

bool is_terrain(const WrittenNode& node) { return node.text_of("type") == "terrain" && node.inside.empty(); }

bool holds_terrain(const WrittenWorld& world, const WrittenNode& node, std::set<const WrittenGraph*>& seen) {
  const WrittenGraph* inner = world.inside(node);
  return inner != nullptr && seen.insert(inner).second &&
         std::ranges::any_of(
             inner->nodes, [&](const WrittenNode& one) { return is_terrain(one) || holds_terrain(world, one, seen); });
}

// Tiles that were left behind under a name would change the ground at once.
std::string free_sculpt_name(const WrittenWorld& world, std::string_view wanted) {
  const std::set<std::string> taken = names_in_use(world, world.main());
  return free_name(wanted, [&](const std::string& name) {
    return taken.contains(name) || !world.files().list(world.folder() / "sculpt" / utf8_path(name), ".exr").empty();
  });
}

Made level_ground(const WrittenWorld& world, const WrittenNode* terrain) {
  const std::string name = free_sculpt_name(world, "ground");
  const std::string wire = wire_text(name, "", false);
  Draft draft(world.files());
  append_node(draft, world, {.key = name, .items = {text_setting("type", "sculpt")}});
  if (terrain != nullptr) {
    terrain->set(draft, {"height"}, Setting::of_text(wire));
  } else {
    append_node(draft, world,
                {.key = free_node_name(world, "land"),
                 .items = {text_setting("type", "terrain"), text_setting("height", wire)}});
  }
  for (const WrittenNode& node : world.main().nodes) {
    const char* key = node.text_of("type") == "scatter" ? "surface" : "ground";
    const Pin* pin = node.type != nullptr ? node.type->find_setting(key) : nullptr;
    if (pin != nullptr && pin->role == Pin::Role::input && pin->carries(DataKind::raster) &&
        node.body.find(key) == nullptr) {
      node.set(draft, {key}, Setting::of_text(wire));
    }
  }
  return {draft.finished(), {name}};
}

// Null unless the setting is one wire and no more.
const Mention* lone_wire(const WrittenNode& node, const std::string& key) {
  if (const Setting* setting = node.body.find(key); setting->items.size() > 1) {
    throw Error(setting->where,
                fmt::format("{} has several wires here; give each a sculpt node, and choose which to brush",
                            in_quotes(node.id)));
  }
  const auto found = std::ranges::find_if(
      node.mentions, [&](const Mention& wire) { return wire.key[0] == key && wire.is_wire() && wire.is_alone; });
  return found != node.mentions.end() ? &*found : nullptr;
}

// The input of a node that lays roads or pads into the ground. Sculpting goes before those, so that they stay level.
std::string ground_under(const WrittenNode& node, const Mention& wire) {
  const std::string type = node.text_of("type");
  const Pin* output = node.output_for(wire.member);
  const bool reshapes = node.inside.empty() ? (type == "carve" || type == "flatten") && output == node.output_for("")
                                            : output != nullptr && output->name == "height";
  for (const char* key : {"terrain", "ground"}) {
    if (reshapes && node.body.find(key) != nullptr) {
      return key;
    }
  }
  return "";
}

Made sculpt_after(const WrittenWorld& world, const Mention& ground) {
  RuleWriter rules(world);
  const std::string name = rules.add(free_sculpt_name(world, "sculpted"), "sculpt", {keyed("base", wire_from(ground))});
  rules.rewire(wire_from(ground), wire_from(name));
  return {rules.files(), {name}};
}

// For a ground that is a number or an expression, which each reader writes out for itself.
Made sculpt_over(const WrittenWorld& world, const Setting& ground) {
  const std::string name = free_sculpt_name(world, "sculpted");
  Draft draft(world.files());
  for (const WrittenNode& reader : world.main().nodes) {
    for (const char* key : {is_terrain(reader) ? "height" : "terrain", "ground", "surface"}) {
      if (const Setting* given = reader.body.find(key); given != nullptr && same_value(*given, ground)) {
        reader.set(draft, {key}, Setting::of_text(wire_text(name, "", false)));
      }
    }
  }
  append_node(draft, world, {.key = name, .items = {text_setting("type", "sculpt"), keyed("base", ground)}});
  return {draft.finished(), {name}};
}

}  // namespace

const WrittenNode* find_terrain(const WrittenWorld& world, const std::string& name) {
  const std::vector<WrittenNode>& nodes = world.main().nodes;
  const auto found = std::ranges::find_if(
      nodes, [&](const WrittenNode& node) { return is_terrain(node) && (name.empty() || node.id == name); });
  if (found != nodes.end()) {
    return &*found;
  }
  std::set<const WrittenGraph*> seen;
  for (const WrittenNode& node : nodes) {
    if (holds_terrain(world, node, seen)) {
      throw Error(node.body.where,
                  fmt::format("the terrain is made inside {}, where nothing can be wired to it for you; "
                              "move the terrain node to the world's own graph",
                              in_quotes(node.id)));
    }
  }
  return name.empty() ? nullptr : throw Error(fmt::format("there is no terrain {}; name another", in_quotes(name)));
}

Made sculpt_terrain(const WrittenWorld& world, const std::string& terrain_name) {
  const WrittenNode* reader = find_terrain(world, terrain_name);
  if (reader == nullptr || reader->body.find("height") == nullptr) {
    return level_ground(world, reader);
  }
  std::string key = "height";
  for (std::set<const WrittenNode*> seen; seen.insert(reader).second;) {
    const Mention* wire = lone_wire(*reader, key);
    if (wire == nullptr) {
      return sculpt_over(world, *reader->body.find(key));
    }
    const WrittenNode& source = world.main().node(wire->name);
    if (source.text_of("type") == "sculpt") {
      return {world.files(), {source.id}};
    }
    key = ground_under(source, *wire);
    if (key.empty()) {
      return sculpt_after(world, *wire);
    }
    reader = &source;
  }
  throw Error(reader->body.where, fmt::format("{} reads itself; take a wire away first", in_quotes(reader->id)));
}

}  // namespace croft
