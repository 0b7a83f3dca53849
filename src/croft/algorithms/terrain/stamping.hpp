#pragma once

#include "croft/data/height_image.hpp"
#include "croft/data/raster.hpp"

namespace croft {

enum class StampBlend { add, subtract, max, min, replace };
enum class StampShape { rectangle, ellipse };

/// An image as a piece of land.
struct Stamp {
  const HeightImage* image = nullptr;
  double offset = 0, factor = 1;  ///< A height is offset + factor * sample.
  StampBlend blend{};
  StampShape shape{};
  /// The share of the way from the edge to the middle over which it fades in.
  double softness = 0;
  /// Of the image. Interpolation keeps within them, or it would dig a moat round a cliff.
  float lowest = 0, highest = 0;
};

struct StampPose {
  /// Its height counts unless the stamp is added or subtracted.
  Vec3 center;
  /// The unit vector along the image's rows.
  Vec2 along{1, 0};
  /// From the middle to the outermost samples, and what heights are multiplied by. A negative part mirrors.
  Vec3 extent{1, 1, 1};
};

/// Holds all that the stamp changes.
Region bounds_of(const StampPose& pose);

/// Blends the stamp into `heights`, and raises `cover`, which has the same window, to its weight.
void press(const Stamp& stamp, const StampPose& pose, Raster& heights, Raster& cover);

}  // namespace croft
