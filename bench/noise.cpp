#include "croft/algorithms/raster/noise.hpp"

#include <benchmark/benchmark.h>

#include <string>
#include <utility>
#include <vector>

#include "croft/core/hash.hpp"
#include "croft/core/instruction_sets.hpp"

namespace croft {
namespace {

// Items are point-octaves.
void noise_at_points(benchmark::State& state, NoiseBasis basis, const InstructionSet& set) {
  const ForcedInstructionSet forced(set);
  const NoiseOptions options{.basis = basis, .octaves = 4};
  constexpr std::size_t kCount = 16'384;
  std::vector<double> x(kCount);
  std::vector<double> y(kCount);
  std::vector<double> out(kCount);
  for (std::size_t row = 0; row < kCount; ++row) {
    x[row] = 4096 * Random{0}.fraction(2 * row);
    y[row] = 4096 * Random{0}.fraction(2 * row + 1);
  }
  for ([[maybe_unused]] auto pass : state) {
    noise_at(options, x, y, out);
    benchmark::DoNotOptimize(out.data());
  }
  state.SetItemsProcessed(state.iterations() * kCount * options.octaves);
}

void noise_on_raster(benchmark::State& state, NoiseBasis basis, const InstructionSet& set) {
  const ForcedInstructionSet forced(set);
  const NoiseOptions options{.basis = basis, .octaves = 4};
  const Window window{1, 0, 0, 256, 256};
  for ([[maybe_unused]] auto pass : state) {
    benchmark::DoNotOptimize(noise_raster(options, window));
  }
  state.SetItemsProcessed(state.iterations() * window.size() * options.octaves);
}

const bool kNoiseRegistered = [] {
  for (const auto& [name, basis] :
       {std::pair{"gradient", NoiseBasis::gradient}, std::pair{"simplex", NoiseBasis::simplex},
        std::pair{"cellular", NoiseBasis::cellular}}) {
    const std::string family = std::string("noise/") + name;
    for (const InstructionSet& set : instruction_sets()) {
      benchmark::RegisterBenchmark((family + "/points/" + set.name).c_str(), noise_at_points, basis, set);
      benchmark::RegisterBenchmark((family + "/raster/" + set.name).c_str(), noise_on_raster, basis, set);
    }
  }
  return true;
}();

}  // namespace
}  // namespace croft
