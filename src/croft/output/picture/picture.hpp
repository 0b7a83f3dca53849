#pragma once

#include <optional>

#include "croft/data/image.hpp"
#include "croft/output/picture/scene.hpp"

namespace croft {

enum class View {
  perspective,  ///< A sunlit view, with sky and haze.
  map,          ///< From straight above with north up, and with a scale bar. Things too small to see are enlarged.
};

/// Places are in the world's coordinates, and angles in degrees.
struct PictureOptions {
  View view{};
  int width = 1600;
  int height = 0;  ///< With 0: 16:9, or for a map the region's shape.
  /// Of a perspective view. With neither, it frames the whole scene from the south-west.
  std::optional<Vec3> eye, target;
  double field_of_view = 40;  ///< From the top of the picture to the bottom.
  double sun_azimuth = 295;   ///< Clockwise from north.
  double sun_elevation = 28;
  int samples = 4;  ///< For each pixel. Time grows in proportion.
};

/// Traces rays on all threads; the picture is opaque, and the same whatever their number. The scale bar and a heat
/// map's legend are left out where it is too small for them. Throws an Error for an option that is out of range, or an
/// eye under the ground.
Image draw(const Scene& scene, const PictureOptions& options);

}  // namespace croft
