#pragma once

#include "croft/farm/store.hpp"

// The cost of a square is counted in instances and terrain samples.

namespace croft::farm {

/// For each of the plan's squares, by rows from the south: what the store's last build of them had, or else the most
/// that the graph could give there.
std::vector<double> square_costs(const FarmPlan& plan, const Store& store, World& world);

void remember_costs(const FarmPlan& plan, const Store& store, const Manifest& built);

}  // namespace croft::farm
