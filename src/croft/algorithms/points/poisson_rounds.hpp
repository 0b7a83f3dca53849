#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "croft/core/buffer.hpp"

namespace croft {

/// A place in a cell, in whole steps: x in the low 16 bits, y in the high. Integers make distances exact and quick.
using Dart = std::uint32_t;

constexpr std::uint32_t kDartSteps = 4096;  ///< Along a cell's side, and the least distance between placed darts.
/// A cell's own darts lie from one to two sides out, so that seen from any neighbour they are still above 0.
constexpr Dart kDartOrigin = kDartSteps << 16 | kDartSteps;
/// Above every dart, and far from all of them.
constexpr Dart kNoDart = 5 * kDartOrigin;

/// Early rounds find room at once; later ones have to search for the gaps that are left.
constexpr std::array kDartsInRound{1, 4, 12, 24};
/// In cells. Proposing looks at a cell's neighbours, except in the first round, and so does placing.
constexpr std::size_t kDartHalo = 2 * kDartsInRound.size() - 1;

/// Rows of cells, from the south-west.
struct DartBoard {
  /// After the last row, for a vector to run on into.
  static constexpr std::size_t kSpareCells = 16;

  DartBoard(std::size_t columns, std::size_t rows);

  std::size_t width, height;
  Buffer<std::uint32_t> seeds;  ///< Random bits that aim a cell's darts.
  Buffer<std::uint32_t> ranks;  ///< More random bits. The lower wins, and a tie loses.
  Buffer<Dart> placed;
};

/// Fills `placed` from the seeds and ranks. It is right for the cells at least `kDartHalo` from every edge.
void throw_darts(DartBoard& board);

}  // namespace croft
