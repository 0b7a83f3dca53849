#pragma once

#include <optional>

#include "croft/core/vectors.hpp"
#include "croft/data/raster.hpp"

// What is done to each sample alone. All of it is computed in double, and kept within float's range.
namespace croft {

enum class BlendMode { mix, add, subtract, multiply, screen, overlay, min, max, difference };

struct Blending {
  BlendMode mode{};
  double opacity = 1;
  bool clamp = false;  ///< To 0..1.
};

/// The rasters have one window. `mask` may be null. It is exactly `base` where the mask is 0 or less, and exactly the
/// mode's result where it is 1 or more.
Raster blended(const Raster& base, const Raster& over, const Raster* mask, const Blending& blending);

struct Levels {
  /// Either may run downwards. The ends of `from` differ.
  Vec2 from{0, 1}, to{0, 1};
  double gamma = 1;
  bool clamp = true;
};

Raster leveled(const Raster& raster, const Levels& levels);

/// The values with above <= value < below.
struct ValueBand {
  std::optional<double> above, below;
  /// The width of each edge, which is centred on its level.
  double softness = 0;
};

/// 1 in the band and 0 outside it. Two bands of one softness that meet add up to the band that they make together.
Raster within_band(const Raster& raster, const ValueBand& band);

}  // namespace croft
