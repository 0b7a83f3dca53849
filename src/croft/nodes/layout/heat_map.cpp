#include <algorithm>
#include <limits>

#include "croft/core/maths.hpp"
#include "croft/data/point_order.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::heat_map {
namespace {

constexpr Input<Points> kPoints{"points", "The things that give heat."};
constexpr Param<Metres> kRadius{
    "radius", "How far each one's heat reaches.", {.initial = 8, .min = 0.01, .max = 1e4, .unit = "m"}};
constexpr Param<Expression> kMass{"mass", "Of each point.", {.otherwise = "the area of its bounds, in plan"}};
constexpr Output<Raster> kHeat{
    "heat", "The mass on each square metre, spread smoothly. By default, the share of the ground that is covered."};

double area_in_plan(const Points& points, std::size_t row) {
  const Vec3 size = points.bounds(row).size() * points.scale(row);
  return std::abs(size.x * size.y);
}

// In order of id, since a sum rounds differently in another.
Raster heat_of(const Points& points, const std::optional<Numbers>& masses, Metres radius, const Window& window) {
  std::vector<double> sums(window.size());
  for (std::size_t row = 0; row < points.size; ++row) {
    const Vec2 place = points.position(row).plan();
    const double peak = (masses ? (*masses)[row] : area_in_plan(points, row)) * 3 / (kPi * radius * radius);
    const Window near =
        overlap(window, Window::around(Region{place.x, place.y, place.x, place.y}.grown(radius), window.spacing));
    for (std::int64_t j = near.south; j < near.north; ++j) {
      for (std::int64_t i = near.west; i < near.east; ++i) {
        const Vec2 away = Vec2{window.place(i), window.place(j)} - place;
        const double nearness = std::max(1 - dot(away, away) / (radius * radius), 0.0);
        sums[(j - window.south) * window.width() + i - window.west] += peak * nearness * nearness;
      }
    }
  }
  constexpr double kLargest = std::numeric_limits<float>::max();
  Raster heat(window);
  auto sum = sums.begin();
  for (std::int64_t j = window.south; j < window.north; ++j) {
    std::ranges::generate(heat.row(j),
                          [&] { return static_cast<float>(std::clamp(*sum++, -kLargest, kLargest)) + 0.0F; });
  }
  return heat;
}

Evaluate prepare(Setup& setup) {
  const Metres radius = setup[kRadius];
  setup.reach(kPoints, radius);
  const std::optional<Formula> mass =
      setup.given(kMass) ? std::optional(setup.numeric_formula(kMass, setup[kPoints])) : std::nullopt;
  return [=](Run& run) {
    const Points points = sorted_by_id(run[kPoints]);
    run.set(kHeat, heat_of(points, mass ? std::optional(run.compute(*mass, points).parts[0]) : std::nullopt, radius,
                           run.window()));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "heat_map",
    .family = "Layout",
    .summary = "Spreads the mass of points into a raster.",
    .reach = "`radius`",
    .pins = {kPoints, kRadius, kMass, kHeat},
    .example = R"(points = "@crowd"
radius = 6
mass = "age * @patches")",
    .prepare = prepare,
};

}  // namespace croft::nodes::heat_map
