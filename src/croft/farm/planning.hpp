#pragma once

#include "croft/farm/farm_plan.hpp"

namespace croft::farm {

struct PlanRequest {
  /// Its region is not looked at.
  Order order;
  /// By default, the world's bounds.
  std::optional<Region> region;
  /// How many batches of cells; by default, as many as are worth a process each.
  std::size_t batches = 0;
  /// By default, in the store.
  std::filesystem::path file;
};

/// Plans a build and writes the plan's file, with no more evaluating than `croft check` does. Throws an Error for all
/// that that would find.
FarmPlan make_plan(const PlanRequest& request, const FileView& files, std::vector<Diagnostic>& warnings);

}  // namespace croft::farm
