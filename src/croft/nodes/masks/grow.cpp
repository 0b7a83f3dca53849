#include "croft/nodes/mask_reach.hpp"

namespace croft::nodes::grow {

using namespace mask_reach;

extern const NodeType kType{
    .name = "grow",
    .family = "Masks",
    .summary = "Widens a mask: each sample becomes the greatest within the radius.",
    .reach = "`radius`",
    .pins = {kMask, kRadius, kResult},
    .example = R"(mask = "@patches > 0.7"
radius = 4)",
    .prepare = [](Setup& setup) { return prepare_extremes(setup, {Extreme::greatest}); },
};

}  // namespace croft::nodes::grow
