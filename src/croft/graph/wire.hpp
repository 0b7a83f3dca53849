#pragma once

#include <set>
#include <string>
#include <vector>

#include "croft/graph/step.hpp"

namespace croft {

/// One of the things on a wire. The list of them is settled by planning, so it is the same in every tile.
struct Item {
  std::string name;
  Slot slot;
  std::set<std::string> tags;
};

/// No two of its items share an id. With no items, it fits an input of any kind.
struct Wire {
  DataKind kind = DataKind::points;
  std::vector<Item> items;
  /// Whether it is a subgraph's input that was left out, and so counts as left out wherever it is wired.
  bool absent = false;
};

}  // namespace croft
