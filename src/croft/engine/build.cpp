#include "croft/engine/build.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "croft/engine/chunk_archive.hpp"
#include "croft/engine/disk_cache.hpp"
#include "croft/engine/empty_results.hpp"
#include "croft/engine/limits.hpp"
#include "croft/engine/pass.hpp"
#include "croft/engine/terrain_parts.hpp"

namespace croft {
namespace {

constexpr double kMostChunks = 2e7;
// A thread takes a run of small chunks at once, up to about this many points and samples. Only a few turns may be
// finished out of order, so among single small ones a costly chunk would leave the other threads idle.
constexpr double kTurnAmount = 65536;
constexpr std::size_t kFewestTurns = 256;

struct Block {
  const Grid* grid = nullptr;
  Window cells;
  Window chunks = grid->chunks_of(cells);
  Pass* pass = nullptr;
};

// One chunk of a block.
struct Job {
  std::uint32_t block = 0;
  std::uint32_t chunk = 0;
};

struct BuiltChunk {
  Chunk chunk;
  bool evaluated = false;
  std::vector<std::uint64_t> counts;
};

class Builder {
 public:
  Builder(const Products& products, const BuildRequest& request)
      : products_(products),
        evaluator_(products.evaluator()),
        // Who names the cells and keeps them for themselves has already looked for them.
        disk_(request.blocks && !request.keeps_cells ? nullptr : evaluator_.options().disk.get()),
        request_(request) {
    for (const Window& cells : request.blocks.value_or(std::vector<Window>())) {
      const Grid& grid = products.grid(cells.spacing);
      blocks_.push_back({&grid, overlap(cells, grid.cells())});
    }
    for (const Grid& grid : request.blocks ? std::span<const Grid>() : products.grids()) {
      blocks_.push_back({&grid, grid.cells()});
    }
  }

  BuildTotals build() {
    check_size();
    start_passes();
    const std::vector<Job> jobs = ordered_jobs();
    const std::vector<std::size_t> starts = turn_starts(jobs);
    parallel_in_order(starts.size() - 1, [&](std::size_t turn) -> InOrder {
      std::vector<InOrder> rests;
      for (std::size_t index = starts[turn]; index < starts[turn + 1]; ++index) {
        rests.push_back(start_job(jobs[index], static_cast<double>(index + 1) / static_cast<double>(jobs.size())));
      }
      return [all = std::move(rests)] { std::ranges::for_each(all, [](const InOrder& rest) { rest(); }); };
    });
    passes_.clear();
    record_counts();
    return totals_;
  }

 private:
  static Window chunk_at(const Window& chunks, std::size_t index) {
    const std::int64_t i = chunks.west + static_cast<std::int64_t>(index) % chunks.width();
    const std::int64_t j = chunks.south + static_cast<std::int64_t>(index) / chunks.width();
    return {chunks.spacing, i, j, i + 1, j + 1};
  }

  CellName cell_of(Job job) const {
    const Grid& grid = *blocks_[job.block].grid;
    const Window chunk = chunk_at(blocks_[job.block].chunks, job.chunk);
    return {grid.cell_size, floor_divide(chunk.west, grid.per_cell), floor_divide(chunk.south, grid.per_cell)};
  }

  void check_size() const {
    for (const Block& block : blocks_) {
      if (const Window chunks = block.chunks;
          static_cast<double>(chunks.width()) * static_cast<double>(chunks.height()) > kMostChunks) {
        const std::string problem = fmt::format(
            "{:.0f} by {:.0f} m is too many cells for one build, which makes at most {:.0f} million; raise cell_size, "
            "or build a part with --region",
            chunks.region().width(), chunks.region().height(), kMostChunks / 1e6);
        if (block.grid->demands.empty()) {
          throw Error(problem);
        }
        const Step& first = evaluator_.plan().steps[block.grid->demands[0].slot.step];
        throw Error({about_node(first.node, first.where, {{}, problem})});
      }
    }
  }

  // The grids of a whole region share one pass, so that what is made for coarse cells serves the fine ones.
  void start_passes() {
    std::vector<std::vector<Demand>> demands(request_.blocks ? blocks_.size() : 1);
    for (std::size_t index = 0; index < blocks_.size(); ++index) {
      std::ranges::copy(products_.demands(*blocks_[index].grid, blocks_[index].chunks),
                        std::back_inserter(demands[index % demands.size()]));
    }
    for (const std::vector<Demand>& some : demands) {
      passes_.emplace_back(evaluator_, with_terrain_parts(evaluator_.plan(), some));
    }
    for (std::size_t index = 0; index < blocks_.size(); ++index) {
      blocks_[index].pass = &passes_[index % passes_.size()];
      if (disk_ != nullptr || request_.wanted) {
        products_.get_ready_for_keys(*blocks_[index].grid, blocks_[index].chunks);
      }
    }
  }

  std::vector<char> wanted_cells(const Block& block) const {
    std::vector<char> wanted(block.cells.size(), 1);
    parallel_for(request_.wanted ? wanted.size() : 0, [&](std::size_t index) {
      const Window cell = chunk_at(block.cells, index);
      const Signature key = products_.key(*block.grid, block.grid->chunks_of(cell));
      wanted[index] = request_.wanted({cell.spacing, cell.west, cell.south}, key) ? 1 : 0;
    });
    return wanted;
  }

  // A cell's chunks follow each other.
  std::vector<Job> ordered_jobs() {
    std::vector<Job> jobs;
    for (std::uint32_t index = 0; index < blocks_.size(); ++index) {
      const Block& block = blocks_[index];
      const std::vector<char> wanted = wanted_cells(block);
      all_evaluated_ &= std::ranges::count(wanted, 0) == 0;
      for (Job job{index}; job.chunk < block.chunks.size(); ++job.chunk) {
        if (const CellName cell = cell_of(job);
            wanted[(cell.y - block.cells.south) * block.cells.width() + cell.x - block.cells.west] != 0) {
          jobs.push_back(job);
        }
      }
    }
    std::ranges::stable_sort(jobs, {}, [&](Job job) {
      const CellName cell = cell_of(job);
      return std::pair(request_.focus ? length(cell.region().center() - *request_.focus) : 0, usual_order(cell));
    });
    return jobs;
  }

  // The first job of each turn, and then their count.
  std::vector<std::size_t> turn_starts(std::span<const Job> jobs) const {
    std::vector<double> amounts;
    for (const Block& block : blocks_) {
      double density = 0;
      for (const Demand& demand : block.grid->demands) {
        const Layout& layout = evaluator_.layout(demand.slot);
        density += layout.kind == DataKind::raster ? 1 / (layout.spacing * layout.spacing) : layout.density;
      }
      amounts.push_back(density * block.chunks.spacing * block.chunks.spacing);
    }
    // Whoever has a focus wants the nearest at once.
    const std::size_t longest = request_.focus ? 1 : jobs.size() / kFewestTurns;
    std::vector<std::size_t> starts;
    double amount = 0;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
      amount += amounts[jobs[index].block];
      if (starts.empty() || amount > kTurnAmount || index - starts.back() >= longest) {
        starts.push_back(index);
        amount = amounts[jobs[index].block];
      }
    }
    starts.push_back(jobs.size());
    return starts;
  }

  InOrder start_job(Job job, double share_done) {
    BuiltChunk built = build_chunk(job);
    InOrder rest = request_.take ? request_.take(built.chunk) : nullptr;
    return [this, job, share_done, rest = std::move(rest), part = built.chunk.totals, counts = std::move(built.counts),
            evaluated = built.evaluated, is_last = built.chunk.part + 1 == built.chunk.parts] {
      if (rest) {
        rest();
      }
      totals_ += part;
      totals_.cells += is_last ? 1 : 0;
      totals_.cells_built += evaluated && !cell_was_evaluated_ ? 1 : 0;
      cell_was_evaluated_ = !is_last && (evaluated || cell_was_evaluated_);
      all_evaluated_ &= evaluated;
      for (std::size_t demand = 0; demand < counts.size(); ++demand) {
        counts_[blocks_[job.block].grid->demands[demand].slot] += counts[demand];
      }
      if (request_.progress) {
        request_.progress(share_done);
      }
    };
  }

  bool load(const Signature& key, Chunk& chunk) const {
    Chunk loaded = chunk;
    const bool found = disk_->load(key, [&](ByteReader& reader) {
      loaded.totals = reader.get<BuildTotals>();
      if (MeshRestorer no_meshes(nullptr); request_.take) {
        restore_chunk(reader, no_meshes, loaded);
      }
    });
    chunk = found ? std::move(loaded) : std::move(chunk);
    return found;
  }

  BuiltChunk build_chunk(Job job) const {
    evaluator_.check_cancelled();
    const Block& block = blocks_[job.block];
    const Grid& grid = *block.grid;
    const Window square = chunk_at(block.chunks, job.chunk);
    const CellName cell = cell_of(job);
    const Window siblings = grid.chunks_of(cell.window());
    BuiltChunk built{{.cell = cell,
                      .on_main_grid = grid.is_main,
                      .part = static_cast<std::size_t>((square.south - siblings.south) * siblings.width() +
                                                       square.west - siblings.west),
                      .parts = siblings.size()}};
    Chunk& chunk = built.chunk;
    const Signature key = disk_ != nullptr ? products_.key(grid, square) : Signature();
    if (disk_ == nullptr || !load(key, chunk)) {
      built.evaluated = true;
      built.counts.resize(grid.demands.size());
      const bool stores = disk_ != nullptr && request_.keeps_cells && disk_->has_room();
      products_.make(*block.pass, grid, square, request_.take || stores ? &chunk : nullptr, chunk.totals, built.counts);
      if (stores && !evaluator_.tiles_warned()) {
        disk_->store(key, [&](ByteWriter& writer) {
          ImagesUsed none;
          writer.put(chunk.totals);
          archive_chunk(writer, chunk, none);
        });
      }
    }
    products_.add_meshes(grid, square, chunk, chunk.totals);
    return built;
  }

  void record_counts() const {
    std::map<std::string, std::uint64_t> by_node;
    for (const auto& [slot, count] : counts_) {
      by_node[evaluator_.plan().steps[slot.step].node] += count;
    }
    for (const auto& [slot, count] : counts_) {
      if (evaluator_.layout(slot).kind == DataKind::points) {
        evaluator_.record(slot.step).counts[slot.output] = count;
        if (by_node[evaluator_.plan().steps[slot.step].node] == 0 && all_evaluated_ && !request_.blocks) {
          warn_of_no_points(evaluator_, slot);
        }
      }
    }
  }

  const Products& products_;
  Evaluator& evaluator_;
  DiskCache* disk_;
  const BuildRequest& request_;
  std::vector<Block> blocks_;
  std::deque<Pass> passes_;
  std::map<Slot, std::uint64_t> counts_;
  BuildTotals totals_;
  bool cell_was_evaluated_ = false;
  bool all_evaluated_ = true;
};

}  // namespace

BuildTotals build(const Products& products, const BuildRequest& request) {
  BuildTotals totals;
  with_threads(products.evaluator().options().threads, [&] { totals = Builder(products, request).build(); });
  return totals;
}

BuildTotals build(Evaluator& evaluator, std::span<const Slot> products, const BuildRequest& request) {
  check_build(evaluator, products, request.region);
  if (const auto& disk = evaluator.options().disk) {
    disk->start_build();
  }
  return build(Products(evaluator, products, request.region, request.cell_size), request);
}

void check_build(const Evaluator& evaluator, std::span<const Slot> products, const Region& region) {
  const Plan& plan = evaluator.plan();
  check_amounts(plan, schedule(plan, demands_for(plan, products, region), evaluator.options().tile));
}

}  // namespace croft
