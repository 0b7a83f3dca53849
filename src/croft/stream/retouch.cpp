#include "croft/stream/retouch.hpp"

#include <algorithm>
#include <deque>

#include "croft/core/parallel.hpp"
#include "croft/engine/pass.hpp"
#include "croft/engine/reach.hpp"
#include "croft/engine/terrain_parts.hpp"
#include "croft/nodes/brushed_raster.hpp"

namespace croft {
namespace {

std::vector<Region> changes_from(const Plan& plan, const Brushed& brushed) {
  std::vector<Region> changes(plan.steps.size(), kNowhere);
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const auto* work = plan.steps[index].evaluate.target<BrushedRaster>();
    if (work != nullptr && work->folder.path().lexically_normal() == brushed.folder.lexically_normal()) {
      changes[index] = brushed.touched;
    }
  }
  spread_changes(plan, changes);
  return changes;
}

// Samples are shared, so they are never changed in place.
void paste_over(Raster& raster, const Raster& part) {
  if (!overlap(raster.window(), part.window()).empty()) {
    Raster both(raster.window());
    both.paste(raster);
    both.paste(part);
    raster = std::move(both);
  }
}

void paste_over(TerrainPatch& patch, const TerrainPatch& part) {
  if (patch.node != part.node || patch.vertices.spacing != part.vertices.spacing ||
      patch.weights.size() != part.weights.size()) {
    return;
  }
  paste_over(patch.heights, part.heights);
  for (std::size_t index = 0; index < part.weights.size(); ++index) {
    paste_over(patch.weights[index].second, part.weights[index].second);
  }
  if (patch.holes && part.holes) {
    paste_over(*patch.holes, *part.holes);
  }
}

}  // namespace

Retouch::Retouch(World& world, const Brushed& brushed) {
  world.repaint(brushed.files);
  const std::vector<Slot> slots = world.products();
  const Plan& plan = world.plan();
  const std::vector<Region> changed_anchors = changes_from(plan, brushed);
  for (const Slot slot : slots) {
    if (Layout part = plan.layout(slot); is_tiled(part.kind)) {
      Change& change = changes_[plan.steps[slot.step].node];
      change.slots.push_back(slot);
      change.cell_size = part.cell_size > 0 ? part.cell_size : world.settings().cell_size;
      part.extent = overlap(part.extent, changed_anchors[slot.step]);
      const Region places = overlap(part.places().grown(kRoundingSlack), world.settings().bounds);
      change.places = part.extent.empty() || places.empty() ? change.places : hull(change.places, places);
    }
  }
  std::erase_if(changes_, [](const auto& entry) { return entry.second.places.empty(); });
  for (auto& [node, change] : changes_) {
    for (const Slot slot : change.slots) {
      const Layout& layout = plan.layout(slot);
      const bool is_ground = layout.kind == DataKind::raster;
      change.owners = hull(
          change.owners, is_ground ? change.places.grown(2 * layout.spacing) : anchors_of(change.places, layout.spill));
      ground_ = is_ground ? hull(ground_, change.places) : ground_;
    }
  }
  // The next dab asks for other regions, so no tile would be found again, and their keys cost more than they do.
  world.evaluator().with_passing_tiles([&] { make(world.evaluator(), world.settings().cell_size); });
}

// Each node over its own region, since the dense ones seldom reach far.
void Retouch::make(Evaluator& evaluator, Metres cell_size) {
  struct Square {
    const Products* products;
    const Grid* grid;
    Window chunk;
  };
  std::deque<Products> products;
  std::vector<Demand> demands;
  std::vector<Square> squares;
  for (const auto& [node, change] : changes_) {
    for (const Grid& grid : products.emplace_back(evaluator, change.slots, change.places, cell_size).grids()) {
      const Window& chunks = grid.chunks;
      std::ranges::copy(products.back().demands(grid, chunks), std::back_inserter(demands));
      for (std::int64_t index = 0; !grid.demands.empty() && index < chunks.width() * chunks.height(); ++index) {
        const std::int64_t i = chunks.west + index % chunks.width();
        const std::int64_t j = chunks.south + index / chunks.width();
        squares.push_back({&products.back(), &grid, {chunks.spacing, i, j, i + 1, j + 1}});
        made_.push_back({{grid.cell_size, floor_divide(i, grid.per_cell), floor_divide(j, grid.per_cell)}});
      }
    }
  }
  Pass pass(evaluator, with_terrain_parts(evaluator.plan(), demands));
  parallel_for(squares.size(), [&](std::size_t index) {
    const auto& [of, grid, chunk] = squares[index];
    std::vector<std::uint64_t> counts(grid->demands.size());
    of->make(pass, *grid, chunk, &made_[index], made_[index].totals, counts);
  });
}

bool Retouch::bears_on(const CellName& cell) const {
  return std::ranges::any_of(changes_, [&](const auto& entry) {
    return entry.second.cell_size == cell.size && !overlap(cell.region(), entry.second.owners).empty();
  });
}

void Retouch::apply_instances(std::vector<Chunk>& cell) const {
  for (Chunk& chunk : cell) {
    for (auto& [node, points] : chunk.instances) {
      const auto change = changes_.find(node);
      const auto stays = [&, &x = points[Field::x], &y = points[Field::y]](std::size_t row) {
        return !change->second.places.contains(x[row], y[row]);
      };
      if (const Rows rows = change != changes_.end() ? rows_where(points.size, stays) : Rows();
          change != changes_.end() && rows.size() < points.size) {
        points = points.subset(rows);
      }
    }
  }
  std::vector<InstanceBatch>& batches = cell[0].instances;
  for (const Chunk& chunk : made_) {
    for (const InstanceBatch& batch :
         chunk.cell == cell[0].cell ? std::span(chunk.instances) : std::span<const InstanceBatch>()) {
      const auto same = std::ranges::find_if(batches, [&](const InstanceBatch& other) {
        return other.node == batch.node && types_of(other.points.attributes) == types_of(batch.points.attributes);
      });
      if (same == batches.end()) {
        batches.push_back(batch);
      } else {
        same->points = concatenate(std::array{same->points, batch.points});
      }
    }
  }
}

void Retouch::apply(std::vector<Chunk>& cell) const {
  for (Chunk& chunk : cell) {
    for (TerrainPatch& patch : chunk.terrain) {
      for (const Chunk& other : made_) {
        std::ranges::for_each(other.terrain, [&](const TerrainPatch& part) { paste_over(patch, part); });
      }
    }
  }
  if (!cell.empty()) {
    apply_instances(cell);
  }
}

}  // namespace croft
