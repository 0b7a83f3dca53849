#pragma once

#include "croft/core/region.hpp"
#include "croft/data/image.hpp"

namespace croft {

/// A diagram of a region from above, with north at the top, 1024 pixels along its longer side.
class PlanMap {
 public:
  PlanMap(const Region& region, Pixel background);

  /// The colour's alpha says how much it covers what is there. It covers at least one pixel.
  void fill(const Region& part, Pixel color);
  void outline(const Region& part, Pixel color, int pixels = 1);
  void dot(Vec2 place, Pixel color);

  const Image& image() const { return image_; }

 private:
  Region region_;
  Metres pixel_;
  Image image_;
};

}  // namespace croft
