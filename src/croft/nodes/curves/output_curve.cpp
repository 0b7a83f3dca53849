#include "croft/graph/node.hpp"

namespace croft::nodes::output_curve {
namespace {

constexpr Input<Curves> kCurves{"curves", "The curves.", {.items = Items::each}};
constexpr Output<Curves> kBuilt{"curves", "The same curves."};

Evaluate prepare(Setup& /*setup*/) {
  return [](Run& run) { run.set(kBuilt, run[kCurves]); };
}

}  // namespace

extern const NodeType kType{
    .name = "output_curve",
    .family = "Outputs",
    .summary =
        "Adds curves to the world, as an engine's splines: for traffic, patrols or cameras. Each belongs whole "
        "to the cell and the region that hold the middle of its bounds.",
    .pins = {kCurves, kBuilt},
    .product = Product::curves,
    .example = R"(curves = "@road")",
    .prepare = prepare,
};

}  // namespace croft::nodes::output_curve
