#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "croft/core/vectors.hpp"

namespace croft {

/// Things in space, halved again and again by count, so that its depth does not depend on how they crowd. Its shape
/// depends on their order, so no result may depend on the order of a search.
class SpaceTree {
 public:
  struct Node {
    Box box;
    /// Its things are those from `begin` up to `end` in `rows`.
    std::uint32_t begin = 0, end = 0;
    /// The first of its two halves, which follow each other; 0 for a leaf.
    std::uint32_t halves = 0;
  };
  /// More nodes than ever wait in a search.
  static constexpr std::size_t kMostWaiting = 40;

  explicit SpaceTree(std::span<const Vec3> places);
  explicit SpaceTree(std::span<const Box> boxes);

  /// The root is the first, and has an empty box if there is nothing.
  const std::vector<Node>& nodes() const { return nodes_; }
  const std::vector<std::uint32_t>& rows() const { return rows_; }
  /// For each node, the least key of its things. There is a key for each row.
  std::vector<std::uint64_t> least_in_nodes(std::span<const std::uint64_t> keys) const;

  /// Enters the nodes for whose number `enters` is true, and shows the rows of such leaves until `stops` is true for
  /// one. Returns whether it was.
  template <class Enters, class Stops>
  bool search(const Enters& enters, const Stops& stops) const {
    std::array<std::uint32_t, kMostWaiting> waiting;
    waiting[0] = 0;
    for (std::size_t count = 1; count > 0;) {
      const std::uint32_t index = waiting[--count];
      if (!enters(index)) {
        continue;
      }
      const Node& node = nodes_[index];
      if (node.halves != 0) {
        waiting[count++] = node.halves + 1;
        waiting[count++] = node.halves;
        continue;
      }
      for (std::uint32_t at = node.begin; at < node.end; ++at) {
        if (stops(rows_[at])) {
          return true;
        }
      }
    }
    return false;
  }

  /// The same for the leaves that touch a box. They may hold things that do not.
  template <class Stops>
  bool search_near(const Box& box, const Stops& stops) const {
    return search([&](std::uint32_t node) { return touch(nodes_[node].box, box); }, stops);
  }

 private:
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> rows_;
};

}  // namespace croft
