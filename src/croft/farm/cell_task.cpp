#include "croft/farm/cell_task.hpp"

#include <algorithm>

#include "croft/farm/batches.hpp"
#include "croft/output/cells/cell_files.hpp"
#include "croft/output/export.hpp"

namespace croft::farm {
namespace {

/// The store notes a square's cells together, since there may be very many small ones.
struct Square {
  Window window;
  std::vector<Receipt::Cell> cells;
  Signature key;
  bool is_stored = false;
};

class SquareBuilder {
 public:
  SquareBuilder(const FarmPlan& plan, const Store& store, World& world)
      : plan_(plan),
        results_(*store.results()),
        products_(world.evaluator(), world.products(), plan.order.region, plan.squares.spacing),
        catalog_(catalog_for_formats(world, plan.order.formats, plan.order.settings)),
        files_(store.cell_folder(), catalog_, plan.squares.spacing, plan.order.trusts_store) {}

  Receipt build(const Window& batch, const std::function<void()>& check) {
    std::vector<Square> squares = look_up(batch);
    const bool is_all_new = std::ranges::none_of(squares, &Square::is_stored);
    std::vector<Window> blocks = is_all_new ? blocks_of(batch) : std::vector<Window>();
    std::map<CellName, CellRecord*> records;
    for (Square& square : squares) {
      if (!square.is_stored) {
        std::ranges::for_each(square.cells, [&](Receipt::Cell& cell) { records[cell.name] = &cell.record; });
        std::ranges::copy(is_all_new ? std::vector<Window>() : blocks_of(square.window), std::back_inserter(blocks));
      }
    }
    const auto take = [&](const Chunk& chunk) { return files_.encode(chunk, *records.at(chunk.cell)); };
    Receipt receipt;
    if (!blocks.empty()) {
      receipt.cells_built = croft::build(products_, {.blocks = blocks, .keeps_cells = false, .take = take}).cells_built;
    }
    check();
    for (Square& square : squares) {
      // What came with a warning is made again, so that the warning is too.
      if (!square.is_stored && !products_.evaluator().tiles_warned()) {
        results_.store(square.key, [&](ByteWriter& writer) { put_cells(writer, square.cells); });
      }
      std::ranges::move(square.cells, std::back_inserter(receipt.cells));
    }
    return receipt;
  }

  std::vector<SquareState> states() const {
    std::vector<SquareState> all;
    // A row at a time, since only its keys need be held.
    for (Window row = plan_.squares; row.south < plan_.squares.north; ++row.south) {
      row.north = row.south + 1;
      std::ranges::for_each(look_up(row), [&](const Square& square) { all.push_back({square.key, square.is_stored}); });
    }
    return all;
  }

 private:
  std::vector<Window> blocks_of(const Window& squares) const {
    std::vector<Window> blocks;
    for (const Grid& grid : products_.grids()) {
      if (const Window cells = cells_in(grid, squares, plan_.squares); !cells.empty()) {
        blocks.push_back(cells);
      }
    }
    return blocks;
  }

  std::vector<Square> look_up(const Window& batch) const {
    for (const Window& cells : blocks_of(batch)) {
      const Grid& grid = products_.grid(cells.spacing);
      products_.get_ready_for_keys(grid, grid.chunks_of(cells));
    }
    std::vector<Square> squares(batch.size());
    parallel_for(squares.size(), [&](std::size_t index) {
      const auto place = static_cast<std::int64_t>(index);
      squares[index] = look_up_square(
          CellName{batch.spacing, batch.west + place % batch.width(), batch.south + place / batch.width()}.window());
    });
    return squares;
  }

  Square look_up_square(const Window& window) const {
    Square square{window, {}, Signature().add_text("square")};
    for (const Window& cells : blocks_of(window)) {
      const Grid& grid = products_.grid(cells.spacing);
      for (CellName cell{cells.spacing, cells.west, cells.south}; cell.y < cells.north; ++cell.y) {
        for (cell.x = cells.west; cell.x < cells.east; ++cell.x) {
          const Signature key = products_.key(grid, grid.chunks_of(cell.window()));
          square.cells.push_back({cell, key, {files_.file_key(cell, key)}});
          square.key.add_number(cell.size).add(square.cells.back().record.key);
        }
      }
    }
    square.is_stored = plan_.order.trusts_store && results_.load(square.key, [&](ByteReader& reader) {
      std::vector<Receipt::Cell> stored = get_cells(reader);
      ByteReader::require(std::ranges::all_of(
          stored, [&](const Receipt::Cell& cell) { return files_.is_whole(cell.name, cell.record); }));
      square.cells = std::move(stored);
    });
    return square;
  }

  const FarmPlan& plan_;
  DiskCache& results_;
  Products products_;
  Catalog catalog_;
  CellFiles files_;
};

}  // namespace

std::vector<SquareState> square_states(const FarmPlan& plan, const Store& store, World& world) {
  return SquareBuilder(plan, store, world).states();
}

Receipt build_squares(const FarmPlan& plan, const Store& store, World& world, const Window& squares,
                      const std::function<void()>& check) {
  return SquareBuilder(plan, store, world).build(squares, check);
}

}  // namespace croft::farm
