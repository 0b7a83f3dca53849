#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/paths.hpp"
#include "croft/graph/subgraph.hpp"
#include "croft/world/edits/draft.hpp"

namespace croft {

/// A place in a node's settings that names another node or a parameter.
struct Mention {
  enum class Kind { node, parameter, layer };

  Kind kind = Kind::node;
  /// From the node's table down to the text.
  TomlPath key;
  /// Null where the setting is not known.
  const Pin* pin = nullptr;
  std::string name;
  /// What follows a dot: an output, a column or a part of a vector.
  std::string member;
  /// In that text: the name with its sign, and the same with its member.
  TextSpan span, whole;
  bool in_expression = false;
  /// Whether the text is nothing else.
  bool is_alone = true;

  bool is_wire() const { return kind != Kind::parameter; }
};

/// A node as it is written, whether or not it makes sense. So are a subgraph's inputs and outputs, and layers.
struct WrittenNode {
  enum class Role { node, input, output, layer };

  /// Its name; for an output, a dot and its name.
  std::string id;
  Role role = Role::node;
  /// A map, with its name and its place.
  Setting body;
  /// In its file.
  TomlPath path;
  /// If it is written as a bare value: the key that this stands for.
  std::string bare_key;
  /// Null if it is unknown. Each of the other roles has one that stands for it.
  const NodeType* type = nullptr;
  const Subgraph* subgraph = nullptr;
  /// If its type is a subgraph, even a broken one: the name of that graph.
  std::string inside;
  /// Of a layer that runs through one: the network's name and type, and the input that takes its mask.
  std::string network;
  const NodeType* network_type = nullptr;
  std::string mask_input;
  std::vector<Mention> mentions;

  const std::string& name() const { return body.key; }
  std::filesystem::path file() const { return utf8_path(body.where.file); }
  /// Empty unless it is a text.
  std::string text_of(std::string_view key) const;
  std::vector<const Pin*> outputs() const;
  /// The output that `@name.member` reads, or null.
  const Pin* output_for(std::string_view member) const;
  /// The path for a setting, or for a key inside one that is written with dots.
  TomlPath path_of(const std::string& key) const;
  /// The type whose setting the path starts with, and how many keys lead up to and include that setting's own.
  std::pair<const NodeType*, std::size_t> owner_of(const TomlPath& key) const;
  /// The pin that the path starts with, or null.
  const Pin* pin_at(const TomlPath& key) const;

  /// Sets or removes what is at a path of keys.
  void set(Draft& draft, const TomlPath& key, std::optional<Setting> value) const;
};

/// The types that stand for a subgraph's inputs and outputs, and for layers.
const NodeType& stand_in_type(WrittenNode::Role role);

}  // namespace croft
