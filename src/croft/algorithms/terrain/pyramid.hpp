#pragma once

#include "croft/data/raster.hpp"

// Between a lattice and those 2, 4, 8... times as wide. Beyond a raster's edge, the edge repeats.

namespace croft {

/// The samples of a lattice `factor` times as wide that enclose the window.
Window coarser(const Window& window, std::int64_t factor);

/// On `coarser(window, 2)`, with weights of 1, 2, 1 each way.
Raster halved(const Raster& fine);

/// On a window of the same lattice, or of one a power of two finer. A finer one gets a cubic B-spline, which shows no
/// creases and never overshoots.
Raster refined(const Raster& coarse, const Window& window);

}  // namespace croft
