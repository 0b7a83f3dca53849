#pragma once

#include <functional>
#include <memory>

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

/// A rectangle of an image. Its rows count from the top, so the window's `south` is the first.
struct ImagePage {
  Window window;
  const float* samples = nullptr;
};

/// An image that need not be held whole, nor lie square on the world.
struct WarpedImage {
  int width = 0, height = 0;
  /// Gives a page that holds that column and row.
  std::function<std::shared_ptr<const ImagePage>(std::int64_t, std::int64_t)> page_at;
  /// The column and the row at a place in the world. It must bend no more than a map projection does.
  std::function<Vec2(Vec2)> sample_at;
};

/// The same, where the placement's origin and spacing play no part. `sample_at` is asked only at fixed places of the
/// world's lattice, at most 128 m apart, and interpolated between them to within a millimetre or so.
Raster resample(const WarpedImage& image, const ImagePlacement& placement, const Window& window);

}  // namespace croft
