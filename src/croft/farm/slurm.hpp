#pragma once

#include <functional>
#include <set>

#include "croft/farm/tasks.hpp"

namespace croft::farm {

struct SlurmOptions {
  /// For `sbatch`, such as "--partition=builds".
  std::vector<std::string> words;
  /// For each task; 0 for what Slurm gives it.
  int threads = 0;
  /// Told often which tasks are done.
  std::function<void(const std::set<std::string>&)> progress;
  /// Told when tasks are submitted again.
  std::function<void(const std::string&)> note;
  /// Asked often. If it holds, Cancelled is thrown.
  std::function<bool()> is_cancelled;
};

/// Runs the plan's tasks as job arrays, and then the merge in this process. A task that dies is tried three times; one
/// that fails with an Error ends the build with that. However it ends, it leaves no job behind.
TaskOutcome build_on_slurm(const FarmPlan& plan, const SlurmOptions& options);

}  // namespace croft::farm
