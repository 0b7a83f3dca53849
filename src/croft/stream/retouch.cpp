#include "croft/stream/retouch.hpp"

#include <algorithm>

#include "croft/engine/reach.hpp"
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
  std::vector<Slot> slots = world.products();
  const Plan& plan = world.plan();
  const std::vector<Region> changes = changes_from(plan, brushed);
  for (const Slot slot : slots) {
    if (Layout part = plan.layout(slot); !changes[slot.step].empty()) {
      part.extent = overlap(part.extent, changes[slot.step]);
      if (!part.extent.empty()) {
        changed_ = hull(changed_, part.places().grown(kRoundingSlack));
        nodes_.insert(plan.steps[slot.step].node);
      }
    }
  }
  changed_ = overlap(changed_, world.settings().bounds);
  std::erase_if(slots, [&](Slot slot) {
    return !nodes_.contains(plan.steps[slot.step].node) || !is_tiled(plan.layout(slot).kind);
  });
  if (changed_.empty()) {
    return;
  }
  for (const Slot slot : slots) {
    const Layout& layout = plan.layout(slot);
    owners_ = hull(owners_, layout.kind == DataKind::raster ? changed_.grown(2 * layout.spacing)
                                                            : anchors_of(changed_, layout.spill));
  }
  build(world.evaluator(), slots,
        {.region = changed_, .cell_size = world.settings().cell_size, .take = [&](const Chunk& chunk) -> InOrder {
           return [&, chunk] { made_.push_back(chunk); };
         }});
}

bool Retouch::bears_on(const CellName& cell) const { return !overlap(cell.region(), owners_).empty(); }

void Retouch::apply_instances(std::vector<Chunk>& cell) const {
  for (Chunk& chunk : cell) {
    for (auto& [node, points] : chunk.instances) {
      const auto stays = [&, &x = points[Field::x], &y = points[Field::y]](std::size_t row) {
        return !changed_.contains(x[row], y[row]);
      };
      points = nodes_.contains(node) ? points.subset(rows_where(points.size, stays)) : points;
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
