#include "croft/nodes/mask_reach.hpp"

namespace croft::nodes::shrink {

using namespace mask_reach;

extern const NodeType kType{
    .name = "shrink",
    .family = "Masks",
    .summary = "Narrows a mask: each sample becomes the least within the radius.",
    .reach = "`radius`",
    .pins = {kMask, kRadius, kResult},
    .example = R"(mask = "@patches"
radius = 4)",
    .prepare = [](Setup& setup) { return prepare_extremes(setup, {Extreme::least}); },
};

}  // namespace croft::nodes::shrink
