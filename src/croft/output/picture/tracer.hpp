#pragma once

#include "croft/output/picture/camera.hpp"
#include "croft/output/picture/crowd.hpp"
#include "croft/output/picture/daylight.hpp"
#include "croft/output/picture/ground.hpp"
#include "croft/output/picture/sample_pattern.hpp"

namespace croft {

/// What the rays of one pixel found. Light is kept apart from what shadows it, so that shadows can be smoothed without
/// blurring anything else.
struct PixelLight {
  Color steady;    ///< What nothing shadows: the background, haze, and light that has bounced about.
  Color full_sun;  ///< What the sun would add with nothing in the way.
  Color sun;       ///< What it does add.
  Color full_sky;  ///< What the sky would add with nothing in the way.
  double sky_rays = 0, open_sky_rays = 0;
  double penumbra = 0;  ///< The width of the softest shadow's edge, in pixels.
  /// Of the first sample that met a surface. With none, the width is 0.
  Vec3 place, normal;
  Metres width = 0;
  bool backdrop = false;
};

/// Follows the rays of each pixel to what they meet, and from there to the sun and the sky.
struct Tracer {
  const Ground& ground;
  const Crowd& crowd;
  Camera camera;
  Daylight daylight;
  SamplePattern pattern;

  PixelLight trace(int x, int y) const;

 private:
  std::optional<Surface> look(const Ray& ray) const;
  std::optional<double> obstacle(const Ray& ray, Metres terrain_lift) const;
};

}  // namespace croft
