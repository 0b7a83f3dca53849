#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "croft/core/compiler_types.hpp"
#include "croft/core/ray.hpp"

namespace croft {

/// A bounding volume hierarchy over numbered items, with four boxes a node and about 40 bytes an item. It works in
/// floats, so items and rays should be given relative to some place nearby.
class Bvh {
 public:
  Bvh() = default;
  /// Splits by the binned surface area heuristic (Wald 2007). The boxes must be finite.
  Bvh(std::size_t count, const std::function<Box(std::uint32_t)>& box_of);

  /// Calls `visit(item, entry)` for the items whose box the ray enters short of `reach`, roughly the nearest first,
  /// until it returns true. Returns whether it did. `visit` may lower `reach`.
  template <class Visit>
  bool trace(const Ray& ray, const double& reach, const Visit& visit) const;

  /// At most 4^`depth` boxes that together hold every item.
  std::vector<Box> cover(int depth) const;

 private:
  friend class BvhBuilder;
  using Four = FourFloats;

  struct Node {
    std::array<Four, 6> faces;  ///< Least x, y and z, then greatest. An unused box is inside out.
    std::array<std::uint32_t, 4> children;
  };

  /// Set in a child that is an item, not a node.
  static constexpr std::uint32_t kItem = 1U << 31;
  static constexpr int kMaxDepth = 64;

  std::vector<Node> nodes_;
};

template <class Visit>
bool Bvh::trace(const Ray& ray, const double& reach, const Visit& visit) const {
  if (nodes_.empty()) {
    return false;
  }
  const auto spread = [](double value) { return Four{} + static_cast<float>(value); };
  const auto larger = [](Four a, Four b) { return a > b ? a : b; };
  const auto smaller = [](Four a, Four b) { return a < b ? a : b; };
  const Vec3 slowness = ray.slowness();
  const std::array<Four, 3> origin{spread(ray.origin.x), spread(ray.origin.y), spread(ray.origin.z)};
  const std::array<Four, 3> pace{spread(slowness.x), spread(slowness.y), spread(slowness.z)};
  const std::array<int, 3> front{slowness.x < 0 ? 3 : 0, slowness.y < 0 ? 4 : 1, slowness.z < 0 ? 5 : 2};
  const std::array<int, 3> back{3 - front[0], 5 - front[1], 7 - front[2]};

  struct Waiting {
    std::uint32_t child;
    float entry;
  };
  std::array<Waiting, 3 * kMaxDepth + 4> stack;
  stack[0] = {0, 0};
  for (int size = 1; size > 0;) {
    const Waiting next = stack[--size];
    if (next.entry > reach) {
      continue;
    }
    if ((next.child & kItem) != 0) {
      if (visit(next.child - kItem, static_cast<double>(next.entry))) {
        return true;
      }
      continue;
    }
    const Node& node = nodes_[next.child];
    const auto crossing = [&](int face, int axis) { return (node.faces[face] - origin[axis]) * pace[axis]; };
    // Shortened by more than the rounding errors, so that a grazing ray is not lost.
    const Four entry =
        0.999999F * larger(larger(crossing(front[0], 0), crossing(front[1], 1)), larger(crossing(front[2], 2), Four{}));
    const Four exit =
        smaller(smaller(crossing(back[0], 0), crossing(back[1], 1)), smaller(crossing(back[2], 2), spread(reach)));
    const auto entered = entry <= exit;
    const int first = size;
#pragma GCC unroll 4
    for (int lane = 0; lane < 4; ++lane) {
      // Without a branch, which would often be mispredicted. True is -1.
      stack[size] = {node.children[lane], entry[lane]};
      size -= entered[lane];
    }
    for (int other = size - 2; other >= first; --other) {
      if (stack[other].entry < stack[size - 1].entry) {
        std::swap(stack[other], stack[size - 1]);
      }
    }
  }
  return false;
}

}  // namespace croft
