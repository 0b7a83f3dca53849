#include "croft/engine/products.hpp"

#include <algorithm>

#include "croft/data/point_order.hpp"
#include "croft/engine/mesh_homes.hpp"
#include "croft/engine/pass.hpp"
#include "croft/engine/reach.hpp"
#include "croft/engine/terrain_parts.hpp"

namespace croft {
namespace {

constexpr double kMostChunkPoints = 400'000;
constexpr double kMostChunkSamples = 768;
// Far more than any build has, and few enough that no index overflows.
constexpr std::int64_t kMostChunksAcross = 1 << 20;

// The vertices of the terrain's squares, which reach out to the lattice on every side.
Window vertices_of(const Window& squares) {
  return {squares.spacing, squares.west, squares.south, squares.east + 1, squares.north + 1};
}

bool fits_in_a_chunk(const Layout& layout, Metres side) {
  return layout.kind == DataKind::raster
             ? side <= kMostChunkSamples * layout.spacing
             : std::min(side * side, layout.extent.area()) * layout.density <= kMostChunkPoints;
}

void cut_into_chunks(const Plan& plan, const Region& region, Grid& grid) {
  // Holds the anchor of every instance, and the south-west corner of every square of terrain.
  Region owned = region;
  for (const Demand& demand : grid.demands) {
    const Layout& layout = plan.layout(demand.slot);
    const Region squares = Window::squares(region, layout.spacing).region();
    owned = hull(owned, layout.kind == DataKind::raster ? Region{squares.west, squares.south, region.east, region.north}
                                                        : demand.region);
    while (grid.per_cell < kMostChunksAcross &&
           !fits_in_a_chunk(layout, grid.cell_size / static_cast<double>(grid.per_cell))) {
      grid.per_cell *= 2;
    }
  }
  grid.chunks = Window::squares(owned, grid.cell_size / static_cast<double>(grid.per_cell));
}

// With only what an instance carries into the output.
Points as_instances(Points points) {
  Points instances{.size = points.size, .ids = points.ids, .attributes = std::move(points.attributes)};
  std::copy_n(points.fields.begin(), static_cast<std::size_t>(Field::sz) + 1, instances.fields.begin());
  return instances;
}

}  // namespace

Window Grid::cells() const {
  return {cell_size, floor_divide(chunks.west, per_cell), floor_divide(chunks.south, per_cell),
          floor_divide(chunks.east - 1, per_cell) + 1, floor_divide(chunks.north - 1, per_cell) + 1};
}

Window Grid::chunks_of(const Window& some_cells) const {
  return overlap(chunks, {chunks.spacing, some_cells.west * per_cell, some_cells.south * per_cell,
                          some_cells.east * per_cell, some_cells.north * per_cell});
}

std::vector<Demand> demands_for(const Plan& plan, std::span<const Slot> products, const Region& region) {
  std::vector<Demand> demands;
  for (const Slot slot : products) {
    if (const Layout& layout = plan.layout(slot); is_tiled(layout.kind)) {
      demands.push_back({slot, layout.kind == DataKind::raster
                                   ? vertices_of(Window::squares(region, layout.spacing)).grown(1).region()
                                   : anchors_of(region, layout.spill)});
    }
  }
  return demands;
}

Products::Products(Evaluator& evaluator, std::span<const Slot> slots, const Region& region, Metres cell_size)
    : evaluator_(evaluator), plan_(evaluator.plan()), region_(region) {
  std::map<Metres, Grid, std::greater<>> by_size{{cell_size, {cell_size, true}}};
  for (const Demand& demand : demands_for(plan_, slots, region)) {
    const Metres own = plan_.layout(demand.slot).cell_size;
    by_size.try_emplace(own > 0 ? own : cell_size, Grid{own}).first->second.demands.push_back(demand);
  }
  for (auto& entry : by_size) {
    cut_into_chunks(plan_, region, grids_.emplace_back(std::move(entry.second)));
  }
  std::vector<Slot> meshes;
  std::ranges::copy_if(slots, std::back_inserter(meshes),
                       [&](Slot slot) { return !is_tiled(plan_.layout(slot).kind); });
  meshes_ = std::make_unique<MeshHomes>(evaluator, meshes, region, grid(cell_size).chunks.spacing);
}

Products::~Products() = default;

const Grid& Products::grid(Metres cell_size) const {
  const auto found = std::ranges::find(grids_, cell_size, &Grid::cell_size);
  ensure(found != grids_.end(), "a cell is of one of the world's sizes");
  return *found;
}

Products::TerrainSquares Products::terrain_in(Slot slot, const Region& square) const {
  const Metres spacing = plan_.layout(slot).spacing;
  const Window all = Window::squares(region_, spacing);
  TerrainSquares part{overlap(Window::within(square, spacing), all)};
  part.own = part.squares;
  part.own.east += part.own.east == all.east ? 1 : 0;
  part.own.north += part.own.north == all.north ? 1 : 0;
  return part;
}

std::vector<Demand> Products::demands(const Grid& grid, const Window& chunks) const {
  std::vector<Demand> parts;
  for (const auto& [slot, region] : chunks.empty() ? std::span<const Demand>() : grid.demands) {
    const bool is_terrain = plan_.layout(slot).kind == DataKind::raster;
    const Window squares = is_terrain ? terrain_in(slot, chunks.region()).squares : Window();
    const Region part = !squares.empty() ? vertices_of(squares).grown(1).region() : overlap(region, chunks.region());
    if (is_terrain ? !squares.empty() : !part.empty()) {
      parts.push_back({slot, part});
    }
  }
  return parts;
}

void Products::get_ready_for_keys(const Grid& grid, const Window& chunks) const {
  for (const auto& [slot, region] : demands(grid, chunks)) {
    evaluator_.get_ready_for_keys(slot, region);
  }
}

std::optional<Region> Products::clip_for(Slot slot, const Region& anchors) const {
  const Region& drift = plan_.layout(slot).spill.drift;
  const Region places = drifted(anchors, drift).grown(1);
  return drift == Region{} || region_.contains(places) ? std::nullopt : std::optional(overlap(region_, places));
}

Signature Products::instances_key(const Demand& demand) const {
  Signature key = evaluator_.keys().of(demand.slot, demand.region);
  return key == Signature() ? key : add_region(key, clip_for(demand.slot, demand.region).value_or(kEverywhere));
}

Signature Products::key(const Grid& grid, const Window& chunks) const {
  Signature key = add_region(Signature().add_number(chunks.spacing), chunks.region());
  for (const Demand& demand : demands(grid, chunks)) {
    const bool is_terrain = plan_.layout(demand.slot).kind == DataKind::raster;
    Signature own = is_terrain ? evaluator_.keys().of(demand.slot, demand.region) : instances_key(demand);
    if (is_terrain) {
      add_region(own, terrain_in(demand.slot, chunks.region()).own.region());
    }
    // A product with nothing here may come and go.
    if (own != Signature()) {
      key.add_text(plan_.steps[demand.slot.step].node).add(own);
    }
  }
  return key.add(grid.is_main ? meshes_->hash_in(chunks) : 0);
}

void Products::each_batch(Pass& pass, const Demand& demand, const std::function<void(Points)>& take) const {
  const bool all_inside = !clip_for(demand.slot, demand.region);
  pass.in_batches(demand.slot, demand.region, [&](Data batch) {
    auto& made = std::get<Points>(batch);
    take(all_inside ? std::move(made) : made.lying_in(region_));
  });
}

// In order of id, so that a chunk's bytes do not depend on the tiles that made it.
Points Products::sorted_instances(Pass& pass, const Demand& demand) const {
  const auto make = [&] {
    std::vector<Points> batches;
    each_batch(pass, demand, [&](Points batch) { batches.push_back(as_instances(std::move(batch))); });
    return sorted_by_id(concatenate(batches));
  };
  if (!evaluator_.options().has_lasting_tiles()) {
    return make();
  }
  const auto as_tile = [&] { return Tile{{make(), demand.region, kInfinity}}; };
  return std::get<Points>(
      (*evaluator_.tiles().get(instances_key(demand).add_text("instances"), as_tile))[0].cut(demand.region));
}

void Products::make(Pass& pass, const Grid& grid, const Window& chunk, Chunk* kept, BuildTotals& totals,
                    std::vector<std::uint64_t>& counts) const {
  auto listed = grid.demands.begin();
  for (const Demand& demand : demands(grid, chunk)) {
    listed = std::ranges::find(listed, grid.demands.end(), demand.slot, &Demand::slot);
    const std::string& node = plan_.steps[demand.slot.step].node;
    if (plan_.layout(demand.slot).kind == DataKind::raster) {
      const auto [squares, own] = terrain_in(demand.slot, chunk.region());
      TerrainPatch patch{node, vertices_of(squares),
                         std::get<Raster>(pass.fetch(demand.slot, demand.region, own.region()))};
      totals.digest.add_samples(patch.heights.cropped(own));
      totals.digest += fetch_terrain_parts(pass, plan_, demand.slot, own, patch);
      totals.terrain_samples += own.size();
      if (kept != nullptr) {
        kept->terrain.push_back(std::move(patch));
      }
      continue;
    }
    const auto count = [&](const Points& points) {
      totals.digest.add_instances(points);
      totals.instances += points.size;
      counts[listed - grid.demands.begin()] += points.size;
    };
    if (kept == nullptr) {
      each_batch(pass, demand, count);
    } else if (Points points = sorted_instances(pass, demand); points.size > 0) {
      count(points);
      kept->instances.push_back({node, std::move(points)});
    }
  }
}

void Products::add_meshes(const Grid& grid, const Window& chunk, Chunk& kept, BuildTotals& totals) const {
  MeshHomes::Square square = grid.is_main ? meshes_->in_square(chunk.west, chunk.south) : MeshHomes::Square();
  std::ranges::for_each(square.volumes, [&](const MeshBatch& batch) { totals.digest.add_all(batch.meshes); });
  for (const MeshBatch& batch : square.meshes) {
    totals.digest.add_all(batch.meshes);
    for (std::size_t row = 0; row < batch.meshes.size(); ++row) {
      totals.mesh_faces += batch.meshes[row].face_count();
    }
  }
  std::ranges::for_each(square.curves, [&](const CurveBatch& batch) { totals.digest.add_all(batch.curves); });
  kept.curves = std::move(square.curves);
  kept.meshes = std::move(square.meshes);
  kept.volumes = std::move(square.volumes);
}

}  // namespace croft
