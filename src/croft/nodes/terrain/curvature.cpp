#include "croft/algorithms/terrain/relief.hpp"
#include "croft/algorithms/terrain/rows.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::curvature {
namespace {

constexpr Input<Raster> kTerrain{"terrain", "The heights.", {.items = Items::each}};
constexpr Param<Metres> kScale{"scale",
                               "Shapes much smaller than this are smoothed away first.",
                               {.initial = 8, .min = 0, .max = 1e4, .unit = "m"}};
constexpr Output<Raster> kCurvature{"curvature", "1 / R on top of a ball of radius R, and negative in a bowl."};
constexpr Output<Raster> kRidges{"ridges", "4 × `scale` × the curvature, held to 0 to 1."};
constexpr Output<Raster> kHollows{"hollows", "The same where the curvature is negative."};

Evaluate prepare(Setup& setup) {
  const Metres scale = std::max(setup[kScale], setup[kTerrain].spacing);
  setup.reach(kTerrain, curvature_reach(scale, setup[kTerrain].spacing));
  return [=](Run& run) {
    const Raster curvature = curvature_of(run[kTerrain], run.window(), scale);
    const auto set_mask = [&](const Output<Raster>& pin, double gain) {
      if (run.wants(pin)) {
        run.set(pin, parallel_raster(run.window(), [&](std::int64_t i, std::int64_t j) {
                  return static_cast<float>(std::clamp(gain * curvature.at(i, j), 0.0, 1.0)) + 0.0F;
                }));
      }
    };
    run.set(kCurvature, curvature);
    set_mask(kRidges, 4 * scale);
    set_mask(kHollows, -4 * scale);
  };
}

}  // namespace

extern const NodeType kType{
    .name = "curvature",
    .family = "Terrain analysis",
    .summary = "Where a terrain bulges and where it is hollow, at one scale.",
    .reach = "up to 8 × `scale`",
    .pins = {kTerrain, kScale, kCurvature, kRidges, kHollows},
    .example = R"(terrain = "@ground"
scale = 5)",
    .prepare = prepare,
};

}  // namespace croft::nodes::curvature
