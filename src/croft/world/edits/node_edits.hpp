#pragma once

#include <optional>
#include <string>
#include <vector>

#include "croft/world/edits/wire_edits.hpp"

namespace croft {

struct NewNode {
  std::string type;
  /// Empty for one that is made from the type.
  std::string name;
  /// On the canvas.
  std::optional<Vec2> at;
  /// Wired to the first of its inputs that fits, and from the first of its outputs that fits.
  std::optional<WireStart> from;
  std::optional<WireEnd> to;
};

/// As a table at the end of the graph's file, with its `starting_settings`.
Made add_node(const WrittenWorld& world, const WrittenGraph& graph, const NewNode& node);
/// With their notes and the plain wires from them. `comments` are ids on the canvas.
FileView delete_nodes(const WrittenWorld& world, const WrittenGraph& graph, const std::vector<std::string>& ids,
                      const std::vector<std::string>& comments);

/// Calls `see` for each node and layer that may give settings to a subgraph, with the path to those settings.
void for_each_use(const WrittenWorld& world, const WrittenGraph& subgraph,
                  const std::function<void(const WrittenNode&, const TomlPath&)>& see);

}  // namespace croft
