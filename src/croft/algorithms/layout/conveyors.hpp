#pragma once

#include "croft/algorithms/layout/balance.hpp"
#include "croft/algorithms/layout/cells.hpp"
#include "croft/core/hash.hpp"

namespace croft {

struct ConveyorTask {
  /// 1 for floor; 1 for floor that a line may use; 1 for the hub. They have one window.
  const CellMap &floor, &open, &hub;
  BalanceLaw law;
  Random random;
  int count = 0, main = 0;
  /// The least between two ends.
  Metres spacing = 0;
  /// What a bend costs, in cells.
  int bend = 0;
};

struct Conveyors {
  /// All flows from the walls to the hub.
  struct Piece {
    GridCell cell;
    int line = 0;
    /// The way that it leaves.
    int heading = 0;
    /// Whether something comes in from behind; and from its left, 1, or its right, -1.
    bool from_behind = false;
    int from_side = 0;
  };
  struct Line {
    /// Its first piece, and the way into the floor from the wall there.
    GridCell start;
    int heading = 0;
    bool is_main = false;
  };

  std::vector<Piece> pieces;
  std::vector<Line> lines;
  /// If there are too few lines: how many places on the wall there were at all, and how many had no way to go.
  std::size_t places = 0, cut_off = 0;
};

/// The ends are chosen by balance. Main lines run to the hub; the others join a line from its side. None crosses
/// another, and they keep off walls and each other where they can.
Conveyors lay_conveyors(const ConveyorTask& task);

}  // namespace croft
