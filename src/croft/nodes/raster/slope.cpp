#include "croft/algorithms/raster/slope.hpp"

#include "croft/graph/node.hpp"

namespace croft::nodes::slope {
namespace {

constexpr Input<Raster> kTerrain{"terrain", "The heights.", {.items = Items::each}};
constexpr Output<Raster> kSlope{"slope", "Degrees from level."};

Evaluate prepare(Setup& setup) {
  setup.reach(kTerrain, setup[kTerrain].spacing);
  return [](Run& run) { run.set(kSlope, slope_of(run[kTerrain], run.window())); };
}

}  // namespace

extern const NodeType kType{
    .name = "slope",
    .family = "Rasters",
    .summary = "How steep a terrain is.",
    .reach = "one sample",
    .pins = {kTerrain, kSlope},
    .example = R"(terrain = "@ground")",
    .prepare = prepare,
};

}  // namespace croft::nodes::slope
