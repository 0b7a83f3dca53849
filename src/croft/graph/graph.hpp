#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "croft/graph/layers.hpp"
#include "croft/graph/node.hpp"
#include "croft/graph/parameter_settings.hpp"

namespace croft {

class NodeLibrary;

/// Planning and evaluating recurse along wires, so this bounds the stack.
constexpr std::size_t kLongestChain = 1000;

struct GraphNode {
  std::string name;
  Location where;
  const NodeType* type = nullptr;
  const Subgraph* subgraph = nullptr;  ///< If its type is one.
  FoundType prefab;                    ///< If one of its settings names one.
  std::optional<Setting> seed;
  /// Those of its inputs and parameters that are given and well written.
  std::vector<std::pair<const Pin*, Setting>> settings;
  /// The nodes that it names, and those of them that it may or may not take.
  std::vector<std::size_t> sources, lazy_sources;
  /// Whether it stands for its runs, one for each layer, which are its lazy sources.
  bool is_network = false;
  /// Of a network whose runs each go on from the last: what they hand on. With no runs, that input is its one setting.
  const Pin *reshaped_input = nullptr, *reshaped_output = nullptr;
  /// Of such a run: the name and the seed of its layer.
  std::string layer, layer_seed;
  /// Whether it may add to the built world.
  bool may_produce = false;
  /// A problem with it has been reported, so it cannot be planned.
  bool broken = false;

  const Setting* find(const Pin& pin) const;
  /// Whether it uses a subgraph with an empty seed. The nodes of that are salted as if they stood outside, so
  /// gathering them into it moves nothing.
  bool is_see_through() const;
};

/// Nodes whose types, keys, wires and expressions are known to make sense, with no cycle among those not broken.
struct Graph {
  /// Those of a subgraph start with one for each of its inputs, and end with one for each of its outputs.
  std::vector<GraphNode> nodes;
  std::map<std::string, std::size_t, std::less<>> index;
  Parameters parameters;
  /// Where planning starts: at the nodes that none reads, and at the outputs that no switch decides on.
  std::vector<std::size_t> roots;
  /// Whether it comes with Croft, so that its lines are not the user's to mend.
  bool is_preset = false;

  /// Throws an Error that suggests a name.
  std::size_t find(std::string_view name) const;
};

/// Throws an Error that suggests a name.
const Setting& find_parameter(const Parameters& parameters, std::string_view name);

/// A text gives the salt of a node with that name, so a node can be renamed without moving anything.
std::uint64_t salt_from(const Setting& given, const Parameters& parameters);

/// A graph as it is written. Each setting is a map.
struct GraphSource {
  Setting nodes;
  Parameters parameters;
  /// Of a subgraph: the names of its inputs, and from the name of each output to its wires.
  Setting inputs, outputs;
  /// Of a world: its layers, and the file that their paint lies beside.
  std::vector<Layer> layers;
  std::string file;
};

/// Every problem found is added to `problems`. Throws an Error only for a graph that is too large to check.
Graph check_graph(const GraphSource& source, NodeLibrary& library, std::vector<Diagnostic>& problems);

}  // namespace croft
