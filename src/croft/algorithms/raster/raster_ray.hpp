#pragma once

#include <optional>

#include "croft/core/ray.hpp"
#include "croft/data/raster.hpp"

namespace croft {

/// How far a ray goes before it meets the raster's triangles from either side, if at most `reach`, which is finite.
/// The raster must cover the ray's path and a sample more on each side; what else it covers changes no bit.
std::optional<double> hit_raster(const Raster& raster, const Ray& ray, double reach);

}  // namespace croft
