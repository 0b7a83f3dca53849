#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "croft/algorithms/points/relaxing.hpp"
#include "croft/algorithms/raster/sampling.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::relax {
namespace {

constexpr Input<Points> kPoints{"points", "The points.", {.items = Items::together}};
constexpr Param<Metres> kSpacing{"spacing",
                                 "Points that are closer than this in plan push each other away.",
                                 {.min = 0.001, .max = 1e4, .unit = "m"}};
constexpr Param<int> kRounds{
    "rounds", "In each, a point moves by at most a quarter of `spacing`.", {.initial = 4, .min = 0, .max = 32}};
constexpr Input<Raster> kSurface{
    "surface", "The ground, above which each point keeps its height.", {.otherwise = "what the points stand on"}};
constexpr Output<Points> kResult{"points", "The same points, spread more evenly."};

// Each pushes every other, so a crowd costs its square.
constexpr std::uint32_t kMostInSquare = 5000;

void check_crowding(const Points& points, Metres spacing) {
  if (points.size <= kMostInSquare) {
    return;
  }
  std::vector<std::uint64_t> squares(points.size);
  // Squares may share a counter, so one that is full is counted again by itself.
  std::vector<std::uint32_t> counts(points.size);
  for (std::size_t row = 0; row < points.size; ++row) {
    const Vec2 place = points.position(row).plan();
    const std::uint64_t square = hash_square(0, square_index(place.x, spacing), square_index(place.y, spacing));
    squares[row] = square;
    if (++counts[square % counts.size()] > kMostInSquare && std::ranges::count(squares, square) > kMostInSquare) {
      throw Error(fmt::format(
          R"(more than {} points crowd within a square as wide as "spacing"; lower it, or `prune` them first)",
          kMostInSquare));
    }
  }
}

// With the code 0, a surface is that of every point.
void follow_ground(const Points& before, Points& after, const SurfaceInput& surface, const Raster& ground) {
  const Buffer<double> from = sample(ground, before);
  Buffer<double> heights = sample(ground, after);
  for (std::size_t row = 0; row < after.size; ++row) {
    const bool follows = (surface.code == 0 || after[Field::surface][row] == surface.code) && heights[row] != from[row];
    heights[row] = follows ? heights[row] + (before[Field::z][row] - from[row]) + 0.0 : after[Field::z][row];
  }
  after[Field::z] = heights;
}

Evaluate prepare(Setup& setup) {
  const Relaxation relaxation{setup[kSpacing], setup[kRounds], setup.random("heading")};
  setup.reach(kPoints, relaxation.reach());
  setup[kResult].spill.move_by(Region{}.grown(relaxation.rounds * relaxation.step()));
  const std::vector<SurfaceInput> surfaces =
      setup.given(kSurface) ? std::vector{SurfaceInput{0, setup.input_index(kSurface)}} : setup.surfaces(0);
  return [=](Run& run) {
    const Points& before = run[kPoints];
    check_crowding(before, relaxation.spacing);
    Points points = before;
    relax_points(points, relaxation);
    for (const SurfaceInput& surface : surfaces) {
      follow_ground(before, points, surface, std::get<Raster>(run.inputs()[surface.input]));
    }
    run.set(kResult, std::move(points));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "relax",
    .family = "Neighbours",
    .summary = "Pushes crowded points apart, along the ground.",
    .reach = "1.25 × `spacing` × `rounds`",
    .pins = {kPoints, kSpacing, kRounds, kSurface, kResult},
    .example = R"(points = "@crowd"
spacing = 2.5
rounds = 3)",
    .prepare = prepare,
};

}  // namespace croft::nodes::relax
