#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "croft/graph/node.hpp"

namespace croft {

struct GraphNode {
  std::string name;
  Location where;
  const NodeType* type = nullptr;
  std::uint64_t salt = 0;
  /// Those of its inputs and parameters that are given and well written.
  std::vector<std::pair<const Pin*, Setting>> settings;
  /// The nodes that it names.
  std::vector<std::size_t> sources;
  /// A problem with it has been reported, so it cannot be planned.
  bool broken = false;
};

using Parameters = std::map<std::string, Setting, std::less<>>;

/// Nodes whose types, keys, wires and expressions are known to make sense, with no cycle among those not broken.
struct Graph {
  std::vector<GraphNode> nodes;
  std::map<std::string, std::size_t, std::less<>> index;
  Parameters parameters;

  /// Throws an Error that suggests a name.
  std::size_t find(std::string_view name) const;
  const Setting& parameter(std::string_view name) const;
};

/// `nodes` is a map from names to settings. Every problem found is added to `problems`.
Graph check_graph(const Setting& nodes, Parameters parameters, NodeTypes types, std::vector<Diagnostic>& problems);

}  // namespace croft
