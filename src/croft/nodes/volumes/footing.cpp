#include <algorithm>
#include <cmath>

#include "croft/algorithms/points/turned_box.hpp"
#include "croft/algorithms/raster/sampling.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::footing {
namespace {

constexpr Input<Points> kPoints{"points", "The points, with their bounds.", {.items = Items::each}};
constexpr Input<Raster> kSurface{"surface", "The ground.", {.otherwise = "what the points stand on"}};
constexpr Param<Metres> kTolerance{"tolerance",
                                   "The most by which the ground may rise and fall against the base of the bounds.",
                                   {.initial = 0.5, .min = 0, .max = 1e5, .unit = "m"}};
constexpr Param<bool> kSink{
    "sink", "Lowers each point that passes until no part of its base is above the ground.", {.initial = 0}};
constexpr Output<Points> kPassed{"passed", "Those on ground that is even enough."};
constexpr Output<Points> kRest{"rest", "The others, as they came."};

constexpr double kMostStepsAcross = 64;

// The least and the greatest height of the ground above the bottom face, tried at its corners and on a grid between.
Range ground_above_base(const TurnedBox& box, const Raster& ground) {
  const auto steps_along = [&](std::size_t axis) {
    return static_cast<std::size_t>(
        std::clamp(std::ceil(2 * box.half_sizes[axis] / ground.window().spacing), 1.0, kMostStepsAcross));
  };
  const auto offset = [&](std::size_t axis, std::size_t step, std::size_t steps) {
    return box.axes[axis] * (box.half_sizes[axis] * (2 * static_cast<double>(step) / static_cast<double>(steps) - 1));
  };
  const std::size_t across = steps_along(0);
  const std::size_t along = steps_along(1);
  Buffer<double> x((across + 1) * (along + 1));
  Buffer<double> y(x.size());
  Buffer<double> z(x.size());
  const Vec3 base = box.center - box.axes[2] * box.half_sizes[2];
  for (std::size_t index = 0; index < x.size(); ++index) {
    const Vec3 place = base + (offset(0, index % (across + 1), across) + offset(1, index / (across + 1), along));
    x[index] = place.x;
    y[index] = place.y;
    z[index] = place.z;
  }
  const Buffer<double> heights = sample(ground, x, y);
  Range above{kInfinity, -kInfinity};
  for (std::size_t index = 0; index < x.size(); ++index) {
    above = {std::min(above.low, heights[index] - z[index]), std::max(above.high, heights[index] - z[index])};
  }
  return above;
}

// With the code 0, a surface is that of every point.
std::vector<SurfaceInput> grounds_for(Setup& setup) {
  const Metres size = setup[kPoints].spill.size();
  if (setup.given(kSurface)) {
    setup.reach(kSurface, size);
    return {{0, setup.input_index(kSurface)}};
  }
  if (setup[kPoints].surfaces.empty() && !setup[kPoints].extent.empty()) {
    setup.fail(kPoints, R"(these points stand on no surface; wire the ground to "surface")");
  }
  // No raster is finer than the world's lattice.
  return setup.surfaces(static_cast<int>(std::min(std::ceil(size / setup.world_spacing()), 1e9)));
}

Evaluate prepare(Setup& setup) {
  setup.divides();
  return [grounds = grounds_for(setup), tolerance = setup[kTolerance], sink = setup[kSink]](Run& run) {
    Points points = run[kPoints];
    std::vector<bool> passes(points.size, true);
    Buffer<double> heights = buffer_of(points.expanded(Field::z).values());
    for (std::size_t row = 0; row < points.size; ++row) {
      const auto ground = std::ranges::find_if(grounds, [&](const SurfaceInput& surface) {
        return surface.code == 0 || surface.code == points[Field::surface][row];
      });
      if (ground != grounds.end()) {
        const Range above =
            ground_above_base(TurnedBox::of(points, row), std::get<Raster>(run.inputs()[ground->input]));
        passes[row] = above.high - above.low <= tolerance + kOnFace;
        heights[row] += sink && passes[row] ? std::min(above.low, 0.0) : 0;
      }
    }
    points[Field::z] = heights;
    run.split(points, kPassed, kRest, [&](std::size_t row) -> bool { return passes[row]; });
  };
}

}  // namespace

extern const NodeType kType{
    .name = "footing",
    .family = "Volumes",
    .summary = "Keeps the points whose bounds stand on even ground.",
    .reach = "the size of the bounds",
    .pins = {kPoints, kSurface, kTolerance, kSink, kPassed, kRest},
    .example = R"(points = "@houses"
tolerance = 1.5
sink = true)",
    .prepare = prepare,
};

}  // namespace croft::nodes::footing
