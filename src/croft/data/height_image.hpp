#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "croft/data/map_system.hpp"

namespace croft {

/// A height map or a mask as its file holds it, before it is placed in the world.
struct HeightImage {
  int width = 0, height = 0;
  /// As stored, all finite, with the first row north. Of a colour image, the first channel.
  std::vector<float> samples;
  /// An integer type's maximum, or 1 for floats.
  double full_scale = 1;
  /// Metres on the ground between samples, if the file has a georeference.
  std::optional<Vec2> spacing;
  /// How many samples were nodata or not finite, and were filled from valid neighbours.
  std::size_t filled = 0;
  std::optional<MapGrid> grid;

  std::size_t bytes() const { return samples.size() * sizeof(float); }
};

}  // namespace croft
