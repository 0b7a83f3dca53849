#include "croft/algorithms/terrain/horizon.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::occlusion {
namespace {

constexpr Input<Raster> kTerrain{"terrain", "The heights.", {.items = Items::each}};
constexpr Param<Metres> kRadius{"radius", "How far it looks.", {.initial = 50, .min = 0, .max = 1e4, .unit = "m"}};
constexpr Output<Raster> kOcclusion{"occlusion",
                                    "0 on crests and even slopes, about 0.5 in a gorge, and towards 1 in a shaft."};

Evaluate prepare(Setup& setup) {
  setup.reach(kTerrain, setup[kRadius] + setup[kTerrain].spacing);
  return
      [radius = setup[kRadius]](Run& run) { run.set(kOcclusion, occlusion_of(run[kTerrain], run.window(), radius)); };
}

}  // namespace

extern const NodeType kType{
    .name = "occlusion",
    .family = "Terrain analysis",
    .summary = "How closely the land around shuts a place in.",
    .reach = "`radius`",
    .pins = {kTerrain, kRadius, kOcclusion},
    .example = R"(terrain = "@ground"
radius = 12)",
    .prepare = prepare,
};

}  // namespace croft::nodes::occlusion
