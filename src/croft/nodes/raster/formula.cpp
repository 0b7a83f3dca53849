#include "croft/graph/node.hpp"

namespace croft::nodes::formula {
namespace {

constexpr Param<Expression> kValue{"value", "Each sample's value, from `x`, `y` and other rasters."};
constexpr Output<Raster> kResult{"result", "The values."};

Evaluate prepare(Setup& setup) {
  return [value = setup.numeric_formula(kValue)](Run& run) { run.set(kResult, run.compute(value, run.window())); };
}

}  // namespace

extern const NodeType kType{
    .name = "formula",
    .family = "Rasters",
    .summary = "A raster from an expression: sums of terrains, blends of masks, or any shape.",
    .pins = {kValue, kResult},
    .example = R"toml(value = "max(@ground, 8) + 2 * sin(x / 9)")toml",
    .prepare = prepare,
};

}  // namespace croft::nodes::formula
