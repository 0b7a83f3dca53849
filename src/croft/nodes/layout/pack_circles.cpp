#include <algorithm>

#include "croft/nodes/layout_areas.hpp"
#include "croft/nodes/plan_circles.hpp"

namespace croft::nodes::pack_circles {
namespace {

using namespace layout_areas;

constexpr Input<Points> kPoints{"points", "Each has the circle around its `asset`, or else around its bounds."};
constexpr Input<Points> kAmong{"among", "What is there already, and is kept clear of.", {.otherwise = "nothing"}};
constexpr Param<Metres> kGap{
    "gap", "The least between two circles.", {.initial = 0, .min = 0, .max = 1e3, .unit = "m"}};
constexpr Output<Points> kKept{"kept", "Those that fit."};
constexpr Output<Points> kRest{"rest", "The others of those in an area."};

struct Packer {
  PlanCircles own, others;
  const Pin *among = nullptr, *floor = nullptr, *avoid = nullptr;
  Metres gap = 0;
  Random rank;

  std::vector<Data> operator()(Survey& survey, const Area& area) const {
    Points points = area.points_on(survey, kPoints);
    points[Field::anchor_x] = points[Field::x];
    points[Field::anchor_y] = points[Field::y];
    std::vector<Circle> circles(points.size);
    Rows order = rows_where(points.size, [](std::size_t /*row*/) { return true; });
    std::ranges::transform(order, circles.begin(), [&](std::uint32_t row) { return own.of(points, row); });
    std::ranges::sort(order, {},
                      [&](std::uint32_t row) { return std::pair(-circles[row].radius, rank.bits(points.ids[row])); });
    CircleSet taken(order.empty() ? 1 : circles[order[0]].radius / 4 + gap);
    const Points there = among != nullptr ? area.points_on(survey, kAmong) : Points();
    for (std::size_t row = 0; row < there.size; ++row) {
      taken.add(others.of(there, row));
    }
    const Room room(area.room_on(survey, floor, avoid));
    std::vector<char> fits(points.size);
    for (const std::uint32_t row : order) {
      const auto [center, radius] = circles[row];
      if (!taken.overlaps({center, radius + gap}) &&
          room.clearance(center, radius + 2 * kFloorSlack) >= radius + kFloorSlack) {
        taken.add(circles[row]);
        fits[row] = 1;
      }
    }
    const auto those = [&](char fit) {
      return points.subset(rows_where(points.size, [&](std::size_t row) { return fits[row] == fit; }));
    };
    return {those(1), those(0)};
  }
};

Evaluate prepare(Setup& setup) {
  for (Layout* layout : {&setup[kKept], &setup[kRest]}) {
    *layout = setup[kPoints];
    layout->spill.drift = {};
  }
  return in_each_area(setup, 0,
                      Packer{{setup, setup[kPoints]},
                             {setup, setup.given(kAmong) ? setup[kAmong] : Layout()},
                             if_given(setup, kAmong),
                             if_given(setup, kOptionalFloor),
                             if_given(setup, kAvoid),
                             setup[kGap],
                             setup.random("rank")});
}

}  // namespace

extern const NodeType kType{
    .name = "pack_circles",
    .family = "Layout",
    .summary = "Keeps points, the largest first, whose circles overlap no other and do not overhang a floor.",
    .reach = "its whole `area`",
    .pins = {kPoints, kAmong, kOptionalFloor, kAvoid, kAreas, kRectangle, kGap, kKept, kRest},
    .example = R"(points = "@crowd"
floor = "@yard"
gap = 0.5)",
    .prepare = prepare,
};

}  // namespace croft::nodes::pack_circles
