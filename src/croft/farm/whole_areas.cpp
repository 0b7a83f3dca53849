#include "croft/farm/whole_areas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/engine/reach.hpp"

namespace croft::farm {
namespace {

// Each with all that is asked of it.
std::map<std::size_t, Region> surveying_steps(World& world, const Region& region) {
  std::map<std::size_t, Region> steps;
  for (const Demand& demand : demands_for(world.plan(), world.products(), region)) {
    for (const auto& [step, needed] : upstream_of(world.plan(), demand.slot, demand.region)) {
      if (!world.plan().steps[step].surveys.empty()) {
        Region& all = steps.try_emplace(step, needed).first->second;
        all = hull(all, needed);
      }
    }
  }
  return steps;
}

std::set<std::size_t, std::greater<>> with_ancestors(const Plan& plan, std::set<std::size_t, std::greater<>> steps) {
  // Each is before its reader, so what is added is still to come.
  for (const std::size_t step : steps) {
    std::ranges::for_each(plan.steps[step].inputs, [&](const Link& link) { steps.insert(link.from.step); });
  }
  return steps;
}

}  // namespace

std::vector<Task> whole_area_tasks(World& world, const Region& region) {
  const Plan& plan = world.plan();
  std::vector<Task> tasks;
  Task rest{"whole", Task::Kind::whole};
  for (const auto& entry : surveying_steps(world, region)) {
    Task task{fmt::format("whole-{}", tasks.size()), Task::Kind::whole, {}, plan.steps[entry.first].node};
    if (std::ranges::count(tasks, task.node, &Task::node) > 0) {
      continue;
    }
    std::set<std::string> read;
    std::ranges::for_each(with_ancestors(plan, {entry.first}),
                          [&](std::size_t step) { read.insert(plan.steps[step].node); });
    for (const Task& earlier : tasks) {
      if (read.contains(earlier.node)) {
        task.needs.push_back(earlier.name);
      }
    }
    rest.needs.push_back(tasks.emplace_back(std::move(task)).name);
  }
  std::set<std::size_t, std::greater<>> products;
  std::ranges::for_each(world.products(), [&](Slot slot) { products.insert(slot.step); });
  if (!tasks.empty() || std::ranges::any_of(with_ancestors(plan, products), [&](std::size_t step) {
        return !plan.steps[step].outputs.empty() && !is_tiled(plan.steps[step].kind());
      })) {
    tasks.push_back(std::move(rest));
  }
  return tasks;
}

void run_whole_area_task(World& world, const Region& region, const Task& task) {
  if (task.node.empty()) {
    const Products products(world.evaluator(), world.products(), region, world.settings().cell_size);
    std::ranges::for_each(products.grids(), [&](const Grid& grid) { products.get_ready_for_keys(grid, grid.chunks); });
    return;
  }
  for (const auto& [step, needed] : surveying_steps(world, region)) {
    if (world.plan().steps[step].node == task.node) {
      world.evaluator().get_ready_for_keys({step, 0}, needed);
    }
  }
}

}  // namespace croft::farm
