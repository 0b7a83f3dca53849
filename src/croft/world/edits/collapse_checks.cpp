#include "croft/world/edits/collapse_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/layer_nodes.hpp"
#include "croft/world/edits/file_paths.hpp"
#include "croft/world/edits/item_names.hpp"
#include "croft/world/edits/mentions.hpp"
#include "croft/world/edits/names.hpp"

namespace croft {
namespace {

[[noreturn]] void refuse_to_collapse(const WrittenNode& node, std::string_view reason) {
  throw Error(fmt::format("{} {}", in_quotes(node.name()), reason));
}

bool may_build_something(const WrittenGraph& graph, const WrittenNode& node, std::set<const WrittenNode*>& seen) {
  const auto takes_one = [&](const Mention& wire) {
    const WrittenNode* source =
        wire.is_wire() && wire.pin != nullptr && wire.pin->options.lazy ? graph.find(wire.name) : nullptr;
    return source != nullptr && seen.size() < kLongestChain && seen.insert(source).second &&
           may_build_something(graph, *source, seen);
  };
  return (node.type != nullptr && node.type->product != Product::nothing) ||
         (node.subgraph != nullptr && std::ranges::any_of(node.subgraph->graph.nodes, &GraphNode::may_produce)) ||
         std::ranges::any_of(node.mentions, takes_one);
}

// A bypassed raster node with no input to hand on gives the first output of what it reads, whichever it names.
bool may_stand_aside_for_a_source(const WrittenNode& node) {
  const Setting* bypass = node.body.find(kBypass.name);
  const std::vector<const Pin*> outputs = node.outputs();
  if (bypass == nullptr || (!bypass->is_text() && bypass->number == 0) || outputs.empty() ||
      outputs[0]->kinds != kKindBits<Raster>) {
    return false;
  }
  return std::ranges::none_of(node.type->pins_in_role(Pin::Role::input), [&](const Pin* pin) {
    return pin->carries(DataKind::raster) && node.body.find(pin->name) != nullptr;
  });
}

void check_own_settings(const WrittenWorld& world, const WrittenGraph& graph, const WrittenNode& node,
                        const std::filesystem::path& folder_of_use) {
  if (node.role != WrittenNode::Role::node || is_network(node.body)) {
    refuse_to_collapse(node, "must stay where it is, as layers, networks, inputs and outputs do; leave it out");
  }
  if (node.text_of("type") == graph.name && !graph.name.empty()) {
    refuse_to_collapse(node, "is of the standard type that this graph hides; leave it out");
  }
  for (const Mention& mention : node.mentions) {
    const WrittenNode* parameter = mention.is_wire() ? nullptr : graph.find_parameter(mention.name);
    if (!mention.is_wire() && (parameter == nullptr || parameter->body.find("default") == nullptr)) {
      refuse_to_collapse(node, fmt::format("reads ${}, which is not declared; correct that first", mention.name));
    }
    if (parameter != nullptr && parameter->body.find("default")->is_text() &&
        parameter_text(mention.name, false) != "$" + mention.name) {
      refuse_to_collapse(node, fmt::format("reads ${}, whose name cannot be handed on; rename that", mention.name));
    }
    const bool stays_beside = parameter != nullptr && !mention.in_expression && graph.name.empty() &&
                              parameter->file().parent_path() == folder_of_use;
    if (!stays_beside && is_path_setting(world, node, mention.key)) {
      refuse_to_collapse(node, "is handed a path, which would lead elsewhere from the subgraph; leave it out");
    }
  }
}

void check_crossing(const WrittenGraph& graph, const std::set<std::string>& ids, const WrittenNode& reader,
                    const Mention& wire, const WrittenNode& source) {
  const bool leads_out = ids.contains(source.id);
  if (wire.pin != nullptr && wire.pin->options.lazy) {
    // A switch takes or leaves a subgraph whole, and cannot keep what stands outside from being built.
    const auto builds = [&](const std::string& id) {
      std::set<const WrittenNode*> seen;
      return may_build_something(graph, graph.node(id), seen);
    };
    if (leads_out ? std::ranges::any_of(ids, builds) : builds(source.id)) {
      refuse_to_collapse(reader, "decides what is built; select it together with its cases");
    }
  }
  if (may_stand_aside_for_a_source(reader) && (leads_out || source.output_for(wire.member) != source.output_for(""))) {
    refuse_to_collapse(reader, "is bypassed, and would hand on another raster; select it together with what it reads");
  }
}

}  // namespace

void check_subgraph_name(const WrittenWorld& world, const std::string& name) {
  check_new_name(name);
  // Some file systems do not tell capitals from small letters.
  const auto is_alike = [&](const std::string& type) { return in_lower_case(type) == in_lower_case(name); };
  if (std::ranges::any_of(world.type_names(), is_alike)) {
    throw Error(fmt::format("there is a type {} already; choose another name", in_quotes(name)));
  }
}

void check_collapse(const WrittenWorld& world, const WrittenGraph& graph, const std::set<std::string>& ids,
                    const std::filesystem::path& folder_of_use) {
  std::ranges::for_each(
      ids, [&](const std::string& id) { check_own_settings(world, graph, graph.node(id), folder_of_use); });
  for (const WrittenNode& reader : graph.nodes) {
    for (const Mention& wire : reader.mentions) {
      const WrittenNode* source = wire.is_wire() ? graph.find(wire.name) : nullptr;
      if (source != nullptr && ids.contains(reader.id) != ids.contains(source->id)) {
        check_crossing(graph, ids, reader, wire, *source);
      }
    }
  }
  refuse_if_items_go_by(world, graph, ids);
}

}  // namespace croft
