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

/// The light that a surface sends to the eye, by where it comes from.
struct Reflection {
  Color steady, sun, sky;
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
  /// `footprint` is as the camera's.
  std::optional<Surface> look(const Ray& ray, Range footprint) const;
  /// The same for a ray from the eye, which may also meet water where the block's side cuts it.
  std::optional<Surface> first_look(const Ray& ray) const;
  /// Ripples the water, and gives it the colour of what lies under it.
  void look_into(const Ray& ray, Surface& water) const;
  /// The light that comes back along a ray which a surface has mirrored.
  Color mirror_image(const Ray& ray, const Surface& mirror, Vec3 to_sun) const;
  /// With what it mirrors. Water is left rippled.
  Reflection light_from(Surface& surface, const Ray& ray, Vec3 to_sun) const;
  std::optional<double> obstacle(const Ray& ray, Metres terrain_lift) const;
};

}  // namespace croft
