#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "croft/nodes/layout_areas.hpp"

namespace croft::nodes::hub {
namespace {

using namespace layout_areas;

constexpr Param<Vec3> kSize{"size",
                            "Its extents. Those in plan are rounded up to whole cells.",
                            {.initial = {8, 8, 6}, .min = 0.01, .max = 1e4, .unit = "m", .uniform = true}};
constexpr Param<Metres> kGrid{
    "grid", "Its sides lie on multiples of this.", {.initial = 4, .min = 0.1, .max = 1e3, .unit = "m"}};
constexpr Output<Points> kHub{"hub", "One point in each area, with those bounds."};

Evaluate prepare(Setup& setup) {
  const Metres grid = setup[kGrid];
  const Vec3 size = setup[kSize];
  const auto across = static_cast<std::int64_t>(std::ceil(size.x / grid - 1e-9));
  const auto deep = static_cast<std::int64_t>(std::ceil(size.y / grid - 1e-9));
  setup[kHub].spill.radius = length(Vec3{size.x / 2 + grid, size.y / 2 + grid, size.z});
  setup[kHub].density = 1e-4;
  const auto choose = [=, salt = setup.salt(), random = setup.random("place"), place = setup.place(kAreas),
                       mask = if_given(setup, kMask),
                       avoid = if_given(setup, kAvoid)](Survey& survey, const Area& area) {
    const CellCounts inside(area.cells_for_floor(survey, mask, grid));
    const CellCounts clear(Room(area.room_on(survey, nullptr, avoid)).cells(area.cells(grid)));
    std::vector<Window> places;
    Metres nearest = kInfinity;
    for (const GridCell corner : cells_in(area.cells(grid))) {
      const Window cells{grid, corner.i, corner.j, corner.i + across, corner.j + deep};
      const Vec2 off = cells.region().center() - area.bounds.center();
      const Metres outside =
          std::max({std::abs(off.x) - area.bounds.width() / 6, std::abs(off.y) - area.bounds.height() / 6, 0.0});
      const Window around = cells.grown(1);
      if (outside <= nearest && inside.in(around) == around.size() && clear.in(around) == around.size()) {
        places.resize(outside < std::exchange(nearest, outside) ? 0 : places.size());
        places.push_back(cells);
      }
    }
    if (places.empty()) {
      throw Error(place,
                  fmt::format(R"(a hub of {:g} by {:g} m, with {:g} m all round, fits nowhere; enlarge the "area"{})",
                              size.x, size.y, grid, mask != nullptr ? R"( or the "mask")" : ""));
    }
    const Window chosen = places[area.random(random).bits(0) % places.size()];
    return std::vector<Data>{points_from(std::array{box_on(chosen, area, size.z, combine(salt, area.id))})};
  };
  return in_each_area(setup, 0, choose);
}

}  // namespace

extern const NodeType kType{
    .name = "hub",
    .family = "Layout",
    .summary =
        "Places one box on a grid, with a cell free all round: anywhere in the middle third of each area, or else "
        "nearest to that.",
    .reach = "its whole `area`",
    .pins = {kAreas, kRectangle, kMask, kAvoid, kSize, kGrid, kHub},
    .example = "size = [8, 12, 6]",
    .prepare = prepare,
};

}  // namespace croft::nodes::hub
