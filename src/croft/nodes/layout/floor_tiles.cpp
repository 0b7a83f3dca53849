#include "croft/algorithms/layout/floor_tiles.hpp"

#include <fmt/core.h>

#include "croft/nodes/layout_areas.hpp"

namespace croft::nodes::floor_tiles {
namespace {

using namespace layout_areas;

constexpr Input<Points> kHub{"hub", "What the first tile lies under, with two cells all round, or one."};
constexpr Param<int> kRounds{
    "rounds", "Each lays a tile at random, and one that answers it.", {.initial = 5, .min = 0, .max = 500}};
constexpr Param<Range> kSides{
    "sides", "Of a tile, before it is cut.", {.initial = {16, 32}, .min = 0.1, .max = 1e4, .unit = "m"}};
constexpr Param<double> kSmallest{"smallest",
                                  "A tile that is cut to less than this joins a neighbour.",
                                  {.initial = 100, .min = 0, .max = 1e8, .unit = "m²"}};
constexpr Param<Metres> kGrid{
    "grid", "Tiles' sides lie on multiples of this.", {.initial = 4, .min = 0.1, .max = 1e3, .unit = "m"}};
constexpr Output<Points> kTiles{
    "tiles", "Rectangles, as bounds, that do not overlap. Those of one tile share its number `tile`."};
constexpr Output<Points> kCandidates{"candidates",
                                     "The places on the floor's edge that were tried, with their `round`."};

constexpr Metres kTileHeight = 0.2;

struct Tiling {
  const Pin* mask = nullptr;
  Metres grid = 0;
  Range sides;
  double smallest = 0, exponent = 0;
  int rounds = 0;
  std::uint64_t salt = 0;
  Random random;
  Location hub_place, rounds_place;

  std::int64_t in_cells(Metres side) const {
    return std::max<std::int64_t>(static_cast<std::int64_t>(std::round(side / grid)), 2);
  }

  Window hub_tile(Survey& survey, const Area& area, const CellMap& allowed) const {
    Region under = kNowhere;
    for (const Loop& loop : area.loops_on(survey, kHub)) {
      std::ranges::for_each(loop, [&](Vec2 corner) { under = hull(under, {corner.x, corner.y, corner.x, corner.y}); });
    }
    if (under.empty()) {
      return {};
    }
    const Window tile = Window::squares(under.grown(-1e-3), grid).grown(1);
    if (CellCounts(allowed).in(tile) < tile.size()) {
      throw Error(hub_place,
                  fmt::format(R"(the hub and a cell all round it do not lie within the "area"{}; enlarge that, or )"
                              R"(give a smaller hub or "grid")",
                              mask != nullptr ? R"( and the "mask")" : ""));
    }
    return CellCounts(allowed).in(tile.grown(1)) == tile.grown(1).size() ? tile.grown(1) : tile;
  }

  std::vector<Data> operator()(Survey& survey, const Area& area) const {
    const CellMap allowed = area.cells_for_floor(survey, mask, grid);
    const Window hub = hub_tile(survey, area, allowed);
    const TiledFloor floor = hub.empty() ? TiledFloor{.rounds = rounds}
                                         : tile_floor({allowed,
                                                       hub,
                                                       {area.bounds.center(), exponent},
                                                       area.random(random),
                                                       rounds,
                                                       in_cells(sides.low),
                                                       in_cells(sides.high),
                                                       static_cast<std::size_t>(std::ceil(smallest / (grid * grid)))});
    if (floor.rounds < rounds) {
      throw Error(rounds_place,
                  fmt::format(R"(there is room for only {} of the {} rounds of tiles; lower "rounds" or "sides", )"
                              R"(or enlarge the "{}")",
                              floor.rounds, rounds, mask != nullptr ? R"(area" or the "mask)" : "area"));
    }
    std::vector<PointRow> rows;
    std::vector<double> numbers;
    for (const auto& [cells, tile] : floor.pieces) {
      rows.push_back(box_on(cells, area, kTileHeight, hash_square(salt, cells.west, cells.south)));
      numbers.push_back(tile);
    }
    Points tiles = points_from(std::exchange(rows, {}));
    set_numbers(tiles, "tile", ValueType::integer, std::exchange(numbers, {}));
    for (const auto& [cell, round] : floor.candidates) {
      const Vec2 middle = allowed.middle(cell);
      rows.push_back({hash_square(combine(salt, round), cell.i, cell.j), {middle.x, middle.y, area.level}});
      numbers.push_back(round);
    }
    Points candidates = points_from(rows);
    set_numbers(candidates, "round", ValueType::integer, numbers);
    return {tiles, candidates};
  }
};

Evaluate prepare(Setup& setup) {
  const Tiling tiling{if_given(setup, kMask), setup[kGrid],        setup[kSides], setup[kSmallest],
                      setup[kExponent],       setup[kRounds],      setup.salt(),  setup.random("tile"),
                      setup.place(kHub),      setup.place(kRounds)};
  Evaluate evaluate = in_each_area(setup, 0, tiling);
  // Tiles that have been merged may be as long as the floor.
  const Metres longest =
      2 * setup[kHub].spill.size() + 2 * tiling.grid + 2 * tiling.rounds * (tiling.sides.high + 2 * tiling.grid);
  setup[kTiles].spill.radius = longest;
  setup[kTiles].attributes = {{"tile", ValueType::integer}};
  setup[kTiles].density = 4 / (tiling.sides.high * tiling.sides.high);
  setup[kCandidates].attributes = {{"round", ValueType::integer}};
  setup[kCandidates].density = 1 / (tiling.grid * tiling.grid);
  return evaluate;
}

}  // namespace

extern const NodeType kType{
    .name = "floor_tiles",
    .family = "Layout",
    .summary = "Grows one connected floor around a hub, of rectangular tiles that balance each other.",
    .reach = "its whole `area`",
    .pins = {kHub, kAreas, kRectangle, kMask, kRounds, kSides, kSmallest, kGrid, kExponent, kTiles, kCandidates},
    .example = R"(hub = "@works_hub"
rounds = 3
sides = [12, 24])",
    .prepare = prepare,
};

}  // namespace croft::nodes::floor_tiles
