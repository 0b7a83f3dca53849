#pragma once

#include "croft/output/picture/color.hpp"

namespace croft {

/// What a ray from the eye meets. Every kind of thing in a picture is lit from this description alone.
struct Surface {
  double distance = 0;
  /// Of length 1, smooth, and on the side that is seen.
  Vec3 normal;
  Color color;
  /// From the place that was hit to where rays towards the light start, so that a smooth surface is not shadowed by its
  /// own facets.
  Vec3 lift;
  /// The same for terrain, but more, and so only for finding the terrain's own shadow.
  Metres terrain_lift = 0;
  /// A leaf, through which some sunlight passes.
  bool thin = false;
  /// The endless plane around the world, which has the sky's colour and shows only shadows.
  bool backdrop = false;
  /// How much of a mirror it is, from 0 to 1.
  double gloss = 0;
  /// It mirrors the land as well as the sky, and shows its bed. `color` is that of its depths.
  bool water = false;
};

/// A rough surface has no gloss at all.
constexpr double gloss_of(double roughness) { return roughness < 0.5 ? 1 - 2 * roughness : 0; }

}  // namespace croft
