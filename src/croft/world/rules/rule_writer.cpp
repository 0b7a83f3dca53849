#include "croft/world/rules/rule_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/graph/references.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/setting_edits.hpp"

namespace croft {
namespace {

// With itself.
std::set<std::string> upstream_of(const WrittenWorld& world, const std::string& name) {
  std::set<std::string> found;
  for (std::vector<std::string> open{name}; !open.empty();) {
    const WrittenNode* node = world.main().find(open.back());
    open.pop_back();
    if (node != nullptr && found.insert(node->id).second) {
      for (const Mention& mention : node->mentions) {
        open.insert(open.end(), mention.is_wire() ? 1 : 0, mention.name);
      }
    }
  }
  return found;
}

}  // namespace

std::string free_node_name(const WrittenWorld& world, std::string_view wanted) {
  const std::set<std::string> taken = names_in_use(world, world.main());
  return free_name(simple_name(wanted), [&](const std::string& name) { return taken.contains(name); });
}

void append_node(Draft& draft, const WrittenWorld& world, const Setting& body) {
  TomlText& text = draft.text(world.file());
  text.unfold("nodes");
  text.append(fmt::format("[{}]\n{}", toml_keys({"nodes", body.key}), toml_lines(body)));
}

void RuleWriter::take(FileView files) { world_ = std::make_unique<const WrittenWorld>(file_, std::move(files)); }

std::string RuleWriter::add(const std::string& wanted, const std::string& type, std::vector<Setting> settings) {
  settings.insert(settings.begin(), text_setting("type", type));
  const WrittenNode made = world_->as_node(world_->main(), {.key = free_node_name(*world_, wanted), .items = settings});
  Draft draft(files());
  append_node(draft, *world_, made.body);
  declare_library_assets(draft, *world_, made, {});
  take(draft.finished());
  return made.id;
}

std::string RuleWriter::add_curves(const std::string& wanted, const std::vector<std::string>& tags) {
  return add(wanted, "curve_files", {keyed("tags", list_of_texts(tags)), keyed("optional", truth(true))});
}

void RuleWriter::set(const std::string& name, const std::string& key, std::optional<Setting> value) {
  Draft draft(files());
  node(name).set(draft, {key}, std::move(value));
  take(draft.finished());
}

void RuleWriter::rewire(const Setting& from, const Setting& to) {
  const WireName before = WireName::from(std::string_view(from.text).substr(1));
  const WireName after = WireName::from(std::string_view(to.text).substr(1));
  const WrittenNode& source = node(before.node);
  const std::set<std::string> spared = upstream_of(*world_, after.node);
  Draft draft(files());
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
    return wire_from(*wire);
  }
  const std::string terrain = land.id;
  const Setting* height = land.body.find("height");
  const Setting value = height != nullptr ? *height : Setting::of_integer(0);
  Setting wire = wire_from(add("ground", "formula", {keyed("value", value)}));
  set(terrain, "height", wire);
  return wire;
}

}  // namespace croft
