#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <thread>

#include "croft/cli/build_arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/programs.hpp"
#include "croft/core/stopwatch.hpp"
#include "croft/core/text.hpp"
#include "croft/engine/memory_cache.hpp"
#include "croft/output/export.hpp"
#include "croft/output/json_text.hpp"
#include "croft/world/hand_edits.hpp"

namespace croft::cli {
namespace {

struct BuildCommandArguments : BuildArguments {
  bool watch = false;
  bool json = false;
};

std::string summary_json(std::span<const NodeRecord> records, const BuildTotals& totals, double seconds) {
  nlohmann::ordered_json summary{{"instances", totals.instances},
                                 {"terrain_samples", totals.terrain_samples},
                                 {"mesh_faces", totals.mesh_faces},
                                 {"digest", totals.digest.text()},
                                 {"cells", totals.cells},
                                 {"cells_built", totals.cells_built},
                                 {"seconds", seconds},
                                 {"nodes", nlohmann::json::array()}};
  for (const NodeRecord& record : records) {
    summary["nodes"].push_back(
        {{"name", record.node}, {"type", record.type}, {"count", record.count}, {"seconds", record.seconds}});
  }
  return json_text(summary) + "\n";
}

std::string nodes_text(World& world) {
  std::vector<std::vector<std::string>> rows{{"node", "type", "count", "", "time"}};
  for (const NodeRecord& record : world.records()) {
    rows.push_back({record.node, std::string(record.type), record.used ? with_commas(record.count) : "",
                    record.used ? std::string(unit_name(record.kind, record.count)) : "not used",
                    record.used ? fmt::format("{:.1f} ms", record.seconds * 1000) : ""});
  }
  return text_table(rows, "llrlr");
}

std::string totals_text(const BuildTotals& totals, double seconds) {
  const std::string faces = totals.mesh_faces > 0 ? ", " + counted(totals.mesh_faces, "mesh face") : "";
  const std::string kept =
      totals.cells_built < totals.cells
          ? fmt::format("Evaluated {}; the others had not changed.\n", counted(totals.cells_built, "cell"))
          : "";
  return fmt::format("Built {}{} and {} in {}, in {:.2f} s.\n{}Digest {}\n", counted(totals.instances, "instance"),
                     faces, counted(totals.terrain_samples, "terrain sample"), counted(totals.cells, "cell"), seconds,
                     kept, totals.digest.text());
}

std::string written_text(const BuildArguments& arguments, const std::string& deletions) {
  return arguments.writes() ? fmt::format("Written to {}\n{}", printable(utf8(arguments.output_folder())), deletions)
                            : "";
}

void build_on_farm(const BuildCommandArguments& arguments) {
  const auto start = std::chrono::steady_clock::now();
  std::string deletions;
  farm::PlanRequest request = arguments.plan_request();
  request.order.settings = telling_of_deletions(arguments.settings, deletions);
  std::vector<Diagnostic> warnings;
  const farm::FarmPlan plan = farm::make_plan(request, {}, warnings);
  farm::TaskOutcome outcome;
  {
    const InterruptWatch interrupts;
    ProgressBar bar(!arguments.quiet);
    farm::SlurmOptions options = arguments.slurm_options();
    options.progress = [&](const auto& done) {
      bar.show(static_cast<double>(done.size()) / static_cast<double>(plan.tasks.size()));
    };
    options.is_cancelled = InterruptWatch::was_interrupted;
    outcome = farm::build_on_slurm(plan, options);
  }
  std::ranges::move(outcome.warnings, std::back_inserter(warnings));
  tidy_diagnostics(warnings);
  tell_warnings(warnings);
  if (arguments.json) {
    print(summary_json({}, outcome.totals, seconds_since(start)));
  } else if (!arguments.quiet) {
    print(totals_text(outcome.totals, seconds_since(start)) + written_text(arguments, deletions));
  }
}

void build_once(const BuildCommandArguments& arguments, const FileView& files,
                const std::shared_ptr<MemoryCache>& memory) {
  const auto start = std::chrono::steady_clock::now();
  const Document document = read_document(utf8_path(arguments.world), files);
  WorldOptions options = arguments.options_for(document);
  options.evaluation.memory = memory;
  World world(document, options);
  const std::filesystem::path folder = arguments.output_folder();
  const bool has_products = !world.products().empty();
  BuildTotals totals;
  std::string deletions;
  {
    ProgressBar bar(!arguments.quiet);
    const BuildRequest request{.region = arguments.region_in(world),
                               .cell_size = world.settings().cell_size,
                               .progress = [&](double share) { bar.show(share); }};
    warn_of_orphans(world, request.region);
    totals =
        export_world(world, request, arguments.formats, folder, telling_of_deletions(arguments.settings, deletions));
  }
  const double seconds = seconds_since(start);

  tell_warnings(world.evaluator().warnings());
  if (!has_products) {
    tell_warnings({{{utf8(document.file)}, "nothing is built; add a `terrain`, a `spawn` or an `output_mesh` node"}});
  }
  if (arguments.json) {
    print(summary_json(world.records(), totals, seconds));
  } else if (!arguments.quiet) {
    print(arguments.watch || totals.cells_built == 0 ? totals_text(totals, seconds)
                                                     : nodes_text(world) + "\n" + totals_text(totals, seconds));
    print(written_text(arguments, deletions));
  }
}

[[noreturn]] void watch(const BuildCommandArguments& arguments) {
  constexpr std::chrono::milliseconds kLookEvery{100};
  const auto memory = std::make_shared<MemoryCache>();
  for (FileView files;; files = files.refreshed()) {
    try {
      build_once(arguments, files, memory);
    } catch (const Error& error) {
      tell_error(error);
    }
    if (!arguments.quiet) {
      tell("Watching for changes. Press Ctrl-C to stop.");
    }
    // The second wait lets a program that saves several files finish.
    for (bool outdated = false; !outdated; std::this_thread::sleep_for(kLookEvery)) {
      outdated = files.is_outdated();
    }
  }
}

Status build_command(const BuildCommandArguments& arguments) {
  if (arguments.watch) {
    world_file(utf8_path(arguments.world));
    watch(arguments);
  }
  if (!arguments.on_slurm && (!arguments.store.empty() || arguments.tasks > 0)) {
    throw Error("--store and --tasks are for a farm; add --farm slurm, or leave them out");
  }
  arguments.on_slurm ? build_on_farm(arguments) : build_once(arguments, {}, nullptr);
  return Status::done;
}

}  // namespace

void add_build(CommandLine& line) {
  auto [command, given] = add_world_command(line, "build", "Build a world, and write it for an engine", build_command);
  add_output_options(command, given);
  add_farm_options(command, given);
  command.flag("--watch", "Build again whenever one of the world's files changes", given.watch).excludes("--farm");
  command.flag("--json", "Print the summary as JSON", given.json);
}

}  // namespace croft::cli
