#include "croft/graph/node.hpp"

namespace croft::nodes::terrain {
namespace {

constexpr Input<Raster> kHeight{"height", "The heights, in metres.", {.items = Items::each}};
constexpr Output<Raster> kTerrain{"terrain", "The same heights."};

Evaluate prepare(Setup& /*setup*/) {
  return [](Run& run) { run.set(kTerrain, run[kHeight]); };
}

}  // namespace

extern const NodeType kType{
    .name = "terrain",
    .family = "Outputs",
    .summary = "Makes a raster the world's terrain.",
    .pins = {kHeight, kTerrain},
    .product = Product::terrain,
    .example = R"(height = "@ground")",
    .prepare = prepare,
};

}  // namespace croft::nodes::terrain
