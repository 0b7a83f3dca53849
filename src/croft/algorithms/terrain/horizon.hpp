#pragma once

#include <span>
#include <vector>

#include "croft/core/vectors.hpp"
#include "croft/data/raster.hpp"

// What can be seen of the sky from a terrain. `heights` must cover `reach` and one sample more, all round the window.

namespace croft {

/// How far the ground closes in, from 0 on any plane or crest towards 1 in a shaft: over eight lines through the place,
/// the mean sine of the horizon at their two ends, where that is above 0.
Raster occlusion_of(const Raster& heights, const Window& window, Metres reach);

struct Sunlight {
  /// Unit vectors towards the sun, above the horizon.
  std::vector<Vec3> suns;
  /// The angle, in radians, over which a sun sinks behind a ridge.
  double softness = 0.03;
};

/// The sun at even times between its rising and setting. It has none in a polar night. Day 1 is the first of January.
Sunlight day_of_sun(double latitude, double day);

/// The mean, over the suns, of the cosine between each and the ground's normal; or of 0, where it is hidden.
Raster sun_exposure_of(const Raster& heights, const Window& window, const Sunlight& light, Metres reach);

}  // namespace croft
