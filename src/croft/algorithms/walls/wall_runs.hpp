#pragma once

#include "croft/algorithms/walls/storey.hpp"

namespace croft {

/// A stretch of wall from one corner, junction or end to the next. It may bend smoothly.
struct WallRun {
  /// End to end.
  std::vector<Wall> walls;
  /// The distance along the run at which each starts.
  std::vector<Metres> starts;
  /// The part that no other wall runs into.
  Range clear;
  /// Null for the outside. If only one side is indoors, it is the left.
  const Room* left = nullptr;
  const Room* right = nullptr;

  std::size_t index_at(Metres distance) const;
  Vec2 place_at(Metres distance) const;
};

/// The storey must outlive them.
std::vector<WallRun> runs_of(const Storey& storey);

}  // namespace croft
