#include "croft/world/edits/clipboard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/world/edits/canvas.hpp"
#include "croft/world/edits/file_paths.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/setting_edits.hpp"

namespace croft {
namespace {

constexpr std::string_view kPastedFile = "the pasted text";
// For nodes that come with no position: so many in a row, so far apart.
constexpr std::size_t kPastedInARow = 5;
constexpr Vec2 kPastedSpacing{300, 240};

void rebase(std::vector<TomlChange>& changes, const WrittenWorld& world, const WrittenNode& node,
            const std::filesystem::path& from, const std::filesystem::path& to) {
  for (const auto& [key, path] : rebased_paths(world, node, from, to)) {
    changes.push_back({joined(node.path, {key}), Setting::of_text(path)});
  }
}

std::vector<WrittenNode> pasted_nodes(const WrittenWorld& world, const WrittenGraph& graph, const TomlText& text) {
  const Setting* table = text.find({"nodes"});
  const auto is_map = [](const Setting& one) { return one.kind == Setting::Kind::map; };
  if (table == nullptr || !is_map(*table) || table->items.empty() || !std::ranges::all_of(table->items, is_map)) {
    throw Error("there are no nodes to paste; copy some, or text that starts with [nodes]");
  }
  std::vector<WrittenNode> nodes;
  std::ranges::for_each(table->items, [&](const Setting& body) { nodes.push_back(world.as_node(graph, body)); });
  return nodes;
}

std::map<std::string, std::string> pasted_names(const WrittenWorld& world, const WrittenGraph& graph,
                                                const std::vector<WrittenNode>& nodes) {
  // A node that was cut may come back under its name, for the wires that still read it.
  const std::set<std::string> salts = salts_in(world, graph);
  std::set<std::string> taken = names_in_use(world, graph);
  for (const WrittenNode& node : nodes) {
    taken.insert({node.id, node.text_of("seed")});
    std::ranges::for_each(node.mentions, [&](const Mention& mention) { taken.insert(mention.name); });
  }
  std::map<std::string, std::string> names;
  for (const WrittenNode& node : nodes) {
    const bool is_sound = !node.id.empty() && node.id.find_first_of("./") == std::string::npos;
    const bool stays = is_sound && graph.find(node.id) == nullptr && !salts.contains(node.id);
    const auto is_taken = [&](const std::string& name) { return taken.contains(name); };
    taken.insert(names[node.id] = stays ? node.id : free_name(is_sound ? node.id : simple_name(node.id), is_taken));
  }
  return names;
}

Positions pasted_positions(const TomlText& text, const std::vector<WrittenNode>& nodes,
                           const std::map<std::string, std::string>& names, Vec2 at) {
  Positions stored, rows;
  Vec2 corner{kInfinity, kInfinity};
  for (const WrittenNode& node : nodes) {
    const Setting* pair = text.find({"positions", node.id});
    if (pair != nullptr && pair->items.size() == 2 && std::isfinite(pair->items[0].number + pair->items[1].number)) {
      const Vec2 place = stored[names.at(node.id)] = {pair->items[0].number, pair->items[1].number};
      corner = {std::min(corner.x, place.x), std::min(corner.y, place.y)};
    }
    const std::size_t row = rows.size() / kPastedInARow;
    const Vec2 step{static_cast<double>(rows.size() % kPastedInARow), static_cast<double>(row)};
    rows[names.at(node.id)] = at + Vec2{step.x * kPastedSpacing.x, step.y * kPastedSpacing.y};
  }
  std::ranges::for_each(stored, [&](auto& entry) { entry.second = entry.second - corner + at; });
  return stored.size() == nodes.size() ? stored : rows;
}

void declare_pasted_parameters(Draft& draft, const WrittenGraph& graph, const TomlText& text,
                               const std::vector<WrittenNode>& nodes) {
  std::set<std::string> declared;
  for (const WrittenNode& node : nodes) {
    for (const Mention& mention : node.mentions) {
      const Setting* parameter = mention.is_wire() ? nullptr : text.find({"params", mention.name});
      if (parameter != nullptr && graph.find_parameter(mention.name) == nullptr &&
          declared.insert(mention.name).second) {
        draft.text(graph.file).start_table("params", "nodes");
        draft.change(graph.file, {{"params", mention.name}, *parameter});
      }
    }
  }
}

}  // namespace

std::string copied_nodes(const WrittenWorld& world, const WrittenGraph& graph, const std::vector<std::string>& ids) {
  const std::set<std::string> chosen(ids.begin(), ids.end());
  std::ranges::for_each(chosen, [&](const std::string& id) { graph.node(id); });
  const Positions stored = Canvas(world.file(), world.files()).of(graph.name).nodes;
  std::map<std::filesystem::path, std::map<std::string, std::string>> tables;
  Setting parameters{.key = "params"}, positions{.key = "positions"};
  std::vector<TomlChange> changes;
  std::string lines;
  for (const WrittenNode& node : graph.nodes) {
    if (!chosen.contains(node.id) || node.role != WrittenNode::Role::node) {
      continue;
    }
    if (!tables.contains(node.file())) {
      tables[node.file()] = TomlText(world.text_of(node.file()), utf8(node.file())).tables_in("nodes");
    }
    lines += (lines.empty() ? "" : "\n") + tables[node.file()].at(node.id);
    rebase(changes, world, node, graph.is_preset ? world.folder() : node.file().parent_path(), world.folder());
    for (const Mention& mention : node.mentions) {
      const WrittenNode* parameter = mention.is_wire() ? nullptr : graph.find_parameter(mention.name);
      if (parameter != nullptr && parameters.find(mention.name) == nullptr) {
        parameters.items.push_back(parameter->body);
      }
    }
    if (const auto at = stored.find(node.id); at != stored.end()) {
      positions.items.push_back(keyed(node.id, list_of_numbers({at->second.x, at->second.y})));
    }
  }
  for (const Setting* table : {&parameters, &positions}) {
    lines += table->items.empty() ? "" : fmt::format("\n[{}]\n{}", table->key, toml_lines(*table));
  }
  TomlText text(lines, "");
  text.change(changes);
  return text.text();
}

Made paste_nodes(const WrittenWorld& world, const WrittenGraph& graph, const std::string& text, Vec2 at) {
  TomlText pasted(decode_text(text), std::string(kPastedFile));
  const std::vector<WrittenNode> nodes = pasted_nodes(world, graph, pasted);
  const std::map<std::string, std::string> names = pasted_names(world, graph, nodes);
  const std::set<std::string> salts = salts_in(world, graph);
  Draft draft(world.files());
  std::vector<TomlChange> changes;
  for (const WrittenNode& node : nodes) {
    const auto follow = [&](const Mention& wire) {
      const auto name = wire.is_wire() ? names.find(wire.name) : names.end();
      return name != names.end() && name->second != wire.name ? std::optional(with_name(node, wire, name->second))
                                                              : std::nullopt;
    };
    for (auto& [key, words] : reworded(node, follow)) {
      changes.push_back({joined(node.path, key), Setting::of_text(std::move(words))});
    }
    rebase(changes, world, node, world.folder(), graph.file.parent_path());
    // With the seed of its original, a copy would put the same things in the same places.
    if (std::ranges::any_of(salts_of(world, node), [&](const std::string& salt) { return salts.contains(salt); })) {
      changes.push_back({joined(node.path, {"seed"})});
    }
    declare_library_assets(draft, world, node, {});
  }
  pasted.change(changes);
  declare_pasted_parameters(draft, graph, pasted, nodes);
  const std::map<std::string, std::string> tables = pasted.tables_in("nodes");
  Made made;
  std::string lines;
  for (const WrittenNode& node : nodes) {
    TomlText table(tables.at(node.id), std::string(kPastedFile));
    table.rename(node.path, made.names.emplace_back(names.at(node.id)));
    lines += (lines.empty() ? "" : "\n") + table.text();
  }
  draft.text(graph.file).unfold("nodes");
  draft.text(graph.file).append(lines);
  Canvas(world.file(), world.files()).place(draft, graph.name, pasted_positions(pasted, nodes, names, at));
  made.files = draft.finished();
  return made;
}

}  // namespace croft
