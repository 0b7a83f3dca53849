#pragma once

#include <string>

#include "croft/world/edits/written_world.hpp"

namespace croft {

struct LayerPlace {
  /// Another layer.
  std::string beside;
  /// Whether it is to take the ground from that one, or else to give way to it.
  bool is_above = true;
};

/// Puts a layer into another's group, next to it. Its lines move, and it takes the other's priority. Where the order of
/// lines cannot decide, as between two files, the priorities above are raised as little as will do.
FileView move_layer(const WrittenWorld& world, const std::string& name, const LayerPlace& place);

}  // namespace croft
