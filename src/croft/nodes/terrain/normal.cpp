#include "croft/algorithms/terrain/relief.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::normal {
namespace {

constexpr Input<Raster> kTerrain{"terrain", "The heights.", {.items = Items::each}};
constexpr Output<Raster> kUp{"z", "From 1 on level ground towards 0 on a cliff."};
constexpr Output<Raster> kEast{"x", "From -1 to 1; positive where the ground faces east."};
constexpr Output<Raster> kNorth{"y", "From -1 to 1; positive where the ground faces north."};

Evaluate prepare(Setup& setup) {
  setup.reach(kTerrain, setup[kTerrain].spacing);
  return [](Run& run) {
    const auto [east, north, up] = normals_of(run[kTerrain], run.window());
    run.set(kUp, up);
    run.set(kEast, east);
    run.set(kNorth, north);
  };
}

}  // namespace

extern const NodeType kType{
    .name = "normal",
    .family = "Terrain analysis",
    .summary = "The parts of a terrain's unit normal.",
    .reach = "one sample",
    .pins = {kTerrain, kUp, kEast, kNorth},
    .example = R"(terrain = "@ground")",
    .prepare = prepare,
};

}  // namespace croft::nodes::normal
