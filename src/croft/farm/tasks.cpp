#include "croft/farm/tasks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/farm/cell_task.hpp"
#include "croft/farm/costs.hpp"
#include "croft/farm/inputs.hpp"
#include "croft/farm/whole_areas.hpp"
#include "croft/output/cells/cell_files.hpp"
#include "croft/output/export.hpp"

namespace croft::farm {
namespace {

TaskOutcome merge(const FarmPlan& plan, const Store& store, World& world) {
  const Order& order = plan.order;
  const auto catalog = std::make_shared<const Catalog>(catalog_for_formats(world, order.formats, order.settings));
  const CellFiles files(store.cell_folder(), *catalog, plan.squares.spacing, true);
  MadeCells made{
      store.cell_folder(), {order.region, plan.squares.spacing, catalog->drift, files.catalog_json()}, catalog};
  TaskOutcome outcome;
  for (const Task& task : std::span(plan.tasks).first(plan.tasks.size() - 1)) {
    Receipt receipt = task.kind == Task::Kind::cells ? store.receipt(task.name) : Receipt();
    for (auto& [name, key, record] : receipt.cells) {
      if (!files.is_whole(name, record)) {
        throw Error({utf8(made.folder / utf8_path(cell_path(name, record.hash)))},
                    fmt::format("is missing or cut off; run the task {} again", in_quotes(task.name)));
      }
      made.manifest.cells[name] = std::move(record);
      if (order.trusts_store) {
        made.keys[name] = key;
      }
    }
    outcome.totals.cells_built += receipt.cells_built;
    std::ranges::move(receipt.warnings, std::back_inserter(outcome.warnings));
  }
  export_made_cells(world, made, order.formats, order.output, order.settings);
  remember_costs(plan, store, made.manifest);
  store.tidy(made.manifest);
  outcome.totals += made.manifest.totals();
  tidy_diagnostics(outcome.warnings);
  return outcome;
}

TaskOutcome run_in(World& world, const FarmPlan& plan, const Task& task, const Store& store) {
  if (task.kind == Task::Kind::merge) {
    return merge(plan, store, world);
  }
  const auto check = [&] { check_files_used(plan, world.settings().files); };
  Receipt receipt;
  if (task.kind == Task::Kind::whole) {
    run_whole_area_task(world, plan.order.region, task);
    check();
  } else {
    receipt = build_squares(plan, store, world, task.squares, check);
  }
  receipt.warnings = world.evaluator().warnings();
  store.put_receipt(task.name, receipt);
  TaskOutcome outcome{{.cells_built = receipt.cells_built}, receipt.warnings};
  std::ranges::for_each(receipt.cells, [&](const Receipt::Cell& cell) { outcome.totals += cell.record.totals(); });
  return outcome;
}

TaskOutcome open_and_run(const FarmPlan& plan, const Task& task, const Store& store, int threads) {
  check_program(plan);
  const FileView files;
  std::unique_ptr<World> world;
  try {
    world = store.open_world(files, threads);
    world->products();
  } catch (const Error&) {
    // It could be planned, so the likely cause is a file that differs.
    check_files_used(plan, files);
    throw;
  }
  check_files_used(plan, files);
  check_no_file_missing(plan, files);
  TaskOutcome outcome;
  with_threads(threads, [&] { outcome = run_in(*world, plan, task, store); });
  return outcome;
}

}  // namespace

TaskOutcome run_task(const FarmPlan& plan, const Task& task, int threads) {
  const Store store(plan);
  try {
    return open_and_run(plan, task, store, threads);
  } catch (const Error& error) {
    store.put_failure(task.name, error);
    throw;
  }
}

}  // namespace croft::farm
