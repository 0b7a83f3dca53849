#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "croft/core/lattice.hpp"

namespace croft {

/// Hashes of a grid of floats in blocks of 16 by 16, which tell in constant time whether any part of it has changed.
class BlockHashes {
 public:
  BlockHashes() = default;
  /// `first` is the first sample of the first row of `window`, and each row starts `stride` after the one before.
  BlockHashes(const Window& window, const float* first, std::ptrdiff_t stride);

  /// Of the blocks that hold those samples. Beyond the grid, its edge counts.
  std::uint64_t within(const Window& part) const;
  std::size_t bytes() const { return sums_.size() * sizeof(std::uint64_t); }

 private:
  Window window_;
  std::int64_t columns_ = 0;
  /// For each corner between blocks, the wrapping sum over those before it in both directions.
  std::vector<std::uint64_t> sums_;
};

}  // namespace croft
