#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "croft/engine/chunk.hpp"

namespace croft {

/// All of one terrain in a region, for the engines that import theirs as images.
class TerrainSheet {
 public:
  static constexpr std::int64_t kLongestSide = 16385;
  static bool can_hold(const Window& window) { return std::max(window.width(), window.height()) <= kLongestSide; }

  explicit TerrainSheet(const Window& window);

  void add(const TerrainPatch& patch);

  const Window& window() const { return window_; }
  /// Holds every height. Its ends are round numbers, so that most edits leave it as it is.
  Range range() const;
  /// Their places among the world's materials, in order.
  std::vector<std::size_t> materials() const;
  bool has_holes() const { return !holes_.empty(); }
  std::uint64_t hash() const;

  // Beyond the window its edge repeats, and every square is a hole.
  float height(std::int64_t i, std::int64_t j) const { return heights_[index(i, j)]; }
  /// From 0 to 255.
  std::uint8_t weight(std::size_t material, std::int64_t i, std::int64_t j) const {
    return weights_.at(material)[index(i, j)];
  }
  /// Of the square to the north-east of that vertex.
  bool is_hole(std::int64_t i, std::int64_t j) const;
  /// For engines whose holes are at vertices: whether all the squares round it are holes.
  bool is_open(std::int64_t i, std::int64_t j) const {
    return is_hole(i, j) && is_hole(i - 1, j) && is_hole(i, j - 1) && is_hole(i - 1, j - 1);
  }

 private:
  std::size_t index(std::int64_t i, std::int64_t j) const {
    return (std::clamp(j, window_.south, window_.north - 1) - window_.south) * window_.width() +
           std::clamp(i, window_.west, window_.east - 1) - window_.west;
  }

  Window window_;
  std::vector<float> heights_;
  std::map<std::size_t, std::vector<std::uint8_t>> weights_;
  std::vector<std::uint8_t> holes_;
};

/// Throws the Error for a terrain that is too large for a sheet.
[[noreturn]] void refuse_large_terrain();

/// Where a height lies in a range, in 65,536ths of it.
std::uint16_t level_of(float height, Range range);

}  // namespace croft
