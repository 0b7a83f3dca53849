#include "croft/nodes/mask_reach.hpp"

namespace croft::nodes::close {

using namespace mask_reach;

extern const NodeType kType{
    .name = "close",
    .family = "Masks",
    .summary = "Grows a mask and shrinks it again, which fills gaps and joins near neighbours.",
    .reach = "twice `radius`",
    .pins = {kMask, kRadius, kResult},
    .example = R"(mask = "@patches > 0.6"
radius = 5)",
    .prepare = [](Setup& setup) { return prepare_extremes(setup, {Extreme::greatest, Extreme::least}); },
};

}  // namespace croft::nodes::close
