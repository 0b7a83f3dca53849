#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "croft/graph/graph.hpp"

namespace croft {

/// A file in a `graphs` folder, or a preset. Its name is a type of node.
struct SubgraphFile {
  std::string name;
  /// Gives its settings, or throws the Error that reading it met. That matters only if it is used.
  std::function<Setting()> read;
  bool is_preset = false;
};

/// A graph that serves as a type of node. Its type points into it, so it stays where it is.
struct Subgraph {
  NodeType type;
  Graph graph;
  std::vector<ParameterDeclaration> parameters;
  std::deque<Pin> pins;
  std::deque<std::string> texts;
};

/// The types that a world's nodes may have.
class NodeLibrary {
 public:
  struct Found {
    const NodeType* type = nullptr;
    const Subgraph* subgraph = nullptr;
  };

  NodeLibrary(NodeTypes standard, std::vector<SubgraphFile> files) : standard_(standard), files_(std::move(files)) {}

  /// A world's subgraph hides a standard node or a preset of its name, except from itself and from presets, so that
  /// nothing new in a release can break a world. A subgraph's problems are added when it is first found. Throws an
  /// Error that suggests a name.
  Found find(std::string_view name, std::vector<Diagnostic>& problems);
  const NodeType& standard(std::string_view name) const { return find_node_type(standard_, name); }
  /// The standard nodes, and the presets as nodes.
  std::vector<const NodeType*> standard_types();

 private:
  Found checked(const SubgraphFile& file, std::vector<Diagnostic>& problems);

  NodeTypes standard_;
  std::vector<SubgraphFile> files_;
  std::map<const SubgraphFile*, std::unique_ptr<Subgraph>> checked_;
  /// The subgraphs that are being checked, each used by the one before.
  std::vector<const SubgraphFile*> open_;
};

}  // namespace croft
