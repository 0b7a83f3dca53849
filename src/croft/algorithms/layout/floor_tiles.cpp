#include "croft/algorithms/layout/floor_tiles.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

namespace croft {
namespace {

constexpr std::int64_t kMostSizes = 6;
constexpr int kFiller = -1;

struct Tile {
  Window cells;
  Vec2 pull;
};

std::vector<std::int64_t> sides_of(const FloorTask& task) {
  std::vector<std::int64_t> sides;
  const std::int64_t steps = std::min(task.longest - task.shortest, kMostSizes - 1);
  for (std::int64_t step = 0; step <= steps; ++step) {
    sides.push_back(task.shortest + (task.longest - task.shortest) * step / std::max<std::int64_t>(steps, 1));
  }
  return sides;
}

// Every tile that starts on the floor's edge and reaches outwards. It has a doorway's width in common with the floor,
// and at least half of it is new.
std::vector<Tile> possible_tiles(const FloorTask& task, const CellMap& floor, std::vector<GridCell>& edge) {
  const CellCounts laid(floor);
  const CellCounts allowed(task.allowed);
  const std::vector<std::int64_t> sides = sides_of(task);
  std::vector<Tile> tiles;
  const auto add = [&](GridCell cell, int heading, std::int64_t across, std::int64_t out) {
    const std::array corners{beside(cell, heading + 1, across / 2),
                             beside(beside(cell, heading + 3, (across - 1) / 2), heading, out - 1)};
    const Window cells = window_around(corners, floor.window().spacing);
    const std::size_t old = laid.in(cells);
    if (allowed.in(cells) == cells.size() && std::cmp_greater_equal(old, std::min<std::int64_t>(across, 2)) &&
        2 * old <= cells.size()) {
      tiles.push_back({cells, task.law.pull(cells.region().center()) * static_cast<double>(cells.size() - old)});
    }
  };
  for (const GridCell cell : cells_in(floor.window())) {
    const std::size_t before = tiles.size();
    for (int heading = 0; heading < kHeadings && floor[cell] != 0; ++heading) {
      for (std::size_t size = 0; size < sides.size() * sides.size() && floor[beside(cell, heading)] == 0; ++size) {
        add(cell, heading, sides[size % sides.size()], sides[size / sides.size()]);
      }
    }
    edge.insert(edge.end(), tiles.size() > before ? 1 : 0, cell);
  }
  return tiles;
}

const Tile& answer_to(Vec2 pull, std::span<const Tile> tiles) {
  return *std::ranges::min_element(tiles, {}, [&](const Tile& tile) {
    return std::pair(dot(tile.pull, pull) >= 0, dot(pull + tile.pull, pull + tile.pull));
  });
}

// Slits one cell wide, and corners at which the floor touches itself.
bool needs_filling(const CellMap& floor, GridCell cell) {
  for (int heading = 0; heading < kHeadings; ++heading) {
    const GridCell ahead = beside(cell, heading);
    if (floor[ahead] != 0 && (floor[beside(cell, heading + 2)] != 0 ||
                              (floor[beside(cell, heading + 1)] != 0 && floor[beside(ahead, heading + 1)] == 0))) {
      return true;
    }
  }
  return false;
}

void fill_gaps(const CellMap& allowed, CellMap& floor) {
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    CellMap outside(floor.window().grown(1));
    for (const GridCell cell : cells_in(outside.window())) {
      if (floor[cell] == 0 && allowed[cell] != 0 && needs_filling(floor, cell)) {
        floor.set(cell, kFiller);
        has_changed = true;
      }
      outside.set(cell, floor[cell] == 0 ? 1 : 0);
    }
    // The first holds the rim.
    const std::vector<std::vector<GridCell>> gaps = outside.patches();
    for (const std::vector<GridCell>& hole : std::span(gaps).subspan(1)) {
      if (std::ranges::all_of(hole, [&](GridCell cell) { return allowed[cell] != 0; })) {
        std::ranges::for_each(hole, [&](GridCell cell) { floor.set(cell, kFiller); });
      }
    }
  }
}

// The smallest first, each into the tile that it shares the longest edge with.
void merge_small_tiles(std::size_t smallest, CellMap& floor) {
  for (;;) {
    const std::vector<std::vector<GridCell>> tiles = floor.patches();
    const auto size_of = [&](const std::vector<GridCell>& tile) { return floor[tile[0]] == kFiller ? 0 : tile.size(); };
    const auto least = std::ranges::min_element(tiles, {}, size_of);
    std::map<int, int> shared;
    for (const GridCell cell :
         size_of(*least) < std::max<std::size_t>(smallest, 1) ? *least : std::vector<GridCell>()) {
      for (int heading = 0; heading < kHeadings; ++heading) {
        if (const int other = floor[beside(cell, heading)]; other != 0 && other != floor[cell]) {
          ++shared[other];
        }
      }
    }
    if (shared.empty()) {
      return;
    }
    const int into = std::ranges::max_element(shared, {}, [](const auto& entry) { return entry.second; })->first;
    std::ranges::for_each(*least, [&](GridCell cell) { floor.set(cell, into); });
  }
}

std::vector<TiledFloor::Piece> pieces_of(CellMap floor) {
  std::vector<TiledFloor::Piece> pieces;
  for (const GridCell corner : cells_in(floor.window())) {
    const int tile = floor[corner];
    const auto is_all_its = [&](const Window& part) {
      return std::ranges::all_of(cells_in(part), [&](GridCell cell) { return floor[cell] == tile; });
    };
    Window piece{floor.window().spacing, corner.i, corner.j, corner.i + 1, corner.j + 1};
    while (tile != 0 && floor[{piece.east, corner.j}] == tile) {
      ++piece.east;
    }
    while (tile != 0 && is_all_its({piece.spacing, piece.west, piece.north, piece.east, piece.north + 1})) {
      ++piece.north;
    }
    if (tile != 0) {
      floor.fill(piece, 0);
      pieces.push_back({piece, tile - 1});
    }
  }
  return pieces;
}

}  // namespace

TiledFloor tile_floor(const FloorTask& task) {
  TiledFloor result;
  CellMap floor(task.allowed.window());
  floor.fill(task.hub, 1);
  Vec2 pull = task.law.pull(task.hub.region().center()) * static_cast<double>(task.hub.size());
  for (int turn = 0; turn < 2 * task.rounds; ++turn) {
    std::vector<GridCell> edge;
    const std::vector<Tile> tiles = possible_tiles(task, floor, edge);
    if (tiles.empty()) {
      break;
    }
    const Tile& tile = turn % 2 == 0 ? tiles[task.random.bits(turn) % tiles.size()] : answer_to(pull, tiles);
    for (const GridCell cell : cells_in(tile.cells)) {
      floor.set(cell, floor[cell] != 0 ? floor[cell] : turn + 2);
    }
    pull = pull + tile.pull;
    result.rounds = (turn + 1) / 2;
    for (const GridCell cell : turn % 2 == 0 ? std::span<const GridCell>() : edge) {
      result.candidates.push_back({cell, result.rounds});
    }
  }
  fill_gaps(task.allowed, floor);
  merge_small_tiles(task.smallest, floor);
  result.pieces = pieces_of(std::move(floor));
  return result;
}

}  // namespace croft
