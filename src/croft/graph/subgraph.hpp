#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "croft/graph/graph.hpp"

namespace croft {

/// A file in a `graphs` folder. Its name is a type of node.
struct SubgraphFile {
  std::string name;
  Setting contents;
  /// Why it could not be read. That matters only if it is used.
  std::optional<Diagnostic> problem;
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

  /// A subgraph hides a standard node of its name, except from itself, so that no new standard node can break a world.
  /// Its problems are added when it is first found. Throws an Error that suggests a name.
  Found find(std::string_view name, std::vector<Diagnostic>& problems);

 private:
  NodeTypes standard_;
  std::vector<SubgraphFile> files_;
  std::map<std::string, std::unique_ptr<Subgraph>, std::less<>> checked_;
  /// The subgraphs that are being checked, each used by the one before.
  std::vector<std::string> open_;
};

}  // namespace croft
