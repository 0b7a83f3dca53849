#pragma once

#include "croft/farm/farm_plan.hpp"

namespace croft::farm {

/// With a rule for each task. `threads` is for each batch of cells. Throws an Error for a path that Ninja cannot hold.
std::string ninja_text(const FarmPlan& plan, int threads);

}  // namespace croft::farm
