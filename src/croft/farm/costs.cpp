#include "croft/farm/costs.hpp"

#include <algorithm>

namespace croft::farm {
namespace {

// Of making and writing one, beside an instance.
constexpr double kCellCost = 500, kFaceCost = 4;

Signature costs_key(const FarmPlan& plan) {
  return add_region(Signature().add_text("costs").add_number(plan.squares.spacing), plan.order.region);
}

Window square_at(const Window& squares, std::int64_t index) {
  const std::int64_t i = squares.west + index % squares.width(), j = squares.south + index / squares.width();
  return {squares.spacing, i, j, i + 1, j + 1};
}

}  // namespace

std::vector<double> square_costs(const FarmPlan& plan, const Store& store, World& world) {
  std::vector<double> costs;
  store.results()->load(costs_key(plan), [&](ByteReader& reader) { costs = reader.get_list<double>(); });
  if (costs.size() == plan.squares.size()) {
    return costs;
  }
  costs.assign(plan.squares.size(), kCellCost);
  for (const Demand& demand : demands_for(world.plan(), world.products(), plan.order.region)) {
    const Layout& layout = world.plan().layout(demand.slot);
    const bool is_terrain = layout.kind == DataKind::raster;
    const Region filled = is_terrain ? demand.region : overlap(demand.region, layout.extent);
    for (std::int64_t index = 0; std::cmp_less(index, costs.size()); ++index) {
      if (const Region here = overlap(filled, square_at(plan.squares, index).region()); !here.empty()) {
        costs[index] +=
            std::min(here.area() * (is_terrain ? 1 / (layout.spacing * layout.spacing) : layout.density), 1e12);
      }
    }
  }
  return costs;
}

void remember_costs(const FarmPlan& plan, const Store& store, const Manifest& built) {
  const Window& squares = plan.squares;
  std::vector<double> costs(squares.size(), 1);
  for (const auto& [cell, record] : built.cells) {
    const std::int64_t i =
        std::clamp(square_index(cell.region().west, squares.spacing), squares.west, squares.east - 1);
    const std::int64_t j =
        std::clamp(square_index(cell.region().south, squares.spacing), squares.south, squares.north - 1);
    costs[(j - squares.south) * squares.width() + i - squares.west] +=
        kCellCost + static_cast<double>(record.instances + record.terrain_samples) +
        kFaceCost * static_cast<double>(record.mesh_faces);
  }
  store.results()->store(costs_key(plan), [&](ByteWriter& writer) { writer.put_list(costs); });
}

}  // namespace croft::farm
