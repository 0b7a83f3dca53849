#pragma once

#include <cstddef>
#include <map>

namespace croft {

struct Subgraph;

/// Counts the uses of subgraphs in a plan, which may double with each level of nesting.
class SubgraphUses {
 public:
  /// Counts one. Throws an Error if that, with the uses that it is sure to make itself, would be too many.
  void add(const Subgraph& subgraph);
  bool has_refused() const { return has_refused_; }

 private:
  /// Of one use, with itself. It stops counting just past the limit.
  std::size_t least_for(const Subgraph* subgraph);

  std::size_t count_ = 0;
  bool has_refused_ = false;
  std::map<const Subgraph*, std::size_t> least_;
};

}  // namespace croft
