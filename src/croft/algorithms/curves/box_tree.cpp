#include "croft/algorithms/curves/box_tree.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace croft {
namespace {

constexpr std::uint32_t kThingsInLeaf = 4;

}  // namespace

BoxTree::BoxTree(std::span<const Bounds> things, Order order) : order_(things.size()) {
  std::iota(order_.begin(), order_.end(), 0);
  if (!things.empty()) {
    add_node(things, order, 0, static_cast<std::uint32_t>(things.size()));
  }
}

void BoxTree::add_node(std::span<const Bounds> things, Order order, std::uint32_t begin, std::uint32_t end) {
  Bounds all;
  Box centers;
  for (std::uint32_t place = begin; place < end; ++place) {
    const Bounds& thing = things[order_[place]];
    all.box.include(thing.box.min);
    all.box.include(thing.box.max);
    all.margin = std::max(all.margin, thing.margin);
    centers.include(thing.box.center());
  }
  const std::size_t at = nodes_.size();
  nodes_.push_back({all, begin, end});
  if (end - begin <= kThingsInLeaf) {
    // Standard libraries leave the two sides of nth_element in different orders.
    std::sort(order_.begin() + begin, order_.begin() + end);
    return;
  }
  const std::uint32_t middle = begin + (end - begin) / 2;
  if (order == Order::by_place) {
    const auto axis = centers.size().x >= centers.size().y ? &Vec3::x : &Vec3::y;
    const auto key = [&](std::uint32_t thing) { return things[thing].box.min.*axis + things[thing].box.max.*axis; };
    std::nth_element(order_.begin() + begin, order_.begin() + middle, order_.begin() + end,
                     [&](std::uint32_t a, std::uint32_t b) { return std::pair(key(a), a) < std::pair(key(b), b); });
  }
  add_node(things, order, begin, middle);
  nodes_[at].second = static_cast<std::uint32_t>(nodes_.size());
  add_node(things, order, middle, end);
}

}  // namespace croft
