#include "croft/world/plans/building_ground.hpp"

#include <algorithm>

#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/node_edits.hpp"
#include "croft/world/plans/building_nodes.hpp"
#include "croft/world/rules/planting.hpp"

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

const WrittenNode* reader_of_floors(const WrittenWorld& world, std::string_view type, const std::string& key) {
  const WrittenNode* floors = ground_floors_in(world);
  return first_of_type(
      world, type, [&](const WrittenNode& node) { return floors != nullptr && source_at(world, node, key) == floors; });
}

const WrittenNode* pads_in(const WrittenWorld& world) { return reader_of_floors(world, "flatten", "under"); }

const Mention* heights_in(const WrittenWorld& world) {
  const WrittenNode* terrain = find_type(world, "terrain");
  return terrain != nullptr ? wire_at(*terrain, "height") : nullptr;
}

void add_pads(RuleWriter& rules, const std::string& floors) {
  if (heights_in(rules.world()) == nullptr || pads_in(rules.world()) != nullptr) {
    return;
  }
  const Setting ground = wire_from(*heights_in(rules.world()));
  const std::string pads =
      rules.add("pads", "flatten",
                {keyed("terrain", ground), keyed("under", wire_from(floors)), keyed("offset", Setting::of_number(-0.1)),
                 keyed("margin", Setting::of_number(1.5)), keyed("falloff", Setting::of_integer(6))});
  rules.rewire(ground, wire_from(pads));
}

// The margin is about the radius of a tree's crown.
void clear_plants(RuleWriter& rules, const std::string& floors) {
  const std::string open = add_open_ground(rules);
  if (rules.node(open).body.find("taken") == nullptr && rules.node(open).type->find_setting("taken") != nullptr) {
    const std::string covered = rules.add("built_on", "footprint",
                                          {keyed("of", wire_from(floors)), keyed("margin", Setting::of_integer(3)),
                                           keyed("falloff", Setting::of_integer(3))});
    rules.set(open, "taken", wire_from(covered));
  }
}

}  // namespace

const Mention* unlevelled_ground(const WrittenWorld& world) {
  const WrittenNode* pads = pads_in(world);
  return pads != nullptr ? wire_at(*pads, "terrain") : heights_in(world);
}

FileView with_ground_for(const WrittenWorld& world, const std::string& building) {
  RuleWriter rules(world);
  const std::string rooms = wire_text(building, "rooms", false);
  if (const WrittenNode* floors = ground_floors_in(world)) {
    Draft draft(world.files());
    append_wires(draft, *floors, "points", {rooms});
    rules.take(draft.finished());
    add_pads(rules, floors->id);
    return rules.files();
  }
  const std::string floors =
      rules.add("ground_floors", "filter",
                {keyed("points", list_of_texts({rooms})), text_setting("where", std::string(kGroundFloorTest))});
  add_pads(rules, floors);
  clear_plants(rules, floors);
  return rules.files();
}

FileView without_ground_for(const WrittenWorld& world, const std::string& building) {
  const WrittenNode* floors = ground_floors_in(world);
  if (floors == nullptr ||
      std::ranges::count(floors->mentions, building, &Mention::name) != std::ssize(floors->mentions)) {
    return world.files();
  }
  RuleWriter rules(world);
  std::vector<std::string> gone{floors->id};
  if (const WrittenNode* pads = pads_in(world); pads != nullptr && wire_at(*pads, "terrain") != nullptr) {
    rules.rewire(wire_from(pads->id), wire_from(*wire_at(*pads, "terrain")));
    gone.push_back(pads->id);
  }
  if (const WrittenNode* covered = reader_of_floors(world, "footprint", "of")) {
    gone.push_back(covered->id);
  }
  return delete_nodes(rules.world(), rules.world().main(), gone, {});
}

}  // namespace croft::plans
