#include "croft/algorithms/mesh/bvh.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "croft/core/error.hpp"

namespace croft {

class BvhBuilder {
 public:
  static std::vector<Bvh::Node> build(std::size_t count, const std::function<Box(std::uint32_t)>& box_of) {
    ensure(count < Bvh::kItem, "an item's number leaves the top bit free");
    std::vector<Item> items(count);
    for (std::uint32_t number = 0; number < count; ++number) {
      const Box box = box_of(number);
      items[number] = {{rounded(box.min, -1), rounded(box.max, 1)}, number};
    }
    BvhBuilder builder;
    if (count > 0) {
      builder.nodes_.reserve(count / 2);
      builder.add_node(items, 0);
    }
    return std::move(builder.nodes_);
  }

 private:
  using Corner = std::array<float, 3>;
  static constexpr float kFar = std::numeric_limits<float>::infinity();
  static constexpr int kBins = 16;

  struct Bounds {
    Corner min{kFar, kFar, kFar}, max{-kFar, -kFar, -kFar};

    void include(const Bounds& other) {
#pragma GCC unroll 3
      for (int axis = 0; axis < 3; ++axis) {
        min[axis] = std::min(min[axis], other.min[axis]);
        max[axis] = std::max(max[axis], other.max[axis]);
      }
    }
    float size(int axis) const { return max[axis] - min[axis]; }
    float middle(int axis) const { return 0.5F * min[axis] + 0.5F * max[axis]; }
    float half_area() const { return size(0) * (size(1) + size(2)) + size(1) * size(2); }
  };

  struct Item {
    Bounds bounds;
    std::uint32_t number = 0;
  };

  /// Moved outwards by more than is lost in rounding it, or a ray's origin near it, to floats.
  static Corner rounded(Vec3 corner, double outwards) {
    const auto round = [&](double part) { return static_cast<float>(part + outwards * 3e-7 * std::fabs(part)); };
    return {round(corner.x), round(corner.y), round(corner.z)};
  }

  /// Puts first the items of the cheaper of two groups, and returns how many they are: 0 if there is no such split.
  static std::size_t split_by_area(std::span<Item> items, int axis, const Bounds& middles) {
    const double scale = (kBins - 0.01) / middles.size(axis);
    const auto bin_of = [&](const Item& item) {
      return static_cast<int>((item.bounds.middle(axis) - middles.min[axis]) * scale);
    };
    std::array<Bounds, kBins> bins;
    std::array<std::size_t, kBins> counts{};
    for (const Item& item : items) {
      const int bin = bin_of(item);
      bins[bin].include(item.bounds);
      ++counts[bin];
    }
    std::array<Bounds, kBins> from_bin = bins;
    for (int bin = kBins - 2; bin >= 0; --bin) {
      from_bin[bin].include(from_bin[bin + 1]);
    }
    Bounds before;
    std::size_t count = 0;
    float least = kFar;
    int best = 0;
    for (int bin = 1; bin < kBins; ++bin) {
      before.include(bins[bin - 1]);
      count += counts[bin - 1];
      const float cost = before.half_area() * count + from_bin[bin].half_area() * (items.size() - count);
      if (cost < least) {
        least = cost;
        best = bin;
      }
    }
    return std::ranges::partition(items, [&](const Item& item) { return bin_of(item) < best; }).begin() - items.begin();
  }

  /// Reorders two or more items into two groups, and returns the size of the first.
  static std::size_t split(std::span<Item> items, int depth) {
    Bounds middles;
    for (const Item& item : items) {
      const Corner middle{item.bounds.middle(0), item.bounds.middle(1), item.bounds.middle(2)};
      middles.include({middle, middle});
    }
    int axis = middles.size(1) > middles.size(0) ? 1 : 0;
    axis = middles.size(2) > middles.size(axis) ? 2 : axis;
    // Halving takes over deep down, which bounds the depth; and near the leaves, where it leaves no node part empty.
    if (items.size() > 16 && depth < Bvh::kMaxDepth / 2 && middles.size(axis) > 0) {
      if (const std::size_t count = split_by_area(items, axis, middles); count > 0) {
        return count;
      }
    }
    const std::size_t half = items.size() <= 4 ? items.size() / 2 : (items.size() + 3) / 8 * 4;
    std::nth_element(items.begin(), items.begin() + half, items.end(), [axis](const Item& a, const Item& b) {
      return std::pair(a.bounds.middle(axis), a.number) < std::pair(b.bounds.middle(axis), b.number);
    });
    return half;
  }

  /// Returns the bounds of the items.
  Bounds add_node(std::span<Item> items, int depth) {
    std::array<std::span<Item>, 4> groups{items};
    for (std::size_t count = 1; count < std::min(groups.size(), items.size()); ++count) {
      // A group of four is left whole if it can be, since it fills a node.
      auto& largest = *std::ranges::max_element(
          groups, {}, [](std::span<Item> group) { return group.size() == 4 ? 3 : 2 * group.size(); });
      const std::size_t first = split(largest, depth);
      groups[count] = largest.subspan(first);
      largest = largest.first(first);
    }
    const std::size_t index = nodes_.size();
    nodes_.emplace_back();
    Bounds whole;
    for (std::size_t lane = 0; lane < groups.size(); ++lane) {
      Bounds bounds;
      if (groups[lane].size() == 1) {
        bounds = groups[lane][0].bounds;
        nodes_[index].children[lane] = groups[lane][0].number + Bvh::kItem;
      } else if (!groups[lane].empty()) {
        nodes_[index].children[lane] = static_cast<std::uint32_t>(nodes_.size());
        bounds = add_node(groups[lane], depth + 1);
      }
      for (int axis = 0; axis < 3; ++axis) {
        nodes_[index].faces[axis][lane] = bounds.min[axis];
        nodes_[index].faces[axis + 3][lane] = bounds.max[axis];
      }
      whole.include(bounds);
    }
    return whole;
  }

  std::vector<Bvh::Node> nodes_;
};

Bvh::Bvh(std::size_t count, const std::function<Box(std::uint32_t)>& box_of)
    : nodes_(BvhBuilder::build(count, box_of)) {}

std::vector<Box> Bvh::cover(int depth) const {
  std::vector<Box> boxes;
  const auto gather = [&](const auto& self, const Node& node, int levels) -> void {
    for (int lane = 0; lane < 4; ++lane) {
      const auto& faces = node.faces;
      const Box box{{faces[0][lane], faces[1][lane], faces[2][lane]}, {faces[3][lane], faces[4][lane], faces[5][lane]}};
      if (box.empty()) {
        continue;
      }
      if (levels > 1 && (node.children[lane] & kItem) == 0) {
        self(self, nodes_[node.children[lane]], levels - 1);
      } else {
        boxes.push_back(box);
      }
    }
  };
  if (!nodes_.empty()) {
    gather(gather, nodes_[0], depth);
  }
  return boxes;
}

}  // namespace croft
