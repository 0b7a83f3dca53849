#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "croft/graph/routing.hpp"
#include "croft/graph/run.hpp"
#include "croft/graph/setup.hpp"

namespace croft {

/// What a node's first output adds to the built world.
enum class Product { nothing, terrain, instances, meshes, volumes, curves };

/// The declaration of a kind of node: the one source for validation, `croft nodes` and the reference.
struct NodeType {
  std::string_view name;
  /// Raise it when the same settings come to give another result.
  int version = 1;
  std::string_view family;
  std::string_view summary;
  /// How far it reads its inputs, in words.
  std::string_view reach = "none";
  std::vector<std::reference_wrapper<const Pin>> pins;
  Product product = Product::nothing;
  /// Its settings in a small use. The laws run it, wired to the nodes of tests/nodes/playground.
  std::string_view example;
  /// Reads the parameters, declares reach and layout, and returns the work for one region. That is called on many
  /// threads at once.
  std::function<Evaluate(Setup&)> prepare;
  /// In place of `prepare`, for a node that only arranges items.
  void (*route)(Routing&) = nullptr;
  /// Whether it is a script that gives the parts of one thing, around the origin.
  bool is_prefab = false;
  /// Croft sets these two. Of a script's or a plug-in's node: its file. Of those and of a subgraph: a hash of all
  /// that defines it.
  std::string_view custom_file;
  std::uint64_t fingerprint = 0;

  std::vector<const Pin*> pins_in_role(Pin::Role role) const;
  /// The input or parameter of that name, also among those that every node takes, or null.
  const Pin* find_setting(std::string_view key) const;
};

/// Every node takes these, and `seed`.
inline constexpr Param<bool> kBypass{"bypass", "Passes the input on unchanged.", {.initial = 0}};
inline constexpr Param<Texts> kLoop{"loop", "Runs once for each item of those inputs.", {.otherwise = "it runs once"}};

using NodeTypes = std::span<const NodeType* const>;

/// Throws an Error that suggests a name.
const NodeType& find_node_type(NodeTypes types, std::string_view name);

}  // namespace croft
