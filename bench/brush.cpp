#include <benchmark/benchmark.h>

#include "croft/world/painting.hpp"

namespace croft {
namespace {

// A drag with a radius of 16 m over samples 1 m apart, to and fro across the edges of tiles, with their encoding.
void dab(benchmark::State& state, std::string_view target, BrushKind kind) {
  World world(read_document(CROFT_BENCH_WORLDS "/brush.toml"), {});
  FileView files = world.settings().files;
  int count = 0;
  for ([[maybe_unused]] auto round : state) {
    ++count;
    const Vec2 place{count % 100 * 3.7, count % 301 * 1.3};
    files = apply_brush(world, files, target, {kind, {place}, 16, 0.1}).files;
  }
}

BENCHMARK_CAPTURE(dab, paint, "woods", BrushKind::paint)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(dab, raise, "ground", BrushKind::raise)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(dab, smooth, "ground", BrushKind::smooth)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace croft
