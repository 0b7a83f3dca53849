#include "croft/nodes/mask_reach.hpp"

namespace croft::nodes::open {

using namespace mask_reach;

extern const NodeType kType{
    .name = "open",
    .family = "Masks",
    .summary = "Shrinks a mask and grows it again, which removes specks and thin parts.",
    .reach = "twice `radius`",
    .pins = {kMask, kRadius, kResult},
    .example = R"(mask = "@patches > 0.5"
radius = 3)",
    .prepare = [](Setup& setup) { return prepare_extremes(setup, {Extreme::least, Extreme::greatest}); },
};

}  // namespace croft::nodes::open
