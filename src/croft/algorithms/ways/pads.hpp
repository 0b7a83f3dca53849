#pragma once

#include "croft/algorithms/ways/earthworks.hpp"
#include "croft/data/curve.hpp"

namespace croft {

struct PadStyle {
  Metres margin = 0, bank = 0, offset = 0;
  EarthMoves moves = EarthMoves::both;

  /// How far beyond a pad's outline the ground may change.
  Metres reach(Metres spacing) const { return std::max(margin + kShoulderSamples * spacing + bank, 0.0) + spacing; }
};

/// The closed curves, each made level at the mean height of its outline.
Curves level_pads(const Curves& curves);
/// The convex outline of each mesh's shadow, at the height of its lowest point.
Curves pads_under(const Meshes& meshes);

/// Levels the ground in each pad, at the height of its first vertex. Between two pads it ramps from one to the other.
Earthworks flattened(const Raster& ground, const Curves& pads, const PadStyle& style);

}  // namespace croft
