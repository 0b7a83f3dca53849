#include <fmt/core.h>

#include "croft/cli/build_arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/farm/ninja_file.hpp"

namespace croft::cli {
namespace {

struct PlanArguments : BuildArguments {
  std::string file, ninja;
  bool json = false;
};

struct TaskArguments {
  std::string plan, task;
  int threads = 0;
  bool quiet = false;
};

Status plan_command(const PlanArguments& arguments) {
  farm::PlanRequest request = arguments.plan_request();
  request.file = utf8_path(arguments.file);
  std::vector<Diagnostic> warnings;
  const farm::FarmPlan plan = farm::make_plan(request, {}, warnings);
  tell_warnings(warnings);
  if (!arguments.ninja.empty()) {
    create_folder(utf8_path(arguments.ninja).parent_path());
    write_file(utf8_path(arguments.ninja), farm::ninja_text(plan, std::max(arguments.options.evaluation.threads, 1)));
  }
  if (arguments.json) {
    print(farm::plan_text(plan));
  } else if (!arguments.quiet) {
    print(fmt::format("Planned {} in {}\n", counted(plan.tasks.size(), "task"), printable(utf8(plan.file))));
  }
  return Status::done;
}

Status task_command(const TaskArguments& arguments) {
  const farm::FarmPlan plan = farm::read_plan(utf8_path(arguments.plan));
  const farm::Task& task = farm::task_named(plan, arguments.task);
  const auto [totals, warnings] = farm::run_task(plan, task, arguments.threads);
  // The merge tells those of all, once each.
  if (task.kind == farm::Task::Kind::merge) {
    tell_warnings(warnings);
  }
  if (!arguments.quiet) {
    print(task.kind == farm::Task::Kind::whole
              ? fmt::format("Done {}.\n", task.name)
              : fmt::format("Done {}: {} in {}, of which {} had to be evaluated.\nDigest {}\n", task.name,
                            counted(totals.instances, "instance"), counted(totals.cells, "cell"),
                            with_commas(totals.cells_built), totals.digest.text()));
  }
  return Status::done;
}

}  // namespace

void add_plan(CommandLine& line) {
  auto [command, given] = add_world_command(line, "plan", "Cut a build into tasks, for a farm", plan_command);
  add_output_options(command, given);
  add_plan_options(command, given);
  command.text("--plan", "FILE", "Where to write the plan; by default, in the store", given.file);
  command.text("--ninja", "FILE", "Also write it as a Ninja file", given.ninja);
  command.flag("--json", "Also print it", given.json);
}

void add_task(CommandLine& line) {
  auto [command, given] = add_command(line, "task", "Run one task of a plan", task_command);
  TaskArguments& arguments = given;
  command.text("PLAN", "", "The file that `croft plan` wrote", arguments.plan).required();
  command.text("TASK", "", "The task's name, or its place in the list from 0", arguments.task).required();
  add_threads_option(command, arguments.threads);
  command.flag("-q,--quiet", "Print no summary", arguments.quiet);
}

}  // namespace croft::cli
