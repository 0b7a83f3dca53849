#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "croft/core/hash.hpp"
#include "croft/data/raster.hpp"

namespace croft {

struct DrainageOptions {
  /// Water leaves at the window's edge, and wherever the ground is this low.
  float sea_level = std::numeric_limits<float>::lowest();
  /// Water runs on out of a hollow up to this deep, over its lowest pass. It ends at the bottom of a deeper one.
  float overflow_depth = 25;
  Random random;
};

/// Where water runs on a terrain: each cell sends it to one of its eight neighbours. The choice between the two that
/// lie either side of the fall line is random, so that streams follow it on average, and not the lattice. Hollows are
/// joined by a spanning tree of their passes, after Cordonnier, Bovy and Braun (2019).
class Drainage {
 public:
  /// A place in `cells_of` the heights.
  using Cell = std::int32_t;

  /// `heights` is not a crop, and has fewer than 2^31 samples.
  Drainage(const Raster& heights, const DrainageOptions& options);

  /// Where water leaves or ends, the cell itself.
  Cell receiver(Cell cell) const { return cell + offsets_[ways_[cell]]; }
  bool leaves_at(Cell cell) const { return ways_[cell] == kLeaves; }
  bool runs_diagonally(Cell cell) const { return ways_[cell] % 2 != 0; }

  /// Calls `work` on many threads with lists that together hold each cell once. A list holds whole river systems, with
  /// each cell after its receiver, and is the same on any threads.
  void for_each_system(const std::function<void(std::span<const Cell>)>& work) const;

 private:
  /// Ways 0 to 7 go counter-clockwise from east.
  static constexpr std::uint8_t kLeaves = 8, kPit = 9;

  void choose_ways(const Raster& heights, const DrainageOptions& options);
  std::vector<Cell> cross_flats(const float* heights, Random random);
  void find_donors();
  std::vector<Cell> cells_with(std::uint8_t way) const;
  void add_upstream(Cell root, std::vector<Cell>& cells) const;
  void overflow(const std::vector<Cell>& pits, const float* heights, const DrainageOptions& options);
  void turn_round(Cell from, Cell to);

  Window window_;
  std::array<Cell, 10> offsets_;
  Buffer<std::uint8_t> ways_;
  /// A bit for each neighbour that sends its water here.
  Buffer<std::uint8_t> donors_;
  std::vector<Cell> mouths_;
};

}  // namespace croft
