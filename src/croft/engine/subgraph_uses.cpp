#include "croft/engine/subgraph_uses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <vector>

#include "croft/graph/subgraph.hpp"

namespace croft {
namespace {

constexpr std::size_t kMostSubgraphUses = 100'000;

// Those that no switch, bypass or empty loop can leave out.
std::vector<const GraphNode*> nodes_sure_to_run(const Graph& graph) {
  std::vector<const GraphNode*> sure;
  std::set<std::size_t> seen(graph.roots.begin(), graph.roots.end());
  for (std::vector<std::size_t> waiting = graph.roots; !waiting.empty();) {
    const GraphNode& node = graph.nodes[waiting.back()];
    waiting.pop_back();
    if (node.broken || node.is_network || !node.lazy_sources.empty() || node.find(kBypass) != nullptr ||
        node.find(kLoop) != nullptr) {
      continue;
    }
    sure.push_back(&node);
    std::ranges::copy_if(node.sources, std::back_inserter(waiting),
                         [&](std::size_t source) { return seen.insert(source).second; });
  }
  return sure;
}

}  // namespace

std::size_t SubgraphUses::least_for(const Subgraph* subgraph) {
  if (subgraph == nullptr) {
    return 0;
  }
  const auto [entry, is_new] = least_.try_emplace(subgraph, 1);
  std::size_t& least = entry->second;
  if (is_new) {
    for (const GraphNode* node : nodes_sure_to_run(subgraph->graph)) {
      const std::size_t inside = least_for(node->subgraph) + least_for(node->prefab.subgraph);
      least = std::min(least + inside, kMostSubgraphUses + 1);
    }
  }
  return least;
}

void SubgraphUses::add(const Subgraph& subgraph) {
  if (count_ + least_for(&subgraph) > kMostSubgraphUses) {
    has_refused_ = true;
    throw Error(fmt::format("subgraphs are used more than {} times in all; loop over fewer items, or nest fewer uses",
                            kMostSubgraphUses));
  }
  ++count_;
}

}  // namespace croft
