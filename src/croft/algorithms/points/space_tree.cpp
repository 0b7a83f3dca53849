#include "croft/algorithms/points/space_tree.hpp"

#include <algorithm>
#include <limits>

namespace croft {
namespace {

constexpr std::uint32_t kMostInLeaf = 8;

struct TreeEntry {
  Vec3 center;
  std::uint32_t row;
};

double Vec3::* longest_axis(Vec3 size) {
  if (size.x >= size.y && size.x >= size.z) {
    return &Vec3::x;
  }
  return size.y >= size.z ? &Vec3::y : &Vec3::z;
}

// Depth first, so that the entries being halved stay in the processor's cache.
void halve(std::vector<SpaceTree::Node>& nodes, std::size_t index, std::vector<TreeEntry>& entries) {
  const std::uint32_t begin = nodes[index].begin;
  const std::uint32_t end = nodes[index].end;
  Box box;
  for (std::uint32_t at = begin; at < end; ++at) {
    box.include(entries[at].center);
  }
  nodes[index].box = box;
  if (end - begin <= kMostInLeaf) {
    return;
  }
  const std::uint32_t middle = begin + (end - begin) / 2;
  std::nth_element(entries.begin() + begin, entries.begin() + middle, entries.begin() + end,
                   [axis = longest_axis(box.size())](const TreeEntry& a, const TreeEntry& b) {
                     return a.center.*axis < b.center.*axis;
                   });
  const auto halves = static_cast<std::uint32_t>(nodes.size());
  nodes[index].halves = halves;
  nodes.push_back({.begin = begin, .end = middle});
  nodes.push_back({.begin = middle, .end = end});
  halve(nodes, halves, entries);
  halve(nodes, halves + 1, entries);
}

std::vector<Vec3> centers_of(std::span<const Box> boxes) {
  std::vector<Vec3> centers(boxes.size());
  std::ranges::transform(boxes, centers.begin(), &Box::center);
  return centers;
}

}  // namespace

SpaceTree::SpaceTree(std::span<const Vec3> places) : rows_(places.size()) {
  std::vector<TreeEntry> entries;
  entries.reserve(places.size());
  for (std::uint32_t row = 0; row < places.size(); ++row) {
    entries.push_back({places[row], row});
  }
  nodes_.reserve(1 + 4 * places.size() / kMostInLeaf);
  nodes_.push_back({.end = static_cast<std::uint32_t>(places.size())});
  halve(nodes_, 0, entries);
  std::ranges::transform(entries, rows_.begin(), &TreeEntry::row);
}

SpaceTree::SpaceTree(std::span<const Box> boxes) : SpaceTree(centers_of(boxes)) {
  // Halves come after their whole.
  for (std::size_t index = nodes_.size(); index-- > 0;) {
    Node& node = nodes_[index];
    const auto include = [&node](const Box& part) {
      node.box.include(part.min);
      node.box.include(part.max);
    };
    if (node.halves != 0) {
      include(nodes_[node.halves].box);
      include(nodes_[node.halves + 1].box);
      continue;
    }
    for (std::uint32_t at = node.begin; at < node.end; ++at) {
      include(boxes[rows_[at]]);
    }
  }
}

std::vector<std::uint64_t> SpaceTree::least_in_nodes(std::span<const std::uint64_t> keys) const {
  std::vector<std::uint64_t> least(nodes_.size(), std::numeric_limits<std::uint64_t>::max());
  for (std::size_t index = nodes_.size(); index-- > 0;) {
    const Node& node = nodes_[index];
    if (node.halves != 0) {
      least[index] = std::min(least[node.halves], least[node.halves + 1]);
      continue;
    }
    for (std::uint32_t at = node.begin; at < node.end; ++at) {
      least[index] = std::min(least[index], keys[rows_[at]]);
    }
  }
  return least;
}

}  // namespace croft
