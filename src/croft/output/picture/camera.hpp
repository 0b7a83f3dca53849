#pragma once

#include <span>

#include "croft/core/ray.hpp"
#include "croft/core/region.hpp"

namespace croft {

/// Turns places in a picture into rays.
class Camera {
 public:
  struct Frame {
    int width = 0, height = 0;
    double field_of_view = 0;  ///< In degrees, from top to bottom.
  };

  static Camera looking(const Frame& frame, Vec3 eye, Vec3 target);
  /// Looks along `forward` from as near as shows all the points.
  static Camera framing(const Frame& frame, Vec3 forward, std::span<const Vec3> points);
  /// Looks straight down on the origin from `height`, with parallel rays and north up.
  static Camera overhead(const Frame& frame, Metres height, Metres pixel);

  Vec3 eye() const { return eye_; }
  /// In pixels from the top left corner. The direction has length 1.
  Ray ray(double x, double y) const;
  /// A pixel's width is `footprint().at(distance)`.
  Range footprint() const { return parallel_ ? Range{pixel_, pixel_} : Range{0, pixel_}; }

 private:
  Camera(const Frame& frame, Vec3 eye, Vec3 forward);

  Vec3 eye_, forward_, right_, up_;
  Vec2 middle_;   ///< The place in the picture that lies straight ahead.
  double pixel_;  ///< A pixel's width at a distance of 1.
  bool parallel_ = false;
};

}  // namespace croft
