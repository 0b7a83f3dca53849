#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "croft/data/raster.hpp"

namespace croft {

/// A Gaussian blur whose cost for each sample does not grow with its width. A wide one is computed on every few rows of
/// the world's lattice, and carried to and from those by a cubic B-spline. Level ground stays exactly as it is.
class GaussianBlur {
 public:
  /// The deviation, in samples. With 0 nothing changes.
  explicit GaussianBlur(double sigma);

  /// In samples: from four to about five deviations.
  std::int64_t reach() const;
  /// `raster` must cover `window` grown by the reach.
  Raster apply(const Raster& raster, const Window& window) const;

 private:
  // Weights by distance from the middle.
  using Bell = std::vector<double>;

  Raster along_kept_rows(const Raster& raster, const Window& kept) const;
  Raster onto_every_row(const Raster& kept, const Window& window) const;

  std::int64_t row_step_;
  Bell spline_, along_rows_, across_kept_rows_;
};

}  // namespace croft
