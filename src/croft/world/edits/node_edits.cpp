#include "croft/world/edits/node_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/core/spelling.hpp"
#include "croft/world/edits/canvas.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/names.hpp"
#include "croft/world/edits/output_kinds.hpp"
#include "croft/world/edits/setting_edits.hpp"
#include "croft/world/edits/starting_settings.hpp"

namespace croft {
namespace {

bool uses_graph(const WrittenWorld& world, const WrittenNode& node, const WrittenGraph& graph,
                std::set<const WrittenGraph*>& seen) {
  const WrittenGraph* inner = world.inside(node);
  return inner == &graph || (inner != nullptr && seen.insert(inner).second &&
                             std::ranges::any_of(inner->nodes, [&](const WrittenNode& one) {
                               return uses_graph(world, one, graph, seen);
                             }));
}

WrittenNode new_node(const WrittenWorld& world, const WrittenGraph& graph, const NewNode& wanted) {
  const std::set<std::string> taken = names_in_use(world, graph);
  const auto is_taken = [&](const std::string& name) { return taken.contains(name); };
  if (!wanted.name.empty()) {
    check_free_name(graph, wanted.name);
  }
  const std::string name = wanted.name.empty() ? free_name(simple_name(wanted.type), is_taken) : wanted.name;
  WrittenNode node = world.as_node(graph, {.key = name, .items = {keyed("type", Setting::of_text(wanted.type))}});
  if (node.type == nullptr) {
    // A broken script throws its own error.
    const std::vector<CustomType>& custom = world.tables().custom_types;
    if (const auto script = std::ranges::find(custom, wanted.type, &CustomType::name); script != custom.end()) {
      script->declare();
    }
    const WrittenGraph* broken = world.inside(node);
    throw broken != nullptr && broken->fault ? *broken->fault
                                             : Error(fmt::format("there is no node type {}; {}", in_quotes(wanted.type),
                                                                 suggest(wanted.type, world.type_names())));
  }
  if (std::set<const WrittenGraph*> seen; uses_graph(world, node, graph, seen)) {
    throw Error(fmt::format("{} would come to use itself; choose another type", in_quotes(graph.name)));
  }
  node.body = starting_settings(world, graph, node);
  if (salts_in(world, graph).contains(name)) {
    node.body.items.push_back(keyed("seed", Setting::of_text(free_name(name, is_taken))));
  }
  return node;
}

// Inputs come before expressions, and those before other parameters.
const Pin& first_pin_taking(const WrittenNode& node, unsigned kinds) {
  std::vector<const Pin*> pins = node.type->pins_in_role(Pin::Role::input);
  std::ranges::copy_if(node.type->pins_in_role(Pin::Role::parameter), std::back_inserter(pins),
                       [](const Pin* pin) { return kinds_taken_by(*pin) != kKindBits<Table>; });
  std::ranges::copy_if(node.type->pins_in_role(Pin::Role::parameter), std::back_inserter(pins),
                       [](const Pin* pin) { return pin->param_kind == ParamKind::number; });
  const auto found = std::ranges::find_if(pins, [&](const Pin* pin) { return (kinds_taken_by(*pin) & kinds) != 0; });
  if (found == pins.end()) {
    throw Error(fmt::format("a {} takes no {}; choose another type", node.type->name, kinds_in_words(kinds)));
  }
  return **found;
}

FileView wired_from(const WrittenWorld& world, const WrittenGraph& graph, const WrittenNode& node,
                    const WireStart& from) {
  const WrittenNode& source = graph.node(from.node);
  const Pin* output = source.output_for(from.output);
  const unsigned kinds = output != nullptr ? OutputKinds(world).of(graph, source, *output) : kAnyKind;
  return connect(world, graph, {from, {node.id, std::string(first_pin_taking(node, kinds).name)}}, false);
}

FileView wired_to(const WrittenWorld& world, const WrittenGraph& graph, const WrittenNode& node, const WireEnd& to) {
  const unsigned takes = kinds_taken_at(graph, to);
  const std::vector<const Pin*> outputs = node.outputs();
  const auto fit = std::ranges::find_if(
      outputs, [&](const Pin* pin) { return (OutputKinds(world).of(graph, node, *pin) & takes) != 0; });
  return connect(world, graph, {{node.id, fit != outputs.end() ? std::string((*fit)->name) : ""}, to}, false);
}

// What its uses have to do with an input or an output goes with it.
void release_uses(Draft& draft, const WrittenWorld& world, const WrittenGraph& graph,
                  const std::set<std::string>& ids) {
  for_each_use(world, graph, [&](const WrittenNode& use, const TomlPath& settings) {
    for (const std::string& id : ids) {
      if (graph.node(id).role == WrittenNode::Role::input) {
        use.set(draft, joined(settings, {id}), std::nullopt);
      }
    }
  });
  for (const WrittenGraph& user : world.graphs()) {
    for (const WrittenNode& node : &user != &graph ? std::span(user.nodes) : std::span<const WrittenNode>()) {
      remove_mentions(draft, node, [&](const Mention& wire) {
        const WrittenNode* use = wire.is_wire() && !wire.in_expression ? user.find(wire.name) : nullptr;
        const Pin* output = use != nullptr && world.inside(*use) == &graph ? use->output_for(wire.member) : nullptr;
        return output != nullptr && ids.contains("." + std::string(output->name));
      });
    }
  }
}

}  // namespace

void for_each_use(const WrittenWorld& world, const WrittenGraph& subgraph,
                  const std::function<void(const WrittenNode&, const TomlPath&)>& see) {
  for (const WrittenGraph& user : world.graphs()) {
    for (const WrittenNode& node : user.nodes) {
      if (world.inside(node.network.empty() ? node : user.node(node.network)) == &subgraph) {
        see(node, node.network.empty() ? TomlPath() : TomlPath{"settings"});
      }
    }
  }
}

Made add_node(const WrittenWorld& world, const WrittenGraph& graph, const NewNode& node) {
  const WrittenNode made = new_node(world, graph, node);
  Draft draft(world.files());
  TomlText& text = draft.text(graph.file);
  text.unfold("nodes");
  text.append(fmt::format("[{}]\n{}", toml_keys(made.path), toml_lines(made.body)));
  declare_library_assets(draft, world, made, {});
  if (const Canvas canvas(world.file(), world.files()); node.at) {
    canvas.place(draft, graph.name, {{made.id, *node.at}});
  }
  FileView files = draft.finished();
  if (node.from) {
    const WrittenWorld now(world.file(), files);
    files = wired_from(now, now.graph(graph.name), now.graph(graph.name).node(made.id), *node.from);
  }
  if (node.to) {
    const WrittenWorld now(world.file(), files);
    files = wired_to(now, now.graph(graph.name), now.graph(graph.name).node(made.id), *node.to);
  }
  return {files, {made.id}};
}

FileView delete_nodes(const WrittenWorld& world, const WrittenGraph& graph, const std::vector<std::string>& ids,
                      const std::vector<std::string>& comments) {
  const std::set<std::string> gone(ids.begin(), ids.end());
  std::ranges::for_each(gone, [&](const std::string& id) { graph.node(id); });
  Draft draft(world.files());
  for (const WrittenNode& node : graph.nodes) {
    remove_mentions(draft, node, [&](const Mention& wire) {
      return wire.is_wire() && !wire.in_expression && gone.contains(wire.name) && !gone.contains(node.id);
    });
  }
  release_uses(draft, world, graph, gone);
  // From the back, and layers one at a time, since those go by their places in a list.
  for (std::size_t index = graph.nodes.size(); index-- > 0;) {
    if (const WrittenNode& node = graph.nodes[index]; gone.contains(node.id)) {
      const TomlChange removal{.path = node.path, .takes_comments = true};
      node.role == WrittenNode::Role::layer ? draft.text(node.file()).change({removal})
                                            : draft.change(node.file(), removal);
    }
  }
  const Canvas canvas(world.file(), world.files());
  canvas.forget(draft, graph.name, {gone.begin(), gone.end()});
  std::ranges::for_each(comments, [&](const std::string& id) { canvas.delete_comment(draft, graph.name, id); });
  return draft.finished();
}

}  // namespace croft
