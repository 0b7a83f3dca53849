#pragma once

#include "croft/farm/farm_plan.hpp"

namespace croft::farm {

struct TaskOutcome {
  /// Of its cells, or for the merge of all.
  BuildTotals totals;
  /// For the merge, those of all the tasks.
  std::vector<Diagnostic> warnings;
};

/// Does what is left of one task, and notes in the store that it is done, or its Error. It is refused if the program or
/// the world's files are not those of the plan. `threads` is 0 for all.
TaskOutcome run_task(const FarmPlan& plan, const Task& task, int threads);

}  // namespace croft::farm
