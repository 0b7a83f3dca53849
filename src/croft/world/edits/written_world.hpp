#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/region.hpp"
#include "croft/world/edits/written_node.hpp"
#include "croft/world/includes.hpp"
#include "croft/world/presets.hpp"

namespace croft {

struct WrittenGraph {
  /// Empty for the world's own. A preset that one of the world's subgraphs hides is "presets/NAME".
  std::string name;
  std::filesystem::path file;
  bool is_preset = false;
  /// Why nothing can be made of its file.
  std::optional<Error> fault;
  /// What it is as a type. Null for the world's own, and with a fault.
  const Subgraph* subgraph = nullptr;
  /// Inputs, nodes, layers and outputs. Of two with one id, only the first is here.
  std::vector<WrittenNode> nodes;
  std::map<std::string, std::size_t, std::less<>> index;
  /// Each as a table, whose path and bare key are set.
  std::vector<WrittenNode> parameters;

  const WrittenNode* find(std::string_view id) const;
  const WrittenNode* find_parameter(std::string_view parameter) const;
  /// Throws an Error that suggests a name.
  const WrittenNode& node(std::string_view id) const;
};

/// A world's graphs as its files have them, however broken. It loads no asset and plans nothing, so it is quick.
class WrittenWorld {
 public:
  /// Throws an Error only if nothing can be made of the file.
  WrittenWorld(std::filesystem::path file, FileView files);
  WrittenWorld(const WrittenWorld&) = delete;
  WrittenWorld& operator=(const WrittenWorld&) = delete;

  const std::filesystem::path& file() const { return file_; }
  std::filesystem::path folder() const { return file_.parent_path(); }
  const FileView& files() const { return files_; }
  const WorldTables& tables() const { return tables_; }
  /// That of one of its files or of a preset, in UTF-8.
  std::string text_of(const std::filesystem::path& file) const;
  /// Nothing unless they are well written.
  std::optional<Region> bounds() const;

  /// The world's own, its subgraphs, and the presets that those use.
  const std::deque<WrittenGraph>& graphs() const { return graphs_; }
  const WrittenGraph& main() const { return graphs_.front(); }
  const WrittenGraph* find(std::string_view name) const;
  /// Throws an Error if there is none.
  const WrittenGraph& graph(std::string_view name) const;
  /// Also if it is a preset or has a fault.
  const WrittenGraph& graph_to_edit(std::string_view name) const;
  /// The graph that is a node's type, or null.
  const WrittenGraph* inside(const WrittenNode& node) const {
    return node.inside.empty() ? nullptr : find(node.inside);
  }
  /// Layers and then placements, also those whose name is missing or taken.
  const std::vector<WrittenNode>& layers() const { return layers_; }

  /// What a table would be as a node of that graph.
  WrittenNode as_node(const WrittenGraph& graph, const Setting& body) const;
  /// Its subgraphs, scripts and plug-ins, but for those that cannot be read.
  std::vector<const NodeType*> own_types() const;
  /// The names of all types, standard or not.
  std::vector<std::string> type_names() const;
  /// If the node reads itself: the nodes through which it does, starting with itself.
  std::vector<std::string> cycle_through(const WrittenGraph& graph, const std::string& name) const;

 private:
  void fill(WrittenGraph& graph, const Setting& contents);
  void read_layers_of(const Setting& list, const std::string& key);
  void add_subgraph(const SubgraphFile& file, std::string name);

  std::filesystem::path file_;
  FileView files_;
  WorldTables tables_;
  /// It checks a subgraph when that is first asked for.
  mutable NodeLibrary library_;
  std::map<std::string, const Subgraph*, std::less<>> own_types_;
  std::map<std::string, std::shared_ptr<const NodeType>, std::less<>> custom_types_;
  std::deque<WrittenGraph> graphs_;
  std::vector<WrittenNode> layers_;
};

}  // namespace croft
