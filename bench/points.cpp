#include <benchmark/benchmark.h>

#include <cmath>
#include <string>
#include <vector>

#include "croft/algorithms/points/poisson.hpp"
#include "croft/algorithms/points/thinning.hpp"
#include "croft/core/instruction_sets.hpp"
#include "croft/core/lattice.hpp"

namespace croft {
namespace {

// 2048 m square at 2 m, in tiles. Items are the points made.
void poisson_in_tiles(benchmark::State& state, Metres tile, const InstructionSet& set) {
  const ForcedInstructionSet forced(set);
  const Window tiles = Window::squares({0, 0, 2048, 2048}, tile);
  std::size_t made = 0;
  for ([[maybe_unused]] auto pass : state) {
    for (std::int64_t j = 0; j < tiles.north; ++j) {
      for (std::int64_t i = 0; i < tiles.east; ++i) {
        made += poisson_points(tiles.square(i, j), {.min_distance = 2}).size;
      }
    }
  }
  state.SetItemsProcessed(made);
}

struct ThinningCase {
  const char* name;
  double density;    // Per min_distance squared.
  Metres clump_gap;  // Every other point is moved this far north-east.
};

// Items are the points given.
void thinning_of(benchmark::State& state, const ThinningCase& input, const InstructionSet& set) {
  const ForcedInstructionSet forced(set);
  constexpr std::size_t kCount = 65'536;
  const Metres side = std::sqrt(kCount / input.density);
  std::vector<double> x(kCount);
  std::vector<double> y(kCount);
  std::vector<std::uint64_t> ranks(kCount);
  for (std::size_t row = 0; row < kCount; ++row) {
    const Metres shift = row % 2 == 0 ? 0 : input.clump_gap;
    x[row] = shift + side * Random{0}.fraction(3 * row);
    y[row] = shift + side * Random{0}.fraction(3 * row + 1);
    ranks[row] = Random{0}.bits(3 * row + 2);
  }
  for ([[maybe_unused]] auto pass : state) {
    benchmark::DoNotOptimize(thin_by_rank(x, y, ranks, 1));
  }
  state.SetItemsProcessed(state.iterations() * kCount);
}

const bool kPointsRegistered = [] {
  for (const InstructionSet& set : instruction_sets()) {
    for (const int tile : {256, 2048}) {
      const std::string name = "poisson/tiles_of_" + std::to_string(tile) + "/" + set.name;
      benchmark::RegisterBenchmark(name.c_str(), poisson_in_tiles, tile, set)->Unit(benchmark::kMillisecond);
    }
    for (const ThinningCase& input :
         {ThinningCase{"sparse", 0.001, 0}, ThinningCase{"light", 0.6, 0}, ThinningCase{"dense", 3.6, 0},
          ThinningCase{"crowded", 3000, 0}, ThinningCase{"far_clumps", 3.6, 1e7}}) {
      const std::string name = std::string("thinning/") + input.name + "/" + set.name;
      benchmark::RegisterBenchmark(name.c_str(), thinning_of, input, set)->Unit(benchmark::kMillisecond);
    }
  }
  return true;
}();

}  // namespace
}  // namespace croft
