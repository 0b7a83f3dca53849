#pragma once

#include "croft/farm/farm_plan.hpp"

namespace croft::farm {

/// A task for each node that surveys a whole area for the region, after those that it reads. If there are any, or any
/// curves or meshes are made, a last one does all else that is made once.
std::vector<Task> whole_area_tasks(World& world, const Region& region);

/// Its results go to the world's disk cache.
void run_whole_area_task(World& world, const Region& region, const Task& task);

}  // namespace croft::farm
