#pragma once

#include <span>

#include "croft/core/buffer.hpp"
#include "croft/data/points.hpp"
#include "croft/data/raster.hpp"

namespace croft {

/// The raster's value at each place, on its triangles. It must cover `Window::around` the places; outside, the nearest
/// square is used, which is safe but not the true value.
Buffer<double> sample(const Raster& raster, std::span<const double> x, std::span<const double> y);

inline Buffer<double> sample(const Raster& raster, const Points& points) {
  return sample(raster, points.expanded(Field::x).values(), points.expanded(Field::y).values());
}

/// The raster at the samples of a window, which may have another spacing.
Raster sample_on(const Raster& raster, const Window& window);

/// The rise of a surface for each metre east and north.
struct Gradients {
  Buffer<double> east, north;
};

/// By central differences one spacing to each side, so it is continuous. The raster must cover that much more.
Gradients sample_gradients(const Raster& raster, std::span<const double> x, std::span<const double> y);

}  // namespace croft
