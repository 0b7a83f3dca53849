#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "croft/data/brush_tile.hpp"
#include "croft/data/raster.hpp"

namespace croft {

enum class BrushKind { paint, erase, id, raise, lower, flatten, smooth };
constexpr std::array<std::string_view, 7> kBrushNames{"paint", "erase", "id", "raise", "lower", "flatten", "smooth"};

struct Brush {
  BrushKind kind = BrushKind::paint;
  /// One place makes a dab. More make one even stroke, which is no stronger where it bends or crosses itself.
  std::vector<Vec2> through;
  Metres radius = 8;
  /// From 0 to 1: how much of its effect it has where it is strongest.
  double strength = 1;
  /// From 0 to 1: the share of the radius over which it fades out.
  double falloff = 0.5;
  /// What is painted, the id, how far it raises or lowers, or the level that it flattens to.
  std::optional<double> value;
};

/// A straight part of a stroke. That of a dab has no length.
struct Leg {
  Vec2 from, to;

  /// Holds every sample within `radius` of it.
  Window samples_within(Metres radius, Metres spacing) const;
  double squared_distance(Vec2 place) const;
};

/// How hard the brush bears on each sample, from 0 to its strength. Beyond the radius that is exactly 0.
Raster brush_weights(const Brush& brush, std::span<const Leg> legs, const Window& window);

/// How many samples beyond its weights a brush reads the raster as it stands, or nothing if it does not read it.
std::optional<int> brush_margin(const Brush& brush, Holds holds, Metres spacing);

/// Changes the marks of `tile` under `weights`. `shown` is the raster as it stands, over the weights and the margin.
/// The brush must have a meaning for what the tile holds, and a value if it takes one.
void brush_marks(const Brush& brush, Holds holds, const Raster& weights, const Raster& shown, const Window& tile,
                 Marks& marks);

}  // namespace croft
