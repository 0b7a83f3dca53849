#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "croft/core/buffer.hpp"
#include "croft/core/lattice.hpp"

namespace croft {

/// Float samples on a window of the world's lattice: a terrain, a mask or an id map. Copies and crops share the
/// samples, so fill it before handing it on.
///
/// Between samples it is flat on triangles: each square is cut from its south-west corner to its north-east one.
/// Sampling, scattering and the exported terrain all follow that one rule.
class Raster {
 public:
  Raster() = default;
  /// With samples not yet set.
  explicit Raster(const Window& window) : window_(window), samples_(window.size()), stride_(window.width()) {}

  const Window& window() const { return window_; }
  /// Samples from the start of one row to the start of the next to the north.
  std::ptrdiff_t stride() const { return stride_; }

  /// Row `j` of the world's lattice, from the window's west edge.
  std::span<const float> row(std::int64_t j) const { return {samples_.data() + start(j), row_size()}; }
  std::span<float> row(std::int64_t j) { return {samples_.data() + start(j), row_size()}; }
  float at(std::int64_t i, std::int64_t j) const { return samples_[start(j) + (i - window_.west)]; }

  /// `window` must lie within this one.
  Raster cropped(const Window& window) const;
  /// Copies in the samples that the two have in common.
  void paste(const Raster& other);

  std::size_t bytes() const { return sizeof(Raster) + samples_.size() * sizeof(float); }

 private:
  std::ptrdiff_t start(std::int64_t j) const { return first_ + (j - window_.south) * stride_; }
  std::size_t row_size() const { return static_cast<std::size_t>(window_.width()); }

  Window window_;
  Buffer<float> samples_;
  std::ptrdiff_t stride_ = 0;
  std::ptrdiff_t first_ = 0;
};

/// The first sample that is NaN, infinite or -0, if any.
std::optional<std::string> find_defect(const Raster& raster);

}  // namespace croft
