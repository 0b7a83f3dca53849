#pragma once

#include "croft/data/height_image.hpp"
#include "croft/data/raster.hpp"

namespace croft {

/// Bicubic is Catmull-Rom: smooth, but it overshoots a little at a step.
enum class Interpolation { bilinear, bicubic, nearest };

/// What lies beyond an image: nothing, from half a sample out; its edge; or the image again.
enum class Outside { zero, edge, repeat };

/// Where an image lies in the world, and what its samples mean.
struct ImagePlacement {
  Vec2 origin;  ///< Of the south-west sample.
  Vec2 spacing{1, 1};
  Interpolation interpolation = Interpolation::bilinear;
  double offset = 0, factor = 1;  ///< A value is offset + factor * sample, in double.
  Outside outside = Outside::edge;
};

/// The image on the world's lattice. It is exact at the image's own samples.
Raster resample(const HeightImage& image, const ImagePlacement& placement, const Window& window);

}  // namespace croft
