#pragma once

#include <vector>

#include "croft/algorithms/booleans/planes.hpp"
#include "croft/algorithms/curves/box_tree.hpp"

namespace croft::booleans {

/// Finds the numbered boxes that touch another. For a few, it builds no tree.
class NearBoxes {
 public:
  template <class BoxOf>
  NearBoxes(std::size_t count, const BoxOf& box_of) : boxes_(count) {
    for (std::size_t index = 0; index < count; ++index) {
      boxes_[index].box = box_of(index);
    }
    if (count > kFew) {
      tree_ = BoxTree(boxes_);
    }
  }

  /// In no promised order.
  template <class See>
  void touching(const Box& box, const See& see) const {
    const auto check = [&](std::uint32_t index) {
      if (touch(boxes_[index].box, box)) {
        see(index);
      }
    };
    if (boxes_.size() > kFew) {
      tree_.walk([&](const BoxTree::Node& node) { return touch(node.bounds.box, box); }, check);
      return;
    }
    for (std::uint32_t index = 0; index < boxes_.size(); ++index) {
      check(index);
    }
  }

 private:
  static constexpr std::size_t kFew = 24;

  std::vector<BoxTree::Bounds> boxes_;
  BoxTree tree_;
};

}  // namespace croft::booleans
