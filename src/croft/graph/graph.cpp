#include "croft/graph/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "croft/core/spelling.hpp"
#include "croft/graph/layer_nodes.hpp"
#include "croft/graph/references.hpp"
#include "croft/graph/subgraph.hpp"

namespace croft {
namespace {

constexpr std::size_t kMostGraphNodes = 100'000;
// Each layer of a group reads all above it.
constexpr std::size_t kMostLayersInAGroup = 1000;
// A suggestion compares the name with that of every node.
constexpr int kMostNodeSuggestions = 100;

// What stands, inside a subgraph, for its inputs and outputs.
constexpr AnyInput kGatheredWires{"from", ""};
constexpr AnyOutput kPassedWires{"items", ""};
const NodeType kSubgraphInput{.name = "input", .pins = {kPassedWires}};
const NodeType kSubgraphOutput{.name = "output", .pins = {kGatheredWires, kPassedWires}, .route = [](Routing& routing) {
                                 routing.set(kPassedWires, routing.input(kGatheredWires));
                               }};

template <class Map>
std::vector<std::string> keys_of(const Map& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) {
    keys.push_back(entry.first);
  }
  return keys;
}

class GraphChecker {
 public:
  GraphChecker(Graph& graph, NodeLibrary& library, std::vector<Diagnostic>& problems)
      : graph_(graph), library_(library), problems_(problems) {}

  void check_name(GraphNode& node) {
    if (node.name.empty() || node.name.find_first_of("./") != std::string::npos) {
      report(node, {node.where, R"(a name may not be empty, nor hold "." or "/"; rename it)"});
    }
  }

  void read_type(GraphNode& node, const Setting& body) {
    const Setting* type = body.find("type");
    attempt(node, type != nullptr ? type->where : body.where, [&] {
      if (type == nullptr || !type->is_text()) {
        throw Error(R"(it needs a type, such as type = "noise"; `croft nodes` lists them)");
      }
      const FoundType found = library_.find(type->text, problems_);
      node.type = found.type;
      node.subgraph = found.subgraph;
    });
  }

  void read_settings(GraphNode& node, const Setting& body) {
    if (const Setting* base = node.reshaped_input != nullptr ? body.find(node.reshaped_input->name) : nullptr;
        base != nullptr && node.lazy_sources.empty()) {
      attempt(node, base->where, [&] { read_setting(node, *base); });
    }
    if (const Setting* seed = body.find("seed"); seed != nullptr && node.type != nullptr) {
      attempt(node, seed->where, [&] {
        salt_from(*seed, graph_.parameters);
        node.seed = *seed;
      });
    }
    if (node.type == nullptr || node.is_network) {
      return;
    }
    bool misspelt = false;
    for (const Setting& setting : body.items) {
      if (setting.key != "seed" && setting.key != "type") {
        misspelt |= node.type->find_setting(setting.key) == nullptr;
        attempt(node, setting.where, [&] { read_setting(node, setting); });
      }
    }
    // What seems to be missing beside a misspelt key is most likely that key.
    for (const Pin& pin : node.type->pins) {
      if (!misspelt && pin.is_required() && body.find(pin.name) == nullptr) {
        const std::string form = pin.role == Pin::Role::input ? "a wire of " + wire_form(pin) : parameter_form(pin);
        report(node, {node.where, fmt::format("{} is missing; add it, as {}", in_quotes(pin.name), form)});
      }
    }
  }

  void read_output(GraphNode& node, Setting wires) {
    wires.key = kGatheredWires.name;
    attempt(node, wires.where, [&] { read_setting(node, wires); });
  }

  // Depth first, with a stack of its own, since the chains are not yet known to be short.
  void break_cycles() {
    std::vector<std::size_t> depths(graph_.nodes.size());
    std::vector<std::size_t> next_source(graph_.nodes.size());
    std::vector<std::size_t> path;
    for (std::size_t start = 0; start < graph_.nodes.size(); ++start) {
      path.assign(depths[start] == 0 ? 1 : 0, start);
      while (!path.empty()) {
        GraphNode& node = graph_.nodes[path.back()];
        if (next_source[path.back()] == node.sources.size()) {
          depths[path.back()] = depth_of(node, depths);
          node.may_produce = may_produce(node);
          path.pop_back();
          continue;
        }
        const std::size_t source = node.sources[next_source[path.back()]++];
        if (depths[source] == 0 && next_source[source] > 0) {
          report_cycle({std::ranges::find(path, source), path.end()});
        } else if (depths[source] == 0) {
          path.push_back(source);
        }
      }
    }
  }

 private:
  bool may_produce(const GraphNode& node) const {
    return (node.type != nullptr && node.type->product != Product::nothing) ||
           (node.subgraph != nullptr && std::ranges::any_of(node.subgraph->graph.nodes, &GraphNode::may_produce)) ||
           std::ranges::any_of(node.lazy_sources, [&](std::size_t source) { return graph_.nodes[source].may_produce; });
  }

  void report(GraphNode& node, const Diagnostic& problem) {
    node.broken = true;
    problems_.push_back(about_node(node.name, problem.where, {{}, problem.message}));
  }

  template <class Work>
  void attempt(GraphNode& node, const Location& place, const Work& work) {
    try {
      work();
    } catch (const Error& error) {
      const Diagnostic& problem = error.diagnostics()[0];
      report(node, {problem.where.line > 0 ? problem.where : place, problem.message});
    }
  }

  std::size_t source_named(const std::string& name) {
    if (!graph_.index.contains(name) && ++unknown_names_ > kMostNodeSuggestions) {
      throw Error(fmt::format("there is no node {}; correct the name", in_quotes(name)));
    }
    return graph_.find(name);
  }

  void read_setting(GraphNode& node, const Setting& setting) {
    const Pin* pin = pin_for(*node.type, setting);
    if (pin == nullptr) {
      std::vector<std::string> known{"seed", "bypass", "loop"};
      for (const Pin& other : node.type->pins) {
        if (other.role != Pin::Role::output) {
          known.emplace_back(other.name);
        }
      }
      throw Error(fmt::format("{} has no parameter {}; {}", node.type->name, in_quotes(setting.key),
                              suggest(setting.key, known)));
    }
    if (pin->options.names_prefab) {
      if (!setting.is_text() || meaning_of(*pin, setting.text, false) != TextMeaning::plain) {
        throw Error(fmt::format("{} is {}; name a subgraph or a script outright, and choose among them with a `switch`",
                                in_quotes(pin->name), setting.written()));
      }
      node.prefab = library_.find(setting.text, problems_);
    }
    const References references = references_in(*pin, setting);
    for (const std::string& name : references.parameters) {
      find_parameter(graph_.parameters, name);
    }
    for (const std::string& name : references.nodes) {
      const std::size_t source = source_named(name);
      if (std::exchange(last_readers_[source], &node) != &node) {
        node.sources.push_back(source);
      }
      if (pin->options.lazy) {
        node.lazy_sources.push_back(source);
      }
    }
    node.settings.emplace_back(pin, setting);
  }

  std::size_t depth_of(GraphNode& node, const std::vector<std::size_t>& depths) {
    std::size_t depth = 1;
    for (const std::size_t source : node.sources) {
      depth = std::max(depth, depths[source] + 1);
    }
    if (depth == kLongestChain + 1) {
      report(node, {node.where, fmt::format("it ends a chain of more than {} nodes; shorten it", kLongestChain)});
    }
    if (depth > kLongestChain) {
      node.broken = true;
      node.settings.clear();
    }
    return depth;
  }

  // Each of `cycle` reads the next, and the last reads the first.
  void report_cycle(std::span<const std::size_t> cycle) {
    GraphNode& first = graph_.nodes[cycle[0]];
    Location place = first.where;
    for (const auto& [pin, setting] : first.settings) {
      if (std::ranges::count(references_in(*pin, setting).nodes, graph_.nodes[cycle[1 % cycle.size()]].name) > 0) {
        place = setting.where;
      }
    }
    std::string names;
    for (const std::size_t member : cycle) {
      names += in_quotes(graph_.nodes[member].name) + " reads ";
      graph_.nodes[member].broken = true;
      graph_.nodes[member].settings.clear();
    }
    report(first,
           {place, fmt::format("the wires form a cycle: {}{}; remove one of them", names, in_quotes(first.name))});
  }

  Graph& graph_;
  NodeLibrary& library_;
  std::vector<Diagnostic>& problems_;
  /// For each node that is read, the last that named it. A node's settings are read in one go.
  std::map<std::size_t, const GraphNode*> last_readers_;
  int unknown_names_ = 0;
};

void check_graph_size(const GraphSource& source) {
  // At the least, for its mask.
  constexpr std::size_t kNodesOfALayer = 4;
  const auto refuse = [](const Location& place) {
    throw Error(
        place,
        fmt::format("the graph has more than {} nodes; list many alike in a CSV or a drawing, for one node to read",
                    kMostGraphNodes));
  };
  std::size_t count = source.nodes.items.size();
  if (count > kMostGraphNodes) {
    refuse(source.nodes.items[kMostGraphNodes].where);
  }
  std::map<std::string_view, std::size_t> members;
  for (const Layer& layer : source.layers) {
    count += kNodesOfALayer;
    if (count > kMostGraphNodes) {
      refuse(layer.where);
    }
    if (!layer.group.empty() && ++members[layer.group] > kMostLayersInAGroup) {
      throw Error(layer.where, fmt::format("the group {} has more than {} layers; give layers that are alike one mask",
                                           in_quotes(layer.group), kMostLayersInAGroup));
    }
  }
}

// What only broken nodes read is a root too, so that its own problems are found.
std::vector<std::size_t> roots_of(const Graph& graph) {
  std::vector<bool> read(graph.nodes.size());
  std::vector<bool> switched(graph.nodes.size());
  for (const GraphNode& node : graph.nodes) {
    for (const std::size_t source : node.sources) {
      read[source] = read[source] || !node.broken;
    }
    for (const std::size_t source : node.lazy_sources) {
      switched[source] = true;
    }
  }
  std::vector<std::size_t> roots;
  for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
    if (!read[index] || (graph.nodes[index].may_produce && !switched[index])) {
      roots.push_back(index);
    }
  }
  return roots;
}

}  // namespace

std::uint64_t salt_from(const Setting& given, const Parameters& parameters) {
  // Salts are needed before anything is evaluated, so none can come from a wire or an expression.
  const bool refers = given.text.starts_with('$') || given.text.starts_with('@');
  const bool is_parameter = meaning_of(Pin{}, given.text, false) == TextMeaning::parameter;
  const Setting& seed = is_parameter ? find_parameter(parameters, given.text.substr(1)) : given;
  if (seed.is_text() && (is_parameter || !refers)) {
    return hash_text(seed.text);
  }
  if (seed.kind == Setting::Kind::integer) {
    return combine(0, static_cast<std::uint64_t>(seed.integer));
  }
  if (seed.is_number() && seed.number == std::floor(seed.number) && std::abs(seed.number) < 0x1p53) {
    return combine(0, static_cast<std::uint64_t>(static_cast<std::int64_t>(seed.number)));
  }
  throw Error(given.where,
              fmt::format(R"("seed" is {}; it must be a whole number, a text or one "$parameter")", seed.written()));
}

const Setting* GraphNode::find(const Pin& pin) const {
  const auto found = std::ranges::find_if(settings, [&](const auto& entry) { return entry.first == &pin; });
  return found != settings.end() ? &found->second : nullptr;
}

bool GraphNode::is_see_through() const {
  return subgraph != nullptr && seed && seed->is_text() && seed->text.empty() && find(kLoop) == nullptr &&
         layer.empty() && !is_network;
}

std::size_t Graph::find(std::string_view name) const {
  if (const auto found = index.find(name); found != index.end()) {
    return found->second;
  }
  const auto longer = index.lower_bound(std::string(name) + "-");
  if (longer != index.end() && longer->first.starts_with(std::string(name) + "-")) {
    throw Error(fmt::format("there is no node {}; in an expression, write @`{}`", in_quotes(name), longer->first));
  }
  throw Error(fmt::format("there is no node {}; {}", in_quotes(name), suggest(name, keys_of(index))));
}

const Setting& find_parameter(const Parameters& parameters, std::string_view name) {
  const auto found = parameters.find(name);
  if (found == parameters.end()) {
    throw Error(fmt::format("there is no parameter {}; {}", in_quotes(name),
                            parameters.empty() ? "declare it under [params]" : suggest(name, keys_of(parameters))));
  }
  return found->second;
}

Graph check_graph(const GraphSource& source, NodeLibrary& library, std::vector<Diagnostic>& problems) {
  check_graph_size(source);
  Graph graph{.parameters = source.parameters};
  GraphChecker checker(graph, library, problems);
  std::vector<const Setting*> bodies;
  const auto add = [&](const Setting& body, const NodeType* type) -> GraphNode& {
    const auto [entry, is_new] = type != &kSubgraphOutput ? graph.index.emplace(body.key, graph.nodes.size())
                                                          : std::pair(graph.index.end(), true);
    if (!is_new) {
      problems.push_back({body.where, fmt::format("the name {} is taken, on line {}; rename one of them",
                                                  in_quotes(body.key), graph.nodes[entry->second].where.line)});
    }
    bodies.push_back(&body);
    return graph.nodes.emplace_back(GraphNode{.name = body.key, .where = body.where, .type = type});
  };
  std::ranges::for_each(source.inputs.items, [&](const Setting& entry) { add(entry, &kSubgraphInput); });
  for (const Setting& body : source.nodes.items) {
    GraphNode& node = add(body, nullptr);
    node.is_network = is_network(body);
    checker.check_name(node);
    checker.read_type(node, body);
  }
  const std::vector<Setting> masks = mask_nodes(source.layers, source.file);
  std::ranges::for_each(masks, [&](const Setting& body) { add(body, &library.standard(body.find("type")->text)); });
  std::vector<LayerRun> runs = layer_runs(source.layers, source.nodes, problems);
  for (GraphNode& node : graph.nodes) {
    if (node.is_network && node.type != nullptr) {
      if (const auto reshaping = reshaping_by(*node.type, *source.nodes.find(node.name))) {
        node.reshaped_input = reshaping->input;
        node.reshaped_output = reshaping->output;
        chain_runs(node.name, *reshaping, runs);
      }
    }
  }
  for (const LayerRun& run : runs) {
    GraphNode& network = graph.nodes[graph.find(run.network)];
    network.sources.push_back(graph.nodes.size());
    network.lazy_sources.push_back(graph.nodes.size());
    const FoundType like{network.type, network.subgraph};
    GraphNode& node = add(run.body, like.type);
    node.subgraph = like.subgraph;
    node.layer = run.layer;
    node.layer_seed = run.seed;
    node.broken = like.type == nullptr;
  }
  std::ranges::for_each(source.outputs.items, [&](const Setting& entry) { add(entry, &kSubgraphOutput); });

  for (std::size_t index = source.inputs.items.size(); index < bodies.size(); ++index) {
    GraphNode& node = graph.nodes[index];
    node.type == &kSubgraphOutput ? checker.read_output(node, *bodies[index])
                                  : checker.read_settings(node, *bodies[index]);
  }
  checker.break_cycles();
  graph.roots = roots_of(graph);
  return graph;
}

}  // namespace croft
