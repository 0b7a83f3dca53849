#pragma once

#include <vector>

#include "croft/algorithms/booleans/shards.hpp"

namespace croft::booleans {

/// A rounded edge that remembers its exact line. Equal points round alike and equal lines have one key, so edges that
/// cancel exactly still cancel after rounding, and a closed surface stays closed.
struct Edge {
  std::uint64_t line = 0;
  GridPoint from{}, to{};
};

/// Appends its outline, backwards if `reversed`.
void add_edges(const Shard& shard, bool reversed, std::vector<Edge>& edges);

/// The sum of the edges: stretches that are run both ways cancel, and those that continue each other are joined.
std::vector<Edge> net_edges(std::span<const Edge> edges);

}  // namespace croft::booleans
