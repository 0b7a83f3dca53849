#include "croft/algorithms/layout/conveyors.hpp"

#include <fmt/core.h>

#include "croft/core/maths.hpp"
#include "croft/nodes/layout_areas.hpp"

namespace croft::nodes::conveyors {
namespace {

using namespace layout_areas;

constexpr Input<Points> kHub{"hub", "The lines end at its bounds."};
constexpr Param<int> kCount{"lines", "How many lines start at the outer wall.", {.initial = 7, .min = 0, .max = 1000}};
constexpr Param<int> kMain{
    "main_lines", "How many of them run to the hub. The others join a line.", {.initial = 3, .min = 1, .max = 1000}};
constexpr Param<Metres> kSpacing{
    "spacing", "The least between two lines' starts.", {.initial = 14, .min = 0, .max = 1e4, .unit = "m"}};
constexpr Param<Metres> kBend{
    "bend", "The detour that is worth making to save a bend.", {.initial = 16, .min = 0, .max = 1e4, .unit = "m"}};
constexpr Param<Metres> kGrid{"grid", "The side of a piece.", {.initial = 2, .min = 0.1, .max = 1e3, .unit = "m"}};
constexpr Param<Metres> kOpeningHeight{
    "opening_height", "Of the bounds of `ends`.", {.initial = 2, .min = 0.01, .max = 1e3, .unit = "m"}};
constexpr Output<Points> kPieces{
    "pieces",
    "With `line`, `main`, and `piece`: a `straight`, a `corner` or a `junction`. All flows out along X, towards the "
    "hub. A "
    "corner is fed from +Y, and a junction from -X and +Y; one that is fed from the other side is mirrored."};
constexpr Output<Points> kEnds{"ends",
                               "Where each line meets the wall, facing inwards, with the bounds of an opening."};

constexpr Metres kPieceHeight = 0.5;

struct Laying {
  const Pin* avoid = nullptr;
  int count = 0, main = 0;
  Metres spacing = 0, bend = 0, grid = 0, opening_height = 0;
  double exponent = 0;
  std::uint64_t salt = 0;
  Random random;
  Location place;

  [[noreturn]] void refuse(const Conveyors& laid) const {
    const bool lacks_main = std::cmp_less(laid.lines.size(), main) && laid.cut_off > 0;
    const std::string remedy =
        laid.places == 0
            ? R"(the floor has no straight outer wall three cells long; lower "grid", or enlarge the floor)"
        : laid.lines.empty()
            ? R"(no way leads from the wall to the hub; see that it stands on the floor, and that "avoid" leaves a way)"
        : lacks_main ? R"(no more can reach the hub; lower "main_lines", or enlarge the hub)"
                     : fmt::format(R"(the wall has no more places {:g} m apart{}; lower "lines" or "spacing")", spacing,
                                   laid.cut_off > 0 ? " from which a line can be joined" : "");
    throw Error(place, fmt::format("only {} of the {} lines fit, because {}", laid.lines.size(), count, remedy));
  }

  PointRow row_at(GridCell cell, int heading, const Area& area, Metres height, std::uint64_t purpose) const {
    PointRow row = box_on(window_around({&cell, 1}, grid), area, height, hash_square(salt + purpose, cell.i, cell.j));
    row.rotation = turn_about({0, 0, 1}, 90 * heading);
    return row;
  }

  static Points labelled(std::span<const PointRow> rows, std::span<const double> lines, const Conveyors& laid) {
    Points points = points_from(rows);
    std::vector<double> mains(lines.size());
    std::ranges::transform(lines, mains.begin(),
                           [&](double line) { return laid.lines[static_cast<std::size_t>(line)].is_main; });
    set_numbers(points, "line", ValueType::integer, lines);
    set_numbers(points, "main", ValueType::boolean, mains);
    return points;
  }

  std::vector<Data> operator()(Survey& survey, const Area& area) const {
    const Window window = area.cells(grid);
    const CellMap floor = Room(area.room_on(survey, &kFloor, nullptr)).cells(window);
    const CellMap open = avoid != nullptr ? Room(area.room_on(survey, &kFloor, avoid)).cells(window) : floor;
    CellMap hub = Room(area.room_on(survey, nullptr, &kHub)).cells(window);
    for (const GridCell cell : cells_in(window)) {
      hub.set(cell, floor[cell] & (1 - hub[cell]));
    }
    const bool has_floor = CellCounts(floor).in(window) > 0;
    const Conveyors laid = lay_conveyors({floor,
                                          open,
                                          hub,
                                          {hub.centroid(), exponent},
                                          area.random(random),
                                          count,
                                          main,
                                          spacing,
                                          static_cast<int>(std::round(bend / grid))});
    if (has_floor && std::cmp_less(laid.lines.size(), count)) {
      refuse(laid);
    }
    std::vector<PointRow> rows;
    std::vector<double> lines;
    std::vector<std::string_view> names;
    for (const Conveyors::Piece& piece : laid.pieces) {
      rows.emplace_back(row_at(piece.cell, piece.heading, area, kPieceHeight, 0)).scale.y =
          piece.from_side < 0 ? -1 : 1;
      lines.push_back(piece.line);
      names.emplace_back(piece.from_side == 0 ? "straight" : piece.from_behind ? "junction" : "corner");
    }
    Points pieces = labelled(std::exchange(rows, {}), std::exchange(lines, {}), laid);
    set_texts(pieces, "piece", names);
    for (const Conveyors::Line& line : laid.lines) {
      const Vec2 wall = (floor.middle(line.start) + floor.middle(beside(line.start, line.heading + 2))) * 0.5;
      rows.emplace_back(row_at(line.start, line.heading, area, opening_height, 1)).position = {wall.x, wall.y,
                                                                                               area.level};
      lines.push_back(static_cast<double>(lines.size()));
    }
    return {pieces, labelled(rows, lines, laid)};
  }
};

Evaluate prepare(Setup& setup) {
  const Laying laying{
      if_given(setup, kAvoid), setup[kCount],    setup[kMain], setup[kSpacing],     setup[kBend],       setup[kGrid],
      setup[kOpeningHeight],   setup[kExponent], setup.salt(), setup.random("end"), setup.place(kCount)};
  for (Layout* layout : {&setup[kPieces], &setup[kEnds]}) {
    layout->attributes = {{"line", ValueType::integer}, {"main", ValueType::boolean}};
    layout->spill.radius =
        length(Vec3{laying.grid / 2, laying.grid / 2, layout == &setup[kEnds] ? laying.opening_height : kPieceHeight});
    layout->density = 0.1 / (laying.grid * laying.grid);
  }
  setup[kPieces].attributes["piece"] = ValueType::text;
  return in_each_area(setup, 0, laying);
}

}  // namespace

extern const NodeType kType{
    .name = "conveyors",
    .family = "Layout",
    .summary =
        "Lays lines on a grid from a floor's outer wall to a hub: a few main ones, and then branches that join them.",
    .reach = "its whole `area`",
    .pins = {kFloor, kHub, kAvoid, kAreas, kRectangle, kCount, kMain, kSpacing, kBend, kGrid, kOpeningHeight, kExponent,
             kPieces, kEnds},
    .example = R"(floor = "@works_floor"
hub = "@works_hub"
lines = 4
main_lines = 2)",
    .prepare = prepare,
};

}  // namespace croft::nodes::conveyors
