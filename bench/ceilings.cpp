// What the machine can do on two threads, for the other figures to be set against.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <vector>

#include "croft/core/parallel.hpp"

namespace croft::bench {
namespace {

// Each byte is read once and written once, and there are far more than any cache holds.
void copy_memory(benchmark::State& state) {
  constexpr std::size_t kHalf = std::size_t{128} << 20;
  const std::vector<char> from(2 * kHalf, 1);
  std::vector<char> to(2 * kHalf);
  for ([[maybe_unused]] const auto turn : state) {
    with_threads(2, [&] {
      parallel_for(2, [&](std::size_t half) { std::copy_n(&from[half * kHalf], kHalf, &to[half * kHalf]); });
    });
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(2 * kHalf));
}

BENCHMARK(copy_memory)->Name("ceiling/copy")->UseRealTime();

}  // namespace
}  // namespace croft::bench
