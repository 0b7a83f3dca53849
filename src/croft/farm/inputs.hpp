#pragma once

#include "croft/farm/farm_plan.hpp"

namespace croft::farm {

/// Of a world that has been opened through that view, and planned.
Inputs inputs_of(const std::filesystem::path& world_file, const FileView& files);

// These throw an Error that says what differs from the plan.

void check_program(const FarmPlan& plan);
/// Those that have been read or listed through the view so far.
void check_files_used(const FarmPlan& plan, const FileView& files);
/// For a world that has been planned, and so has come upon all its files.
void check_no_file_missing(const FarmPlan& plan, const FileView& files);

/// The words that run one of the plan's tasks, but for its name.
std::vector<std::string> task_command(const FarmPlan& plan);

}  // namespace croft::farm
