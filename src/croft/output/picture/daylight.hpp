#pragma once

#include "croft/output/picture/color.hpp"

namespace croft {

/// The light of a picture: sun, sky and air, and how their sum becomes a pixel.
struct Daylight {
  Vec3 to_sun;
  Color sun;     ///< What a white surface that faces the sun reflects.
  Color sky;     ///< The same for the open sky, facing up.
  Color bounce;  ///< The same for light off the ground, facing down.
  /// Haze begins at `low` from the eye, and at `high` hides half of what lies behind.
  Range haze_distances{0, kInfinity};
  /// False where colours stand for numbers, and must match a legend.
  bool natural = true;

  /// A warm sun in a blue sky. The lower it is, the warmer.
  static Daylight outdoors(Vec3 to_sun);
  /// Soft white light, in which open level ground shows exactly its own colour.
  static Daylight neutral(Vec3 to_sun);

  /// The light on a surface from all but the sun, with nothing in the way.
  Color ambient(Vec3 normal) const { return lerp(bounce, sky, 0.5 + 0.5 * normal.z); }
  /// How much of a surface the air hides, from 0 to 1.
  double haze(double distance) const;
  Color haze_color(Vec3 direction) const;
  /// The sky, and below the horizon the backdrop.
  Color background(Vec3 direction) const;
  Pixel develop(Color light) const;
};

}  // namespace croft
