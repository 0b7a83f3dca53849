#pragma once

#include "croft/cli/arguments.hpp"
#include "croft/farm/planning.hpp"
#include "croft/farm/slurm.hpp"

namespace croft::cli {

/// What `build`, `plan` and `serve` have in common.
struct BuildArguments : Arguments {
  std::string output;
  std::vector<std::string> formats;
  ExportSettings settings;
  std::string store;
  int tasks = 0;
  bool on_slurm = false;
  std::vector<std::string> farm_words;

  /// Whether any format but `none` is asked for.
  bool writes() const;
  /// Throws an Error if it is named like a file.
  std::filesystem::path output_folder() const;
  farm::PlanRequest plan_request() const;
  farm::SlurmOptions slurm_options() const;
};

/// The folder, the formats and their settings.
void add_output_options(Command& command, BuildArguments& arguments);
/// The store, and the number of tasks.
void add_plan_options(Command& command, BuildArguments& arguments);
/// Those, and the scheduler.
void add_farm_options(Command& command, BuildArguments& arguments);

}  // namespace croft::cli
