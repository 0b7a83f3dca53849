#include "croft/stream/cell_source.hpp"

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/output/cells/stored_build.hpp"

namespace croft {
namespace {

constexpr Region kAllPlaces{-kWorldLimit, -kWorldLimit, kWorldLimit, kWorldLimit};

std::function<InOrder(const Chunk&)> gathering(std::vector<Chunk>& chunks) {
  return [&chunks](const Chunk& chunk) -> InOrder { return [&chunks, chunk] { chunks.push_back(chunk); }; };
}

class StoredSource final : public CellSource {
 public:
  StoredSource(const std::filesystem::path& path, const FileView& files, int threads)
      : build_(path, files), threads_(threads) {}

  std::shared_ptr<const Catalog> catalog() const override { return build_.catalog(); }
  Region bounds() const override { return build_.manifest().region; }

  std::vector<Window> grids() const override {
    std::vector<Window> grids;
    for (const auto& [cell, record] : build_.manifest().cells) {
      Window& grid =
          grids.empty() || grids.back().spacing != cell.size ? grids.emplace_back(cell.window()) : grids.back();
      grid = {cell.size, grid.west, std::min(grid.south, cell.y), cell.x + 1, std::max(grid.north, cell.y + 1)};
    }
    std::ranges::reverse(grids);
    return grids;
  }

  Signature key(const Window& cells) override {
    const std::map<CellName, CellRecord>& all = build_.manifest().cells;
    Signature key;
    for (std::int64_t x = cells.west; x < cells.east; ++x) {
      std::for_each(all.lower_bound({cells.spacing, x, cells.south}), all.lower_bound({cells.spacing, x, cells.north}),
                    [&](const auto& cell) { key.add(cell.second.hash); });
    }
    return key;
  }

  std::vector<Cell> make(std::span<const CellName> cells, std::stop_token /*stop*/) override {
    std::vector<Cell> made(cells.size());
    with_threads(threads_, [&] {
      parallel_for(cells.size(), [&](std::size_t index) { made[index] = build_.cell(cells[index]); });
    });
    return made;
  }

  std::vector<Chunk> cut(const Region& region) override {
    std::vector<Chunk> chunks;
    with_threads(threads_, [&] { build_.replay({.region = region, .take = gathering(chunks)}); });
    return chunks;
  }

 private:
  StoredBuild build_;
  int threads_;
};

}  // namespace

WorldSource::WorldSource(const Document& document, const WorldOptions& options)
    : world_(document, options),
      catalog_(std::make_shared<Catalog>(catalog_of(world_, false))),
      products_(world_.evaluator(), world_.products(), overlap(world_.settings().bounds, kAllPlaces),
                world_.settings().cell_size) {}

std::vector<Window> WorldSource::grids() const {
  std::vector<Window> grids(products_.grids().size());
  std::ranges::transform(products_.grids(), grids.begin(), &Grid::cells);
  return grids;
}

Signature WorldSource::key(const Window& cells) {
  const Grid& grid = products_.grid(cells.spacing);
  products_.get_ready_for_keys(grid, grid.chunks_of(cells));
  return products_.key(grid, grid.chunks_of(cells));
}

void WorldSource::make_chunks(std::span<const CellName> cells, std::stop_token stop,
                              std::function<InOrder(const Chunk&)> take) {
  BuildRequest request{.blocks = std::vector<Window>(cells.size()), .take = std::move(take)};
  std::ranges::transform(cells, request.blocks->begin(), &CellName::window);
  const std::stop_token usual = world_.evaluator().options().stop;
  world_.evaluator().set_stop(std::move(stop));
  try {
    build(products_, request);
  } catch (...) {
    world_.evaluator().set_stop(usual);
    throw;
  }
  world_.evaluator().set_stop(usual);
}

std::vector<Cell> WorldSource::make(std::span<const CellName> cells, std::stop_token stop) {
  std::vector<Chunk> chunks;
  make_chunks(cells, std::move(stop), gathering(chunks));
  std::vector<Cell> made;
  for (const CellName& name : cells) {
    std::ranges::copy_if(chunks, std::back_inserter(made.emplace_back(Cell{name}).chunks),
                         [&](const Chunk& chunk) { return chunk.cell == name; });
  }
  return made;
}

std::vector<Chunk> WorldSource::cut(const Region& region) {
  std::vector<Chunk> chunks;
  world_.build({.region = region, .cell_size = world_.settings().cell_size, .take = gathering(chunks)});
  return chunks;
}

std::unique_ptr<CellSource> open_source(const std::filesystem::path& path, const FileView& files,
                                        const WorldOptions& options) {
  if (StoredBuild::is_at(path)) {
    if (options.seed || !options.parameters.empty()) {
      throw Error({utf8(path)}, "is a finished build, whose seed and parameters cannot change; open its world instead");
    }
    return std::make_unique<StoredSource>(path, files, options.evaluation.threads);
  }
  return std::make_unique<WorldSource>(read_document(path, files), options);
}

}  // namespace croft
