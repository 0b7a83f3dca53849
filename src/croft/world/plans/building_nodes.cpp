#include "croft/world/plans/building_nodes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/node_edits.hpp"
#include "croft/world/plans/building_ground.hpp"
#include "croft/world/rules/rule_writer.hpp"

namespace croft::plans {
namespace {

bool reads_output(const WrittenNode& reader, const std::string& name, std::string_view output) {
  return std::ranges::any_of(reader.mentions, [&](const Mention& wire) {
    return wire.is_wire() && wire.name == name &&
           (wire.member == output || (wire.member.empty() && output == "meshes"));
  });
}

const WrittenNode* output_of(const WrittenWorld& world, const std::string& building) {
  const auto found = std::ranges::find_if(world.main().nodes, [&](const WrittenNode& node) {
    return node.text_of("type") == "output_mesh" && reads_output(node, building, "meshes");
  });
  return found != world.main().nodes.end() ? &*found : nullptr;
}

// One that gives buildings a collider, and that new ones can therefore share.
const WrittenNode* shared_output(const WrittenWorld& world) {
  for (const WrittenBuilding& building : buildings_in(world)) {
    const WrittenNode* output = output_of(world, building.node->id);
    if (output != nullptr && (output->text_of("collider") == "mesh" || output->text_of("collider") == "pieces")) {
      return output;
    }
  }
  return nullptr;
}

struct PlanReader {
  std::string name;
  std::filesystem::path folder;
};

PlanReader append_reader(Draft& draft, const WrittenWorld& world, const std::string& building) {
  const std::string path = "walls/" + free_name(simple_name(building), [&](const std::string& name) {
                             return !world.files().list(world.folder() / "walls" / utf8_path(name), ".toml").empty();
                           });
  const std::string name = free_node_name(world, building + "_plan");
  append_node(draft, world, {.key = name, .items = {text_setting("type", "curve_files"), text_setting("path", path)}});
  return {name, world.folder() / utf8_path(path)};
}

bool is_read_by_others(const WrittenWorld& world, const std::string& name, const WrittenNode& reader) {
  return std::ranges::any_of(world.main().nodes, [&](const WrittenNode& node) {
    return &node != &reader && std::ranges::count(node.mentions, name, &Mention::name) > 0;
  });
}

}  // namespace

void append_wires(Draft& draft, const WrittenNode& node, const std::string& key,
                  const std::vector<std::string>& wires) {
  Setting list{.kind = Setting::Kind::list};
  if (const Setting* held = node.body.find(key)) {
    list.items = held->is_text() ? std::vector{keyed("", *held)} : held->items;
  }
  std::ranges::transform(wires, std::back_inserter(list.items), Setting::of_text);
  node.set(draft, {key}, list);
}

NewBuilding add_building(const WrittenWorld& world, const BuildingStyle& style) {
  Draft draft(world.files());
  const std::string name = free_node_name(world, "house");
  const PlanReader reader = append_reader(draft, world, name);
  Setting body{.key = name,
               .items = {text_setting("type", "walls"), keyed("curves", wire_from(reader.name)),
                         keyed("thickness", Setting::of_number(style.thickness)),
                         keyed("height", Setting::of_number(style.height)), text_setting("top", "level"),
                         text_setting("color", "#dfcfae"), text_setting("floor_color", "#b08c60"),
                         text_setting("ceiling_color", "#a3654c")}};
  if (const Mention* ground = unlevelled_ground(world)) {
    body.items.push_back(keyed("surface", wire_from(*ground)));
  }
  append_node(draft, world, body);
  std::vector<std::string> wires{"@" + name, "@" + name + ".floors"};
  if (style.has_roof) {
    wires.push_back("@" + name + ".ceilings");
  }
  if (const WrittenNode* output = shared_output(world)) {
    append_wires(draft, *output, "meshes", wires);
  } else {
    append_node(draft, world,
                {.key = free_node_name(world, "buildings"),
                 .items = {text_setting("type", "output_mesh"), keyed("meshes", list_of_texts(wires)),
                           text_setting("collider", "mesh")}});
  }
  return {with_ground_for({world.file(), draft.finished()}, name), name, reader.folder};
}

NewBuilding add_folder_to(const WrittenWorld& world, const WrittenBuilding& building) {
  Draft draft(world.files());
  const PlanReader reader = append_reader(draft, world, building.node->id);
  append_wires(draft, *building.node, "curves", {"@" + reader.name});
  return {draft.finished(), building.node->id, reader.folder};
}

FileView delete_building(const WrittenWorld& world, const WrittenBuilding& building) {
  const WrittenNode& node = *building.node;
  std::vector<std::string> gone{node.id};
  FileView files = world.files();
  const auto is_own = [&](const std::string& name) { return !is_read_by_others(world, name, node); };
  const bool owns_files = std::ranges::all_of(building.readers, is_own);
  if (owns_files) {
    gone.insert(gone.end(), building.readers.begin(), building.readers.end());
  }
  for (const WrittenChain& chain : building.chains) {
    if (chain.node != nullptr && is_own(chain.node->id)) {
      gone.push_back(chain.node->id);
    } else if (chain.node == nullptr && owns_files) {
      files = files.with(chain.file, std::nullopt);
    }
  }
  const WrittenNode* output = output_of(world, node.id);
  if (output != nullptr &&
      std::ranges::count(output->mentions, node.id, &Mention::name) == std::ssize(output->mentions)) {
    gone.push_back(output->id);
  }
  const WrittenWorld bare(world.file(), without_ground_for({world.file(), files}, node.id));
  return delete_nodes(bare, bare.main(), gone, {});
}

bool has_roof(const WrittenWorld& world, const WrittenBuilding& building) {
  return std::ranges::any_of(
      world.main().nodes, [&](const WrittenNode& node) { return reads_output(node, building.node->id, "ceilings"); });
}

FileView set_roof(const WrittenWorld& world, const WrittenBuilding& building, bool on) {
  const std::string& name = building.node->id;
  const WrittenNode* output = output_of(world, name);
  if (on == has_roof(world, building)) {
    return world.files();
  }
  if (output == nullptr || (!on && !reads_output(*output, name, "ceilings"))) {
    throw Error(building.node->body.where,
                fmt::format("{} is built by way of other nodes; wire its `ceilings` in the graph", in_quotes(name)));
  }
  Draft draft(world.files());
  if (on) {
    append_wires(draft, *output, "meshes", {wire_text(name, "ceilings", false)});
  } else {
    remove_mentions(draft, *output,
                    [&](const Mention& wire) { return wire.name == name && wire.member == "ceilings"; });
  }
  return draft.finished();
}

}  // namespace croft::plans
