#pragma once

#include <algorithm>

#include "croft/algorithms/curves/curve_index.hpp"
#include "croft/algorithms/mesh/top_faces.hpp"
#include "croft/data/raster.hpp"

// Masks of what things cover in plan. No sample depends on the window, or on the order of the things.

namespace croft {

/// How a mask follows from the distance to an outline, which is negative inside.
struct Fade {
  Metres margin = 0, falloff = 0;

  /// So that rounding does not decide about a sample on the outline.
  static constexpr Metres kSlack = 1e-6;

  /// From here on the mask is 0.
  constexpr Metres reach() const { return margin + falloff + 2 * kSlack; }
  constexpr float at(Metres distance) const {
    if (distance <= margin + kSlack) {
      return 1;
    }
    return distance < margin + falloff ? static_cast<float>(1 - (distance - margin) / falloff) : 0;
  }
};

/// What stands for a point. A disc's radius is the mean of the half-widths of the bounds, however they are turned. The
/// others are shadows: of the bounds, and of the ellipsoid that fills them.
enum class PointOutline { bounds, disc, ellipse };

/// A negative margin shrinks each point's outline on its own.
Raster footprint_of(const Points& points, PointOutline outline, Fade fade, const Window& window);

/// Of corridors and, with `fill`, of the areas of closed curves. A negative margin shrinks their union.
class CurveFootprint {
 public:
  CurveFootprint(const Curves& curves, bool fill, Fade fade);

  /// The areas that it made of corridors, on which it depends as well.
  const Curves& outlines() const { return outlines_; }
  Raster in(const Window& window) const;

 private:
  void draw(const Window& block, Raster& mask) const;

  Fade fade_;
  CurveIndex corridors_;
  Metres widest_ = 0;
  Curves outlines_;
  AreaIndex areas_;
};

/// Of the shadow of all faces. The margin must not be negative.
Raster footprint_of(std::span<const PlacedMeshes> placed, Fade fade, const Window& window);

/// 1 where the topmost face is `chosen`, or level with one that is. Faces under `ground`, if given, are hidden.
Raster top_face_mask(std::span<const PlacedMeshes> placed, const std::function<bool(const Material&)>& chosen,
                     const Raster* ground, const Window& window);

/// How many samples around its window `faded` reads.
std::int64_t fade_halo(Fade fade, Metres spacing);
/// Of a mask of 0 and 1, whose outline is taken to lie half a sample beyond its outermost samples.
Raster faded(const Raster& mask, Fade fade, const Window& window);

}  // namespace croft
