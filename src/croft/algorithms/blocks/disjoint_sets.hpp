#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace croft::blocks {

/// Numbers in sets, each known by its least member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : above_(count) { std::iota(above_.begin(), above_.end(), 0); }

  std::uint32_t least(std::uint32_t member) {
    while (above_[member] != member) {
      member = above_[member] = above_[above_[member]];
    }
    return member;
  }
  /// Returns whether they were apart.
  bool join(std::uint32_t first, std::uint32_t second) {
    first = least(first);
    second = least(second);
    above_[std::max(first, second)] = std::min(first, second);
    return first != second;
  }

 private:
  std::vector<std::uint32_t> above_;
};

}  // namespace croft::blocks
