#pragma once

#include "croft/algorithms/layout/balance.hpp"
#include "croft/algorithms/layout/cells.hpp"
#include "croft/core/hash.hpp"

namespace croft {

struct FloorTask {
  /// 1 where floor may lie.
  const CellMap& allowed;
  /// The first tile.
  Window hub;
  BalanceLaw law;
  Random random;
  int rounds = 0;
  /// In cells: the sides of a tile, and the least that it may be left with.
  std::int64_t shortest = 3, longest = 7;
  std::size_t smallest = 4;
};

struct TiledFloor {
  /// A rectangle of a tile. The hub's tile is 0.
  struct Piece {
    Window cells;
    int tile = 0;
  };
  struct Candidate {
    GridCell cell;
    int round = 0;
  };

  std::vector<Piece> pieces;
  std::vector<Candidate> candidates;
  /// Fewer than were asked for, if there was no more room.
  int rounds = 0;
};

/// In each round a tile is laid on the floor's edge at random, and the place and size that balance the floor best
/// answer it. What overlaps earlier tiles is cut away. Holes and slits are filled, and small tiles join their
/// neighbours. The floor is in one piece.
TiledFloor tile_floor(const FloorTask& task);

}  // namespace croft
