#pragma once

#include <array>

#include "croft/data/raster.hpp"

// The local shape of a terrain.

namespace croft {

/// The east, north and up parts of the unit normal, by central differences. `heights` must cover one sample more.
std::array<Raster, 3> normals_of(const Raster& heights, const Window& window);

/// The way that each slope faces, in degrees clockwise from north, from 0 to below 360. It is 0 on level ground.
/// `heights` must cover one sample more.
Raster aspect_of(const Raster& heights, const Window& window);

/// Half the Laplacian of the heights smoothed at that scale, negated: 1 / R on top of a ball of radius R.
/// `heights` must cover `curvature_reach` more.
Raster curvature_of(const Raster& heights, const Window& window, Metres scale);
Metres curvature_reach(Metres scale, Metres spacing);

}  // namespace croft
