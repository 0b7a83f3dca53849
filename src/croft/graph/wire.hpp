#pragma once

#include <optional>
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
  /// If it is one wire from a node: what salts its ids where they clash with those of an earlier wire of a list.
  std::optional<std::uint64_t> salt;
};

}  // namespace croft
