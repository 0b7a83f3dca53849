#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "croft/engine/by_step.hpp"
#include "croft/engine/plan.hpp"

namespace croft {

/// Something that will be asked for, in parts.
struct Demand {
  Slot slot;
  Region region;
};

/// How one tiled step is worked. None of it changes a result.
struct Stage {
  /// All that will be asked of it. Nothing outside is computed, so a small build is cheap whatever the tile.
  std::optional<Region> needed;
  /// A bit for each output that is read.
  std::uint64_t wanted = 0;
  /// The side of the squares in which it is computed.
  Metres tile = 0;
  /// The side of a square that holds a batch of its points, which fits the processor's cache.
  Metres batch = 0;
  /// Whether its tiles are kept for other readers. If not, it runs just before its one reader, on that reader's
  /// region: this is what fuses a chain.
  bool cached = false;
};

/// A stage for each step that is demanded, and for each whose tiles those are made from.
ByStep<Stage> schedule(const Plan& plan, std::span<const Demand> demands, std::optional<Metres> forced_tile);

/// The largest power of two that is at most `length`.
Metres power_of_two_within(Metres length);

}  // namespace croft
