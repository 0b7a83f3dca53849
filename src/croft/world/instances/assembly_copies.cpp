#include "croft/world/instances/assembly_copies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "croft/core/maths.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/instances/part_text.hpp"
#include "croft/world/rules/wires.hpp"

namespace croft {
namespace {

// The node of that type that is wired to the key, or null.
const WrittenNode* wired_node(const WrittenWorld& world, const WrittenNode& node, const std::string& key,
                              std::string_view type) {
  const WrittenNode* source = source_at(world, node, key);
  return has_type(source, type) ? source : nullptr;
}

// The node that lists its copies, or null.
const WrittenNode* sites_of(const WrittenWorld& world, const std::string& assembly) {
  const std::filesystem::path file =
      (world.folder() / kAssemblyFolder / (utf8_path(assembly + ".toml"))).lexically_normal();
  for (const WrittenNode& node : world.main().nodes) {
    const WrittenNode* source = wired_node(world, node, "source", "assembly");
    const WrittenNode* sites = wired_node(world, node, "targets", "points");
    const Setting* places = sites != nullptr ? sites->body.find("at") : nullptr;
    if (source != nullptr && places != nullptr && places->kind == Setting::Kind::list &&
        (source->file().parent_path() / utf8_path(source->text_of("file"))).lexically_normal() == file) {
      return sites;
    }
  }
  return nullptr;
}

std::string name_of_site(const Setting& site) {
  const Setting* name = site.find(kCopyAttribute);
  return name != nullptr ? name->text : "";
}

void add_copy_nodes(Draft& draft, const WrittenWorld& world, const PartFile& file, const Setting& site) {
  std::set<std::string> taken = names_in_use(world, world.main());
  std::string lines;
  const auto add = [&](const std::string& ending, std::string_view type, const std::string& settings) {
    const auto is_taken = [&](const std::string& name) { return taken.contains(name); };
    const std::string& name = *taken.insert(free_name(simple_name(utf8(file.path.stem()) + ending), is_taken)).first;
    lines += fmt::format("{}[nodes.{}]\ntype = \"{}\"\n{}", lines.empty() ? "" : "\n", toml_key(name), type, settings);
    return toml_string(wire_text(name, "", false));
  };
  const WrittenNode* ground = find_type(world, "terrain");
  const bool has_ground = ground != nullptr;
  const std::string path = utf8(file.path.lexically_relative(world.folder()));
  const std::string source = add("", "assembly", fmt::format("file = {}\n", toml_string(path)));
  const std::string surface =
      has_ground ? fmt::format("surface = {}\n", toml_string(wire_text(ground->id, "", false))) : "";
  const std::string sites = add("_sites", "points", fmt::format("{}at = [\n  {},\n]\n", surface, toml_value(site)));
  std::string copies = add("_copies", "copy_points", fmt::format("source = {}\ntargets = {}\n", source, sites));
  if (file.follows_ground && has_ground) {
    const std::string height = fmt::format("{} + {}", wire_text(ground->id, "", true), kAboveGroundAttribute);
    copies = add("_grounded", "set", fmt::format("points = {}\nvalues = {{ z = {} }}\n", copies, toml_string(height)));
  }
  add("_parts", "spawn", fmt::format("points = {}\n", copies));
  TomlText& text = draft.text(world.file());
  text.unfold("nodes");
  text.append(lines);
}

double plain_number(const Setting* value, double otherwise) {
  if (value != nullptr && !value->is_number()) {
    throw Error(value->where, fmt::format("this copy has {} for a number; change it there", value->written()));
  }
  return value != nullptr ? value->number : otherwise;
}

void set_site_key(Setting& site, const std::string& key, Setting value) {
  const auto old = std::ranges::find(site.items, key, &Setting::key);
  (old != site.items.end() ? *old : site.items.emplace_back()) = keyed(key, std::move(value));
}

void change_site(Setting& site, const SharedChange& change) {
  const auto coordinate = [&](const char* index) { return plain_number(setting_at(site, {"at", index}), 0); };
  const Vec3 from{coordinate("0"), coordinate("1"), coordinate("2")};
  if (const Vec3 move = change.move_of(from.plan()); move != Vec3{}) {
    const Vec3 to = in_millionths(from + move);
    set_site_key(site, "at", list_of_numbers({to.x, to.y, to.z}));
  }
  if (const std::optional<Quat>& turn = change.each.turn) {
    const double yaw = plain_number(site.find("yaw"), 0) + 2 * maths::atan2(turn->z, turn->w) * kDegreesPerRadian;
    set_site_key(site, "yaw", Setting::of_number(in_millionths(std::fmod(yaw, 360))));
  }
  if (const std::optional<Vec3>& scale = change.each.scale) {
    set_site_key(site, "scale", Setting::of_number(in_millionths(plain_number(site.find("scale"), 1) * scale->x)));
  }
}

void check_change_of_copy(const InstanceChange& change) {
  const Quat turn = change.turn.value_or(Quat());
  const Vec3 scale = change.scale.value_or(Vec3{1, 1, 1});
  if (turn.x != 0 || turn.y != 0 || scale.x != scale.y || scale.y != scale.z || !change.asset.empty()) {
    throw Error("a whole copy can be moved, turned about the vertical and scaled evenly; for more, edit its parts");
  }
}

}  // namespace

std::vector<std::string> copies_of(const WrittenWorld& world, const std::string& assembly) {
  std::vector<std::string> names;
  if (const WrittenNode* sites = sites_of(world, assembly)) {
    std::ranges::transform(sites->body.find("at")->items, std::back_inserter(names), name_of_site);
  }
  return names;
}

Made place_copy(const WrittenWorld& world, const std::string& assembly, Vec3 at, double yaw) {
  const PartFile file = read_saved_assembly(world.file(), world.files(), assembly);
  const std::vector<std::string> others = copies_of(world, assembly);
  const std::string name =
      free_name(assembly + "_1", [&](const std::string& one) { return std::ranges::count(others, one) > 0; });
  Setting site{.items = {keyed("at", list_of_numbers({at.x, at.y, at.z})),
                         keyed(std::string(kCopyAttribute), Setting::of_text(name))}};
  if (yaw != 0) {
    set_site_key(site, "yaw", Setting::of_number(std::fmod(yaw, 360)));
  }
  Draft draft(world.files());
  if (const WrittenNode* sites = sites_of(world, assembly)) {
    sites->set(draft, {"at", std::to_string(others.size())}, site);
  } else {
    add_copy_nodes(draft, world, file, site);
  }
  return {draft.finished(), {name}};
}

FileView change_copies(const WrittenWorld& world, std::span<const FoundInstance> instances,
                       const SharedChange& change) {
  check_change_of_copy(change.each);
  std::set<std::pair<std::string, std::string>> chosen;
  for (const FoundInstance& found : instances) {
    chosen.emplace(text_attribute(found, kAssemblyAttribute), text_attribute(found, kCopyAttribute));
  }
  Draft draft(world.files());
  for (const auto& [assembly, copy] : chosen) {
    const std::vector<std::string> names = copies_of(world, assembly);
    const auto index = static_cast<std::size_t>(std::ranges::find(names, copy) - names.begin());
    if (copy.empty() || index == names.size()) {
      throw Error("not all of these are parts of a copy that was placed by hand; leave the others out");
    }
    const WrittenNode& sites = *sites_of(world, assembly);
    Setting site = sites.body.find("at")->items[index];
    if (!change.each.remove) {
      change_site(site, change);
    }
    sites.set(draft, {"at", std::to_string(index)}, change.each.remove ? std::nullopt : std::optional(site));
  }
  return draft.finished();
}

}  // namespace croft
