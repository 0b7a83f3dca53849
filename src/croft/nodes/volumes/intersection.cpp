#include "croft/graph/node.hpp"
#include "croft/nodes/volume_cover.hpp"

namespace croft::nodes::intersection {
namespace {

constexpr Input<Points> kPoints{"points", "The points.", {.items = Items::each}};
constexpr Choice<CutMode> kMode{"mode",
                                "Any cover keeps a point; or its density is held to the cover; or it loses 1 - cover; "
                                "or the cover is its chance of being kept.",
                                kCutModes};
constexpr Output<Points> kKept{"kept", "Those inside that have some density left."};
constexpr Output<Points> kRest{"rest", "The others, as they came."};

Evaluate prepare(Setup& setup) { return prepare_cut(setup, {kPoints, kMode, kKept, kRest}, KeptSide::inside); }

}  // namespace

extern const NodeType kType{
    .name = "intersection",
    .family = "Volumes",
    .summary = "Drops or thins the points that are outside volumes.",
    .reach = "the size of the bounds, and `margin`",
    .pins = {kPoints, kVolumes, kMode, kTested, kTestInPlan, kMargin, kFalloff, kFill, kKept, kRest},
    .example = R"(points = "@crowd"
volumes = "@yard"
mode = "random"
margin = -2
falloff = 8)",
    .prepare = prepare,
};

}  // namespace croft::nodes::intersection
