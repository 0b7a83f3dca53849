#pragma once

#include "croft/data/raster.hpp"

namespace croft {

/// Rock under loose debris. The rasters have one window, and none is a crop.
struct Land {
  Raster heights;
  /// How deep the debris is.
  Raster loose;
  /// 0 where the rock never wears, and 1 for ordinary rock.
  Raster softness;
};

/// Rock stands this many times as steep as its debris, which therefore runs off it and gathers below.
constexpr float kRockStands = 1.25F;

struct TalusOptions {
  /// The rise for each metre at which debris comes to rest.
  float slope = 0.7F;
  /// How readily steeper rock breaks into debris, from 0 to 1.
  float weathering = 0;
  /// How readily debris spreads on gentler slopes, from 0 to 1.
  float creep = 0;
};

/// One step of debris sliding between neighbours. None is lost, but at the window's edge, which stays as it is.
/// Steepness is that of the fall line, so heaps are round.
void slide(Land& land, const TalusOptions& options);

}  // namespace croft
