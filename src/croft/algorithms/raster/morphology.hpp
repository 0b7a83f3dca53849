#pragma once

#include <cstdint>
#include <vector>

#include "croft/algorithms/raster/disc.hpp"
#include "croft/data/raster.hpp"

namespace croft {

enum class Extreme { greatest, least };

/// Dilation and erosion by a disc. Where the samples are all 0 or 1, the cost for each does not depend on the radius;
/// otherwise it is in proportion to it. Both ways give the same bits, since each only picks a sample.
class DiscFilter {
 public:
  explicit DiscFilter(const Disc& disc);

  std::int64_t reach() const { return disc_.radius(); }
  /// The extreme in the disc around each sample of `window`. `raster` must cover that grown by the reach.
  Raster apply(Extreme extreme, const Raster& raster, const Window& window) const;

 private:
  Disc disc_;
  // For each of the disc's columns from west to east, its rows from the middle one up; then slack for a vector.
  std::vector<std::int16_t> heights_;
};

}  // namespace croft
