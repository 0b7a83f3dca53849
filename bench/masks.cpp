// The mask nodes on the engine, fed with a mask that is in memory.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "croft/world/world.hpp"
#include "job.hpp"

namespace croft {
namespace {

constexpr std::int64_t kMaskSide = 4096;
constexpr std::int64_t kWidestMargin = 512;

// A thousand discs. Beyond the square, its edge repeats.
Raster mask_of_discs() {
  const Window square{1, 0, 0, kMaskSide, kMaskSide};
  std::vector<bool> is_set(square.size());
  for (std::uint64_t disc = 0; disc < 1000; ++disc) {
    const auto x = static_cast<std::int64_t>(kMaskSide * stream(3, 3 * disc));
    const auto y = static_cast<std::int64_t>(kMaskSide * stream(3, 3 * disc + 1));
    const auto radius = 2 + static_cast<std::int64_t>(32 * stream(3, 3 * disc + 2));
    const Window box = overlap(square, Window{1, x, y, x + 1, y + 1}.grown(radius));
    for (std::int64_t j = box.south; j < box.north; ++j) {
      for (std::int64_t i = box.west; i < box.east; ++i) {
        if ((i - x) * (i - x) + (j - y) * (j - y) <= radius * radius) {
          is_set[j * kMaskSide + i] = true;
        }
      }
    }
  }
  const Window all = square.grown(kWidestMargin);
  const auto inside = [](std::int64_t index) { return std::clamp<std::int64_t>(index, 0, kMaskSide - 1); };
  Raster mask(all);
  for (std::int64_t j = all.south; j < all.north; ++j) {
    for (std::int64_t i = all.west; i < all.east; ++i) {
      mask.row(j)[i - all.west] = is_set[inside(j) * kMaskSide + inside(i)] ? 1 : 0;
    }
  }
  return mask;
}

const Raster& discs() {
  static const Raster mask = mask_of_discs();
  return mask;
}

constexpr Output<Raster> kDiscsServed{"mask", ""};

const NodeType kDiscs{.name = "discs", .pins = {kDiscsServed}, .prepare = [](Setup&) -> Evaluate {
                        return [](Run& run) { run.set(kDiscsServed, discs().cropped(run.window())); };
                      }};

// Planning, gathering each tile's input and the node's work are timed, with nothing kept from the run before.
void mask_job(benchmark::State& state, const std::string& node, int size) {
  const Document document = read_document(CROFT_BENCH_WORLDS "/masks.toml");
  std::vector<const NodeType*> types(standard_nodes().begin(), standard_nodes().end());
  types.push_back(&kDiscs);
  const auto scan = [&](const std::function<void(const Data&)>& see) {
    World world(
        document,
        {.parameters = {"size=" + std::to_string(size)}, .evaluation = {.threads = kJobThreads}, .node_types = types});
    world.evaluator().scan(world.wire(node).items[0].slot, world.settings().bounds, see);
  };
  double sum = 0;
  scan([&](const Data& part) {
    const auto& raster = std::get<Raster>(part);
    for (std::int64_t j = raster.window().south; j < raster.window().north; ++j) {
      sum = std::accumulate(raster.row(j).begin(), raster.row(j).end(), sum);
    }
  });
  for ([[maybe_unused]] auto pass : state) {
    scan([](const Data&) {});
  }
  state.counters["sum"] = sum;
}

const bool kMasksRegistered = [] {
  const auto add = [](const std::string& node, std::initializer_list<int> sizes) {
    for (const int size : sizes) {
      as_job(benchmark::RegisterBenchmark(("mask/" + node + "/" + std::to_string(size)).c_str(), mask_job, node, size));
    }
  };
  add("blur", {2, 8, 32});
  add("grow", {8, 32, 128});
  add("grow_soft", {8, 32, 128});
  add("distance_field", {8, 32, 128, kWidestMargin});
  return true;
}();

}  // namespace
}  // namespace croft
