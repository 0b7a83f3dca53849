#include "croft/graph/node.hpp"
#include "croft/nodes/volume_cover.hpp"

namespace croft::nodes::difference {
namespace {

constexpr Input<Points> kPoints{"points", "The points.", {.items = Items::each}};
constexpr Choice<CutMode> kMode{"mode",
                                "Any cover drops a point; or its density is held to 1 - cover; or it loses the cover; "
                                "or the cover is its chance of being dropped.",
                                kCutModes};
constexpr Output<Points> kKept{"kept", "Those outside, and those that have some density left."};
constexpr Output<Points> kRest{"rest", "The others, as they came."};

Evaluate prepare(Setup& setup) { return prepare_cut(setup, {kPoints, kMode, kKept, kRest}, KeptSide::outside); }

}  // namespace

extern const NodeType kType{
    .name = "difference",
    .family = "Volumes",
    .summary = "Drops or thins the points that are inside volumes.",
    .reach = "the size of the bounds, and `margin`",
    .pins = {kPoints, kVolumes, kMode, kTested, kTestInPlan, kMargin, kFalloff, kFill, kKept, kRest},
    .example = R"(points = "@crowd"
volumes = "@houses"
test = "bounds"
mode = "subtractive")",
    .prepare = prepare,
};

}  // namespace croft::nodes::difference
