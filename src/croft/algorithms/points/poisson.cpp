#include "croft/algorithms/points/poisson.hpp"

#include <cassert>
#include <utility>

#include "croft/algorithms/points/poisson_rounds.hpp"
#include "croft/core/lattice.hpp"

namespace croft {
namespace {

// Three steps of a cell are to spare. They cover each point's shift within its step, and the rounding of far positions.
constexpr Metres dart_step(Metres min_distance) { return min_distance / (kDartSteps - 3); }

DartBoard seeded_board(const Window& cells, const PoissonOptions& options) {
  DartBoard board(cells.width(), cells.height());
  std::uint32_t* seed = board.seeds.data();
  std::uint32_t* rank = board.ranks.data();
  for (std::int64_t j = cells.south; j < cells.north; ++j) {
    for (std::int64_t i = cells.west; i < cells.east; ++i) {
      const std::uint64_t bits = options.random.bits(hash_square(options.salt, i, j));
      *seed++ = static_cast<std::uint32_t>(bits);
      *rank++ = static_cast<std::uint32_t>(bits >> 32);
    }
  }
  return board;
}

// A random shift within the step keeps points from sharing coordinates.
Metres dart_coordinate(std::int64_t cell, std::uint32_t steps, std::uint32_t shift, Metres step) {
  return (static_cast<double>((cell - 1) * kDartSteps + steps) + shift * 0x1p-32) * step;
}

}  // namespace

Metres poisson_halo(Metres min_distance) { return (kDartHalo + 2) * kDartSteps * dart_step(min_distance); }

Points poisson_points(const Region& region, const PoissonOptions& options) {
  assert(options.min_distance > 0);
  const Metres step = dart_step(options.min_distance);
  // Grown, since rounding may put a point on the far edge of its cell.
  const Window cells = region.empty() ? Window{} : Window::squares(region.grown(step), kDartSteps * step);
  Buffer<std::uint64_t> ids(cells.size());
  Buffer<double> xs(cells.size());
  Buffer<double> ys(cells.size());
  DartBoard board = seeded_board(cells.grown(kDartHalo), options);
  throw_darts(board);

  std::size_t count = 0;
  for (std::int64_t j = cells.south; j < cells.north; ++j) {
    const std::size_t first = (j - cells.south + kDartHalo) * board.width + kDartHalo;
    const Dart* darts = &board.placed[first];
    for (const std::uint32_t column :
         rows_where(cells.width(), [&](std::uint32_t at) { return darts[at] != kNoDart; })) {
      const std::int64_t i = cells.west + column;
      const double x = dart_coordinate(i, darts[column] & 0xffff, board.seeds[first + column], step);
      const double y = dart_coordinate(j, darts[column] >> 16, board.ranks[first + column], step);
      ids[count] = hash_square(options.salt, i, j);
      xs[count] = x;
      ys[count] = y;
      count += region.contains(x, y) ? 1 : 0;
    }
  }
  ids.shorten(count);
  xs.shorten(count);
  ys.shorten(count);
  return Points::born_at(std::move(ids), std::move(xs), std::move(ys));
}

}  // namespace croft
