#pragma once

#include "croft/algorithms/terrain/drainage.hpp"
#include "croft/algorithms/terrain/talus.hpp"

namespace croft {

struct StreamOptions {
  /// The share of its drop that a stream cuts away, for each square root of the cells that it drains.
  float cutting = 0;
  /// The share of what is cut that is coarse enough to settle.
  float bed_load = 0;
  /// How much of that a stream carries on, beside what it would cut on the same slope.
  float capacity = 1;
  /// Streams that drain fewer square metres than this carry less for their size, so their fans are steeper.
  float river = 1;
  /// The most that is laid down in one place, as a share of the spacing.
  float thickest = 0;
  /// Nothing is cut below it.
  float sea_level = 0;
};

/// One round of rain. Streams cut towards their receivers from the mouth up, by the stream power law, solved implicitly
/// after Braun and Willett (2013). Then they drop what they cannot carry. Hollows that overflow silt up a little.
void run_streams(Land& land, const Drainage& drainage, const StreamOptions& options);

/// Fills the hollows that overflow to the brim, with debris.
void fill_hollows(Land& land, const Drainage& drainage);

}  // namespace croft
