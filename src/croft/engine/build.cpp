#include "croft/engine/build.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "croft/data/mesh.hpp"
#include "croft/engine/empty_results.hpp"
#include "croft/engine/limits.hpp"
#include "croft/engine/mesh_homes.hpp"
#include "croft/engine/pass.hpp"
#include "croft/engine/reach.hpp"
#include "croft/engine/terrain_parts.hpp"

namespace croft {
namespace {

constexpr double kMostChunks = 2e7;
// Cells are built in upright strips of this width, so that the tiles along a row's edge are still cached for the next.
constexpr Metres kStripWidth = 2048;

// Cells, each cut into chunks small enough to hold at once.
struct ChunkGrid {
  Window chunks;
  std::int64_t per_cell = 1;

  Window cells() const {
    return {chunks.spacing * static_cast<double>(per_cell), floor_divide(chunks.west, per_cell),
            floor_divide(chunks.south, per_cell), floor_divide(chunks.east - 1, per_cell) + 1,
            floor_divide(chunks.north - 1, per_cell) + 1};
  }
  std::pair<std::int64_t, std::int64_t> chunk(std::uint32_t index) const {
    return {chunks.west + index % chunks.width(), chunks.south + index / chunks.width()};
  }
};

ChunkGrid chunk_grid(const Region& region, Metres cell_size, Metres work_unit) {
  std::int64_t per_cell = 1;
  while (cell_size / static_cast<double>(per_cell) > work_unit * 1.5) {
    per_cell *= 2;
  }
  const Window chunks = Window::squares(region, cell_size / static_cast<double>(per_cell));
  if (static_cast<double>(chunks.width()) * static_cast<double>(chunks.height()) > kMostChunks) {
    throw Error(
        fmt::format("{:.0f} by {:.0f} m is too many cells for one build; raise cell_size, or build a part with "
                    "--region",
                    region.width(), region.height()));
  }
  return {chunks, per_cell};
}

// A cell's chunks follow each other.
std::vector<std::uint32_t> chunk_order(const ChunkGrid& grid, const std::optional<Vec2>& focus) {
  const Window cells = grid.cells();
  std::vector<std::uint32_t> order(grid.chunks.size());
  std::ranges::generate(order, [next = 0U]() mutable { return next++; });
  std::ranges::stable_sort(order, {}, [&](std::uint32_t index) {
    const auto [i, j] = grid.chunk(index);
    const std::int64_t cell_x = floor_divide(i, grid.per_cell);
    const std::int64_t cell_y = floor_divide(j, grid.per_cell);
    const Vec2 middle = cells.square(cell_x, cell_y).center();
    return std::tuple(focus ? length(middle - *focus) : std::floor(middle.x / kStripWidth), cell_y, cell_x);
  });
  return order;
}

// The vertices of the terrain's squares, which reach out to the lattice on every side.
Window vertices_of(const Window& squares) {
  return {squares.spacing, squares.west, squares.south, squares.east + 1, squares.north + 1};
}

std::vector<Demand> demands_for(const Plan& plan, std::span<const Slot> products, const Region& region) {
  std::vector<Demand> demands;
  for (const Slot slot : products) {
    const Layout& layout = plan.layout(slot);
    demands.push_back({slot, layout.kind == DataKind::raster
                                 ? vertices_of(Window::squares(region, layout.spacing)).grown(1).region()
                                 : anchors_of(region, layout.spill)});
  }
  return demands;
}

// Meshes are made once for the world, and the rest is tiled.
struct Products {
  std::vector<Slot> tiled, meshes;

  Products(const Plan& plan, std::span<const Slot> slots) {
    for (const Slot slot : slots) {
      (is_tiled(plan.layout(slot).kind) ? tiled : meshes).push_back(slot);
    }
  }
};

void add_meshes(MeshHomes::Square square, Chunk& chunk, BuildTotals& totals) {
  std::ranges::for_each(square.volumes, [&](const MeshBatch& batch) { totals.digest.add_all(batch.meshes); });
  for (const MeshBatch& batch : square.meshes) {
    totals.digest.add_all(batch.meshes);
    for (std::size_t row = 0; row < batch.meshes.size(); ++row) {
      totals.mesh_faces += batch.meshes[row].face_count();
    }
  }
  chunk.meshes = std::move(square.meshes);
  chunk.volumes = std::move(square.volumes);
}

struct BuiltChunk {
  Chunk chunk;
  BuildTotals totals;
  std::vector<std::uint64_t> counts;
};

class Builder {
 public:
  Builder(Evaluator& evaluator, const Products& products, const BuildRequest& request)
      : evaluator_(evaluator),
        plan_(evaluator.plan()),
        request_(request),
        meshes_(products.meshes),
        demands_(demands_for(plan_, products.tiled, request.region)),
        owned_(request.region) {
    for (const auto& [slot, region] : demands_) {
      const Layout& layout = plan_.layout(slot);
      const Region squares = Window::squares(request.region, layout.spacing).region();
      owned_ =
          hull(owned_, layout.kind == DataKind::raster ? Region{squares.west, squares.south, owned_.east, owned_.north}
                                                       : region);
    }
  }

  BuildTotals build(std::vector<std::uint64_t>& counts) {
    Pass pass(evaluator_, with_terrain_parts(plan_, demands_));
    const ChunkGrid grid = chunk_grid(owned_, request_.cell_size, pass.work_unit());
    const std::vector<std::uint32_t> order = chunk_order(grid, request_.focus);
    const MeshHomes homes(evaluator_, meshes_, request_.region, grid.chunks.spacing);
    BuildTotals totals{.cells = grid.cells().size()};
    parallel_in_order(order.size(), [&](std::size_t index) -> InOrder {
      BuiltChunk built = build_chunk(pass, homes, grid, order[index]);
      InOrder rest = request_.take ? request_.take(built.chunk) : nullptr;
      return [&, index, rest = std::move(rest), part = built.totals, part_counts = std::move(built.counts)] {
        if (rest) {
          rest();
        }
        totals.instances += part.instances;
        totals.terrain_samples += part.terrain_samples;
        totals.mesh_faces += part.mesh_faces;
        totals.digest += part.digest;
        std::ranges::transform(counts, part_counts, counts.begin(), std::plus<>());
        if (request_.progress) {
          request_.progress(static_cast<double>(index + 1) / static_cast<double>(order.size()));
        }
      };
    });
    return totals;
  }

 private:
  BuiltChunk build_chunk(Pass& pass, const MeshHomes& homes, const ChunkGrid& grid, std::uint32_t index) const {
    const auto [i, j] = grid.chunk(index);
    BuiltChunk built{{floor_divide(i, grid.per_cell), floor_divide(j, grid.per_cell)}};
    built.chunk.cell = grid.cells().square(built.chunk.cell_x, built.chunk.cell_y);
    for (const Demand& demand : demands_) {
      const std::uint64_t before = built.totals.instances;
      if (plan_.layout(demand.slot).kind == DataKind::raster) {
        add_terrain(pass, demand.slot, grid.chunks.square(i, j), built);
      } else {
        add_instances(pass, demand, grid.chunks.square(i, j), built);
      }
      built.counts.push_back(built.totals.instances - before);
    }
    add_meshes(homes.in_square(i, j), built.chunk, built.totals);
    return built;
  }

  void add_terrain(Pass& pass, Slot slot, const Region& region, BuiltChunk& built) const {
    const Metres spacing = plan_.layout(slot).spacing;
    const Window all = Window::squares(request_.region, spacing);
    const Window squares = overlap(Window::within(region, spacing), all);
    if (squares.empty()) {
      return;
    }
    // A shared edge is counted by the patch to its east or north, where there is one.
    Window own = squares;
    own.east += own.east == all.east ? 1 : 0;
    own.north += own.north == all.north ? 1 : 0;
    const auto heights = std::get<Raster>(pass.fetch(slot, vertices_of(squares).grown(1).region(), own.region()));
    built.totals.digest.add_samples(heights.cropped(own));
    built.totals.terrain_samples += own.size();
    built.chunk.terrain.push_back({plan_.steps[slot.step].node, vertices_of(squares), heights});
    built.totals.digest += fetch_terrain_parts(pass, plan_, slot, own, built.chunk.terrain.back());
  }

  void add_instances(Pass& pass, const Demand& demand, const Region& region, BuiltChunk& built) const {
    const Region anchors = overlap(region, demand.region);
    const Region& drift = plan_.layout(demand.slot).spill.drift;
    const Region places{anchors.west + drift.west, anchors.south + drift.south, anchors.east + drift.east,
                        anchors.north + drift.north};
    const bool all_inside = drift == Region{} || request_.region.contains(places.grown(1));
    pass.in_batches(demand.slot, anchors, [&](Data batch) {
      auto& made = std::get<Points>(batch);
      Points points = all_inside ? std::move(made) : made.lying_in(request_.region);
      built.totals.digest.add_instances(points);
      built.totals.instances += points.size;
      if (request_.take && points.size > 0) {
        built.chunk.instances.push_back({plan_.steps[demand.slot.step].node, std::move(points)});
      }
    });
  }

  Evaluator& evaluator_;
  const Plan& plan_;
  const BuildRequest& request_;
  std::span<const Slot> meshes_;
  std::vector<Demand> demands_;
  /// Holds the anchor of every instance, and the south-west corner of every square of terrain.
  Region owned_;
};

}  // namespace

BuildTotals build(Evaluator& evaluator, std::span<const Slot> products, const BuildRequest& request) {
  const Products sorted(evaluator.plan(), products);
  BuildTotals totals;
  std::vector<std::uint64_t> counts(sorted.tiled.size());
  with_threads(evaluator.options().threads, [&] { totals = Builder(evaluator, sorted, request).build(counts); });
  for (std::size_t index = 0; index < sorted.tiled.size(); ++index) {
    if (evaluator.plan().layout(sorted.tiled[index]).kind == DataKind::points) {
      evaluator.set_count(sorted.tiled[index], counts[index]);
      if (counts[index] == 0) {
        warn_of_no_points(evaluator, sorted.tiled[index]);
      }
    }
  }
  return totals;
}

void check_build(const Evaluator& evaluator, std::span<const Slot> products, const Region& region) {
  const Plan& plan = evaluator.plan();
  check_amounts(plan,
                schedule(plan, demands_for(plan, Products(plan, products).tiled, region), evaluator.options().tile));
}

}  // namespace croft
