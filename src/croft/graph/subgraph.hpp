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
  /// Of the subgraphs that lie one inside another in it, itself included.
  std::size_t depth = 1;
};

/// A script, or a plug-in's node.
struct CustomType {
  std::string name;
  /// Throws the Error that declaring it met. That matters only if it is used.
  std::function<std::shared_ptr<const NodeType>()> declare;
};

/// The types that a world's nodes may have.
class NodeLibrary {
 public:
  NodeLibrary(NodeTypes standard, std::vector<SubgraphFile> files, std::vector<CustomType> custom = {})
      : standard_(standard), files_(std::move(files)), custom_(std::move(custom)) {}

  /// A world's subgraph hides any other type of its name, except from itself, and a custom type hides a standard node
  /// or a preset. Nothing is hidden from presets. So nothing new in a release can break a world. A subgraph's problems
  /// are added when it is first found. Throws an Error that suggests a name.
  FoundType find(std::string_view name, std::vector<Diagnostic>& problems);
  const NodeType& standard(std::string_view name) const { return find_node_type(standard_, name); }
  /// The standard nodes, and the presets as nodes.
  std::vector<const NodeType*> standard_types();

 private:
  FoundType checked(const SubgraphFile& file, std::vector<Diagnostic>& problems);
  std::unique_ptr<Subgraph> read(const SubgraphFile& file, std::vector<Diagnostic>& problems);

  NodeTypes standard_;
  std::vector<SubgraphFile> files_;
  std::vector<CustomType> custom_;
  std::map<const CustomType*, std::shared_ptr<const NodeType>> declared_;
  std::map<const SubgraphFile*, std::unique_ptr<Subgraph>> checked_;
  /// The subgraphs that are being checked, each used by the one before.
  std::vector<const SubgraphFile*> open_;
};

}  // namespace croft
