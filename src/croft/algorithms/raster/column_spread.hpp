#pragma once

#include <cstdint>

#include "croft/core/buffer.hpp"
#include "croft/core/lattice.hpp"

namespace croft {

/// A count from 0 to 32767 at each sample of a window, not yet set.
class Counts {
 public:
  /// Vectors may read and write this far past the end of a row.
  static constexpr std::int64_t kSlack = 32;

  explicit Counts(const Window& window)
      : window_(window), stride_((window.width() / kSlack + 2) * kSlack), counts_(stride_ * window.height()) {}

  std::int16_t* row(std::int64_t j) { return counts_.data() + (j - window_.south) * stride_; }

  /// Raises each count to the greatest in its column, less 1 for each row between them. Only those in `wanted` are
  /// right afterwards. The cost is the same whatever the counts.
  void spread_along_columns(const Window& wanted);

 private:
  Window window_;
  std::int64_t stride_;
  Buffer<std::int16_t> counts_;
};

}  // namespace croft
