#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "croft/engine/disk_cache.hpp"
#include "croft/output/export_settings.hpp"
#include "croft/world/world.hpp"

namespace croft::farm {

struct Task {
  enum class Kind { whole, cells, merge };

  std::string name;
  Kind kind = Kind::cells;
  /// The names of earlier tasks.
  std::vector<std::string> needs;
  /// Of `whole`: the node whose whole-area work it does. With none, it does all such work that is left.
  std::string node;
  /// Of `cells`: squares of the world's own grid. It builds each cell, of any grid, whose south-west corner is there.
  Window squares;
  /// Of `cells`: about how many instances and samples that is.
  double cost = 0;
};

/// What is to be built, and where.
struct Order {
  /// The world's file.
  std::filesystem::path world;
  std::filesystem::path store, output;
  WorldOptions options;
  Region region;
  std::vector<std::string> formats;
  ExportSettings settings;
  /// Whether cells of earlier builds may be used again.
  bool trusts_store = true;
  std::uint64_t cache_size = kUsualDiskCacheBytes;
};

/// What the results depend on, which must be the same on every machine.
struct Inputs {
  std::string version;
  std::uint64_t source = 0, plugins = 0;
  /// The hash of each, by its path from the world's folder.
  std::map<std::string, std::uint64_t> files;
};

struct FarmPlan {
  /// No two plans have the same.
  std::string id;
  Order order;
  Inputs inputs;
  /// All that the tasks share out.
  Window squares;
  /// Each after those that it needs. The last is the merge.
  std::vector<Task> tasks;
  /// Where it is written.
  std::filesystem::path file;
};

/// Paths in it are from its own folder, so that it can move with the world and the store.
std::string plan_text(const FarmPlan& plan);
/// Throws an Error located at the file.
FarmPlan read_plan(const std::filesystem::path& file);

/// By its name, or its place in the list from 0. Throws an Error if there is none.
const Task& task_named(const FarmPlan& plan, const std::string& name);

}  // namespace croft::farm
