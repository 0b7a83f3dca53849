#include "croft/farm/planning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "croft/core/desktop.hpp"
#include "croft/farm/batches.hpp"
#include "croft/farm/costs.hpp"
#include "croft/farm/inputs.hpp"
#include "croft/farm/whole_areas.hpp"
#include "croft/output/export.hpp"
#include "croft/world/hand_edits.hpp"

namespace croft::farm {
namespace {

// About a second of one core.
constexpr double kUsualBatchCost = 8e6;
constexpr Range kUsualBatchCounts{4, 1000};
constexpr double kMostSquares = 2e7;

void add_batches(FarmPlan& plan, std::span<const double> costs, std::size_t count) {
  const double worth = std::accumulate(costs.begin(), costs.end(), 0.0) / kUsualBatchCost;
  const std::vector<Batch> batches = balanced_batches(
      plan.squares, costs,
      count > 0 ? count : static_cast<std::size_t>(std::clamp(worth, kUsualBatchCounts.low, kUsualBatchCounts.high)));
  const auto needs = plan.tasks.empty() ? std::vector<std::string>() : std::vector{plan.tasks.back().name};
  Task merge{"merge", Task::Kind::merge};
  for (const auto& [squares, cost] : batches) {
    merge.needs.push_back(fmt::format("cells-{}", merge.needs.size()));
    plan.tasks.push_back({merge.needs.back(), Task::Kind::cells, needs, "", squares, cost});
  }
  plan.tasks.push_back(std::move(merge));
}

}  // namespace

std::filesystem::path real_world_file(const std::filesystem::path& world) {
  const std::filesystem::path file = world_file(world);
  return real_path(file.parent_path()) / file.filename();
}

Order with_real_paths(Order order) {
  order.world = real_world_file(order.world);
  order.output = real_path(order.output);
  order.store = real_path(order.store.empty() ? order.world.parent_path() / ".croft/farm" : order.store);
  return order;
}

FarmPlan make_plan(const PlanRequest& request, const FileView& files, std::vector<Diagnostic>& warnings) {
  FarmPlan plan{random_token().substr(0, 16), with_real_paths(request.order)};
  Order& order = plan.order;
  const Store store(plan);
  const std::unique_ptr<World> opened = store.open_world(files, order.options.evaluation.threads);
  World& world = *opened;
  catalog_for_formats(world, order.formats, order.settings);
  plan.inputs = inputs_of(order.world, files);
  order.region = region_to_build(world.settings(), request.region);
  check_build(world.evaluator(), world.products(), order.region);
  if (request.checks_size) {
    check_terrain_fits_formats(world, order.region, order.formats, order.settings);
  }
  plan.squares = Window::squares(order.region, world.settings().cell_size);
  if (static_cast<double>(plan.squares.width()) * static_cast<double>(plan.squares.height()) > kMostSquares) {
    throw Error("that is too many cells for one plan; raise cell_size, or plan a part with --region");
  }
  plan.tasks = whole_area_tasks(world, order.region);
  add_batches(plan, square_costs(plan, store, world), request.batches);
  warn_of_orphans(world, order.region);
  warnings = world.evaluator().warnings();

  plan.file = request.file.empty() ? store.plan_folder() / "plan.json" : real_path(request.file);
  create_folder(plan.file.parent_path());
  write_file(plan.file, plan_text(plan));
  return plan;
}

}  // namespace croft::farm
