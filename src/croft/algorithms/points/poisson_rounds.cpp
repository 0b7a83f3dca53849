#include "croft/algorithms/points/poisson_rounds.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "croft/algorithms/points/poisson_rounds.cpp"
#include <hwy/foreach_target.h>

#include "croft/core/float_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace croft::HWY_NAMESPACE {
namespace {

// Each lane is a cell, and a vector is a run of cells in a row.
using Cells = hn::RebindToSigned<Hashes>;
using CellLanes = hn::Vec<Cells>;
static_assert(hn::MaxLanes(Cells()) <= DartBoard::kSpareCells);

struct Offset {
  int i, j;
};
constexpr std::array<Offset, 8> kAround{{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

// Roberts's R2 sequence, in 16 bits for each axis. From any start it covers a cell more evenly than random darts do.
constexpr std::uint32_t kDartStride = 37345U << 16 | 49471U;

HWY_INLINE CellLanes load_cells(const std::uint32_t* cells) { return hn::BitCast(Cells(), hn::LoadU(Hashes(), cells)); }
HWY_INLINE void store_cells(CellLanes lanes, std::uint32_t* cells) {
  hn::StoreU(hn::BitCast(Hashes(), lanes), Hashes(), cells);
}

HWY_INLINE CellLanes dart_from(HashLanes bits) {
  static_assert(kDartSteps == 1 << 12);
  return hn::BitCast(Cells(), hn::OrAnd(hashes(kDartOrigin), hn::ShiftRight<4>(bits), hashes(0x0fff0fff)));
}

// A neighbour's dart, measured as the cell's own are.
HWY_INLINE CellLanes dart_of(const Dart* cell, Offset offset, std::ptrdiff_t width) {
  const int shift = (offset.j * 0x10000 + offset.i) * static_cast<int>(kDartSteps);
  return load_cells(cell + offset.j * width + offset.i) + hn::Set(Cells(), shift);
}

HWY_INLINE CellLanes squared_distance(CellLanes a, CellLanes b) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
  // Here one instruction squares both halves of a lane and adds them.
  const hn::Repartition<std::int16_t, Cells> halves;
  const auto apart = hn::BitCast(halves, a) - hn::BitCast(halves, b);
  CellLanes unused = hn::Zero(Cells());
  return hn::ReorderWidenMulAccumulate(Cells(), apart, apart, hn::Zero(Cells()), unused);
#else
  const CellLanes low = hn::Set(Cells(), 0xffff);
  const CellLanes dx = hn::And(a, low) - hn::And(b, low);
  const CellLanes dy = hn::ShiftRight<16>(a) - hn::ShiftRight<16>(b);
  return dx * dx + dy * dy;
#endif
}

HWY_INLINE hn::Mask<Cells> too_near(CellLanes square) { return square < hn::Set(Cells(), kDartSteps * kDartSteps); }

// The first of `count` darts that is clear of the placed ones, in cells that are still empty.
HWY_INLINE CellLanes proposal(const Dart* placed, std::ptrdiff_t width, HashLanes first_bits, int count) {
  std::array<CellLanes, kAround.size()> around;
#pragma GCC unroll 8
  for (std::size_t side = 0; side < kAround.size(); ++side) {
    around[side] = dart_of(placed, kAround[side], width);
  }
  const CellLanes none = hn::Set(Cells(), kNoDart);
  const auto empty = load_cells(placed) == none;
  if (hn::AllFalse(Cells(), empty)) {
    return none;
  }
  CellLanes chosen = none;
  HashLanes bits = first_bits + hashes(kDartStride * count);
  for (int left = count; left > 0; --left) {
    bits -= hashes(kDartStride);
    const CellLanes dart = dart_from(bits);
    CellLanes nearest = squared_distance(dart, around[0]);
#pragma GCC unroll 8
    for (std::size_t side = 1; side < kAround.size(); ++side) {
      nearest = hn::Min(nearest, squared_distance(dart, around[side]));
    }
    chosen = hn::IfThenElse(too_near(nearest), chosen, dart);
  }
  return hn::IfThenElse(empty, chosen, none);
}

// A cell's proposal, unless a neighbour's beats it.
HWY_INLINE CellLanes unbeaten(const Dart* proposed, const std::uint32_t* ranks, std::ptrdiff_t width) {
  const CellLanes dart = load_cells(proposed);
  const CellLanes rank = load_cells(ranks);
  CellLanes result = dart;
#pragma GCC unroll 8
  for (const Offset offset : kAround) {
    const auto wins = rank < load_cells(ranks + offset.j * width + offset.i);
    const auto near = too_near(squared_distance(dart, dart_of(proposed, offset, width)));
    result = hn::IfThenElse(hn::AndNot(wins, near), hn::Set(Cells(), kNoDart), result);
  }
  return result;
}

// Calls `body(cell)` for vectors that cover the cells `margin` or more from every edge. A row's last vector runs on
// into cells that no longer matter, unless it reaches those of the next row, where it does just what that row does.
template <class Body>
HWY_INLINE void for_cells_within(const DartBoard& board, std::size_t margin, const Body& body) {
  const std::size_t width = board.width;
  for (std::size_t row = margin, top = board.height - margin; row < top; ++row) {
    for (std::size_t cell = row * width + margin; cell < (row + 1) * width - margin; cell += hn::Lanes(Cells())) {
      body(cell);
    }
  }
}

void throw_all_rounds(DartBoard& board) {
  const auto width = static_cast<std::ptrdiff_t>(board.width);
  const std::uint32_t* seeds = board.seeds.data();
  const std::uint32_t* ranks = board.ranks.data();
  Dart* placed = board.placed.data();
  Buffer<Dart> proposals(board.placed.size());
  Dart* proposed = proposals.data();
  for_each_vector(Cells(), proposals.size(), [&](auto step) HWY_ATTR {
    step.store(Hashes(), hn::BitCast(Hashes(), dart_from(step.load(Hashes(), seeds))), proposed);
    step.store(Hashes(), hashes(kNoDart), placed);
  });

  std::uint32_t thrown = 0;
  for (std::size_t round = 0; round < kDartsInRound.size(); ++round) {
    const int count = kDartsInRound[round];
    if (round > 0) {
      for_cells_within(board, 2 * round, [&](std::size_t cell) HWY_ATTR {
        const HashLanes bits = hn::LoadU(Hashes(), seeds + cell) + hashes(kDartStride * thrown);
        store_cells(proposal(placed + cell, width, bits, count), proposed + cell);
      });
    }
    for_cells_within(board, 2 * round + 1, [&](std::size_t cell) HWY_ATTR {
      store_cells(hn::Min(load_cells(placed + cell), unbeaten(proposed + cell, ranks + cell, width)), placed + cell);
    });
    thrown += count;
  }
}

}  // namespace
}  // namespace croft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace croft {

HWY_EXPORT(throw_all_rounds);

DartBoard::DartBoard(std::size_t columns, std::size_t rows) : width(columns), height(rows) {
  const std::size_t size = width * height + kSpareCells;
  seeds = Buffer<std::uint32_t>(size);
  ranks = Buffer<std::uint32_t>(size);
  placed = Buffer<Dart>(size);
  std::fill(seeds.begin() + width * height, seeds.end(), 0);
  std::fill(ranks.begin() + width * height, ranks.end(), 0);
}

void throw_darts(DartBoard& board) { HWY_DYNAMIC_DISPATCH(throw_all_rounds)(board); }

}  // namespace croft
#endif
