#pragma once

#include <memory>
#include <span>

#include "croft/engine/chunk.hpp"
#include "croft/engine/evaluator.hpp"
#include "croft/engine/schedule.hpp"
#include "croft/engine/totals.hpp"

namespace croft {

class MeshHomes;
class Pass;

/// The products that share a size of cell.
struct Grid {
  Metres cell_size = 256;
  /// The world's own grid holds its terrain and meshes.
  bool is_main = false;
  /// Its terrain and instances, each with all that the region needs of it.
  std::vector<Demand> demands;
  /// The region's cells, each cut into chunks small enough to hold at once. The cuts do not depend on how work is done.
  Window chunks;
  std::int64_t per_cell = 1;

  Window cells() const;
  /// Those of the region that lie in these cells.
  Window chunks_of(const Window& some_cells) const;
};

/// What a world builds in a region, chunk by chunk.
class Products {
 public:
  /// Evaluates the meshes.
  Products(Evaluator& evaluator, std::span<const Slot> slots, const Region& region, Metres cell_size);
  ~Products();
  Products(const Products&) = delete;
  Products& operator=(const Products&) = delete;

  Evaluator& evaluator() const { return evaluator_; }
  /// From the coarsest to the finest.
  const std::vector<Grid>& grids() const { return grids_; }
  const Grid& grid(Metres cell_size) const;

  /// What a pass must be ready for, to make those chunks.
  std::vector<Demand> demands(const Grid& grid, const Window& chunks) const;

  void get_ready_for_keys(const Grid& grid, const Window& chunks) const;
  /// Changes if anything in those chunks may have. Safe for many threads.
  Signature key(const Grid& grid, const Window& chunks) const;

  /// Adds the terrain and the instances of one chunk to the totals and, if it is not null, to `kept`. `counts` gains
  /// the number of instances of each of the grid's demands.
  void make(Pass& pass, const Grid& grid, const Window& chunk, Chunk* kept, BuildTotals& totals,
            std::vector<std::uint64_t>& counts) const;
  void add_meshes(const Grid& grid, const Window& chunk, Chunk& kept, BuildTotals& totals) const;

 private:
  struct TerrainSquares {
    Window squares;
    /// The samples that it counts: a shared edge is counted by the patch to its east or north, where there is one.
    Window own;
  };

  TerrainSquares terrain_in(Slot slot, const Region& square) const;
  /// The part of the region that the instances from those anchors may lie in, unless they all do.
  std::optional<Region> clip_for(Slot slot, const Region& anchors) const;
  Signature instances_key(const Demand& demand) const;
  Points sorted_instances(Pass& pass, const Demand& demand) const;
  void each_batch(Pass& pass, const Demand& demand, const std::function<void(Points)>& take) const;

  Evaluator& evaluator_;
  const Plan& plan_;
  Region region_;
  std::vector<Grid> grids_;
  std::unique_ptr<const MeshHomes> meshes_;
};

/// All that the region needs of each tiled slot.
std::vector<Demand> demands_for(const Plan& plan, std::span<const Slot> products, const Region& region);

}  // namespace croft
