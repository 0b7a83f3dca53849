#include "croft/world/plans/building_ground.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/node_edits.hpp"
#include "croft/world/plans/building_nodes.hpp"

namespace croft::plans {
namespace {

constexpr std::string_view kGroundFloorTest = "storey == 0";

template <class Test>
const WrittenNode* first_of_type(const WrittenWorld& world, std::string_view type, const Test& test) {
  const auto found = std::ranges::find_if(
      world.main().nodes, [&](const WrittenNode& node) { return node.text_of("type") == type && test(node); });
  return found != world.main().nodes.end() ? &*found : nullptr;
}

// It goes by its name too, since a filter for furniture may well have the same test.
const WrittenNode* ground_floors_in(const WrittenWorld& world) {
  return first_of_type(world, "filter", [](const WrittenNode& node) {
    return node.id.starts_with("ground_floors") && node.text_of("where") == kGroundFloorTest;
  });
}

const WrittenNode* pads_in(const WrittenWorld& world) {
  const WrittenNode* floors = ground_floors_in(world);
  return first_of_type(world, "flatten", [&](const WrittenNode& node) {
    return floors != nullptr && node.text_of("under") == wire_text(floors->id, "", false);
  });
}

const Mention* only_wire(const WrittenNode* node, const std::string& key) {
  if (node == nullptr) {
    return nullptr;
  }
  const auto found = std::ranges::find_if(node->mentions, [&](const Mention& wire) {
    return wire.kind == Mention::Kind::node && wire.key == TomlPath{key} && wire.is_alone;
  });
  return found != node->mentions.end() ? &*found : nullptr;
}

const Mention* heights_in(const WrittenWorld& world) {
  return only_wire(first_of_type(world, "terrain", [](const WrittenNode&) { return true; }), "height");
}

// Every reader of one output reads another, but for those that `spared` leads to.
void redirect(Draft& draft, const WrittenWorld& world, const WireStart& from, const WireStart& to,
              const std::string& spared) {
  std::set<std::string> upstream;
  for (std::vector<std::string> open{spared}; !open.empty();) {
    const WrittenNode* node = world.main().find(open.back());
    open.pop_back();
    if (node != nullptr && upstream.insert(node->id).second) {
      std::ranges::transform(node->mentions, std::back_inserter(open), &Mention::name);
    }
  }
  const WrittenNode& source = world.main().node(from.node);
  for (const WrittenNode& node : world.main().nodes) {
    reword(draft, node, [&](const Mention& wire) {
      const bool moves = wire.kind == Mention::Kind::node && wire.name == from.node && !upstream.contains(node.id) &&
                         source.output_for(wire.member) == source.output_for(from.output);
      return moves ? std::optional(wire_text(to.node, to.output, wire.in_expression)) : std::nullopt;
    });
  }
}

FileView with_pads(const WrittenWorld& world) {
  const Mention* heights = heights_in(world);
  if (heights == nullptr || pads_in(world) != nullptr) {
    return world.files();
  }
  Draft draft(world.files());
  const std::string pads = free_node_name(world, "pads");
  const std::string& floors = ground_floors_in(world)->id;
  redirect(draft, world, {heights->name, heights->member}, {pads, ""}, floors);
  append_node(
      draft, world, pads,
      fmt::format("type = \"flatten\"\nterrain = {}\nunder = \"@{}\"\noffset = -0.1\nmargin = 1.5\nfalloff = 6\n",
                  toml_string(wire_text(heights->name, heights->member, false)), floors));
  return draft.finished();
}

}  // namespace

std::string unlevelled_ground(const WrittenWorld& world) {
  const WrittenNode* pads = pads_in(world);
  const Mention* wire = pads != nullptr ? only_wire(pads, "terrain") : heights_in(world);
  return wire != nullptr ? wire_text(wire->name, wire->member, false) : "";
}

FileView with_ground_for(const WrittenWorld& world, const std::string& building) {
  Draft draft(world.files());
  const std::string rooms = wire_text(building, "rooms", false);
  if (const WrittenNode* floors = ground_floors_in(world)) {
    append_wires(draft, *floors, "points", {rooms});
  } else {
    append_node(
        draft, world, free_node_name(world, "ground_floors"),
        fmt::format("type = \"filter\"\npoints = [{}]\nwhere = \"{}\"\n", toml_string(rooms), kGroundFloorTest));
  }
  return with_pads({world.file(), draft.finished()});
}

FileView without_ground_for(const WrittenWorld& world, const std::string& building) {
  const WrittenNode* floors = ground_floors_in(world);
  if (floors == nullptr ||
      std::ranges::count(floors->mentions, building, &Mention::name) != std::ssize(floors->mentions)) {
    return world.files();
  }
  Draft draft(world.files());
  std::vector<std::string> gone{floors->id};
  const WrittenNode* pads = pads_in(world);
  if (const Mention* ground = only_wire(pads, "terrain")) {
    redirect(draft, world, {pads->id, ""}, {ground->name, ground->member}, pads->id);
    gone.push_back(pads->id);
  }
  const WrittenWorld rewired(world.file(), draft.finished());
  return delete_nodes(rewired, rewired.main(), gone, {});
}

}  // namespace croft::plans
