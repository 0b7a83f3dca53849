#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "croft/core/region.hpp"

namespace croft {

/// The box's shadow. Unlike other regions, it includes all its edges.
constexpr Region plan_of(const Box& box) { return {box.min.x, box.min.y, box.max.x, box.max.y}; }

constexpr Region region_around(Vec2 a, Vec2 b) { return hull({a.x, a.y, a.x, a.y}, {b.x, b.y, b.x, b.y}); }

/// Edges included.
constexpr bool touch(const Region& a, const Region& b) {
  return a.west <= b.east && b.west <= a.east && a.south <= b.north && b.south <= a.north;
}

/// Nested boxes around things that are spread out in plan. The things are known by their numbers. The order in
/// which they are shown follows from their boxes and numbers alone, so it is the same with any standard library.
class BoxTree {
 public:
  struct Bounds {
    Box box;
    /// How far beyond the box the things matter, in plan.
    Metres margin = 0;
  };
  struct Node {
    Bounds bounds;
    /// Its things, as places in the tree's order.
    std::uint32_t begin = 0, end = 0;
    /// Its first child follows it. 0 for a leaf.
    std::uint32_t second = 0;
  };
  enum class Order {
    by_place,
    kept,  ///< For the links of a chain, so that each node is a stretch of it.
  };

  BoxTree() = default;
  explicit BoxTree(std::span<const Bounds> things, Order order = Order::by_place);

  /// Goes down into every node that `enters`, and shows `see` the things of such leaves.
  template <class Enters, class See>
  void walk(const Enters& enters, const See& see) const {
    std::array<std::uint32_t, kDeepest> waiting;
    waiting[0] = 0;
    for (std::size_t count = nodes_.empty() ? 0 : 1; count > 0;) {
      const std::uint32_t at = waiting[--count];
      const Node& node = nodes_[at];
      if (!enters(node)) {
        continue;
      }
      if (node.second != 0) {
        waiting[count++] = node.second;
        waiting[count++] = at + 1;
      } else {
        see_leaf(node, see);
      }
    }
  }

  /// Shows at least the things whose boxes, with their margins, touch the region.
  template <class See>
  void near(const Region& region, const See& see) const {
    walk([&](const Node& node) { return touch(plan_of(node.bounds.box).grown(node.bounds.margin), region); }, see);
  }

  /// Shows at least the things whose `least(bounds)` is no more than `best`, likely ones first. `see` may lower `best`.
  template <class Least, class See>
  void search(const Least& least, const double& best, const See& see) const {
    struct Waiting {
      double least;
      std::uint32_t node;
    };
    if (nodes_.empty()) {
      return;
    }
    std::array<Waiting, kDeepest> waiting;
    waiting[0] = {least(nodes_[0].bounds), 0};
    for (std::size_t count = 1; count > 0;) {
      for (Waiting next = waiting[--count]; next.least <= best;) {
        const Node& node = nodes_[next.node];
        if (node.second == 0) {
          see_leaf(node, see);
          break;
        }
        const Waiting first{least(nodes_[next.node + 1].bounds), next.node + 1};
        const Waiting second{least(nodes_[node.second].bounds), node.second};
        const bool in_order = first.least <= second.least;
        waiting[count++] = in_order ? second : first;
        next = in_order ? first : second;
      }
    }
  }

 private:
  // Each level halves the things, whose numbers have 32 bits.
  static constexpr std::size_t kDeepest = 34;

  template <class See>
  void see_leaf(const Node& leaf, const See& see) const {
    for (std::uint32_t place = leaf.begin; place < leaf.end; ++place) {
      see(order_[place]);
    }
  }
  void add_node(std::span<const Bounds> things, Order order, std::uint32_t begin, std::uint32_t end);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> order_;
};

}  // namespace croft
