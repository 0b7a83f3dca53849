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
  /// Whether a terrain that is too large for a format is refused now, and not only by the merge.
  bool checks_size = true;
};

/// Of a world's folder or file: that file, in its real folder. Its own name stays, though it be a link, since the
/// world's other files lie beside that.
std::filesystem::path real_world_file(const std::filesystem::path& world);
/// With that file, and with the real paths of the output and of the store, which by default is in the world's folder.
Order with_real_paths(Order order);

/// Plans a build and writes the plan's file, with no more evaluating than `croft check` does. Throws an Error for all
/// that that would find.
FarmPlan make_plan(const PlanRequest& request, const FileView& files, std::vector<Diagnostic>& warnings);

}  // namespace croft::farm
