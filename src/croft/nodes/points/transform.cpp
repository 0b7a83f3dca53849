#include "croft/algorithms/points/turning.hpp"
#include "croft/algorithms/raster/sampling.hpp"
#include "croft/core/hash_columns.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::transform {
namespace {

constexpr Input<Points> kPoints{"points", "The points.", {.items = Items::each}};
constexpr Param<Vec3> kOffset{
    "offset", "Moves every point, in the world's axes.", {.initial = {0, 0, 0}, .min = -1e5, .max = 1e5, .unit = "m"}};
constexpr Param<Vec3> kJitter{"jitter",
                              "Moves each point at random, by up to this much either way.",
                              {.initial = {0, 0, 0}, .min = 0, .max = 1e5, .unit = "m"}};
constexpr Param<double> kAlign{"align",
                               "Leans each point towards the normal of the ground at its new place, by this share.",
                               {.initial = 0, .min = 0, .max = 1}};
constexpr Input<Raster> kSurface{"surface", "The ground, for `align`.", {.otherwise = "what the points stand on"}};
constexpr Param<Range> kYaw{"yaw",
                            "Turns each point about its own up axis, counter-clockwise from above.",
                            {.initial = {0, 0}, .min = -3600, .max = 3600, .unit = "degrees"}};
constexpr Param<Range> kTilt{"tilt",
                             "Leans each point, in a random direction.",
                             {.initial = {0, 0}, .min = -180, .max = 180, .unit = "degrees"}};
constexpr Param<Range> kScale{
    "scale", "Multiplies each point's scale, on all axes alike.", {.initial = {1, 1}, .min = 0, .max = 1e4}};
constexpr Output<Points> kResult{"points", "The points, moved, turned and scaled."};

// A random number for each point, from a range.
struct Draw {
  Random random;
  Range range;

  bool is(double value) const { return range == Range{value, value}; }
  Buffer<double> operator()(const Ids& seeds) const { return random_numbers(random, seeds.values(), range); }
};

template <class Combine>
Numbers combined(const Numbers& column, const Buffer<double>& drawn, const Combine& combine) {
  Buffer<double> result(drawn.size());
  for (std::size_t row = 0; row < drawn.size(); ++row) {
    result[row] = combine(column[row], drawn[row]) + 0.0;
  }
  return result;
}

void scale_by(Points& points, const Buffer<double>& factors) {
  const bool uniform = points[Field::sx].is(points[Field::sy]) && points[Field::sx].is(points[Field::sz]);
  points[Field::sx] = combined(points[Field::sx], factors, std::multiplies<>());
  for (const Field axis : {Field::sy, Field::sz}) {
    points[axis] = uniform ? points[Field::sx] : combined(points[axis], factors, std::multiplies<>());
  }
}

// With the code 0, a surface is that of every point.
void align_to(Points& points, std::span<const SurfaceInput> surfaces, std::span<const Data> inputs, double share) {
  Gradients ground{{points.size, 0.0}, {points.size, 0.0}};
  for (const auto& [code, input] : surfaces) {
    const Gradients here = sample_gradients(std::get<Raster>(inputs[input]), points.expanded(Field::x).values(),
                                            points.expanded(Field::y).values());
    for (std::size_t row = 0; row < points.size; ++row) {
      if (code == 0 || points[Field::surface][row] == code) {
        ground.east[row] = here.east[row];
        ground.north[row] = here.north[row];
      }
    }
  }
  lean_to_ground(points, ground.east, ground.north, share);
}

std::vector<SurfaceInput> surfaces_for_align(Setup& setup) {
  if (setup[kAlign] == 0) {
    return {};
  }
  if (setup.given(kSurface)) {
    setup.reach(kSurface, setup[kSurface].spacing);
    return {{0, setup.input_index(kSurface)}};
  }
  if (setup[kPoints].surfaces.empty()) {
    setup.warn(kAlign, R"(these points stand on no surface, so "align" takes the ground to be level; wire "surface")");
  }
  return setup.surfaces(1);
}

Evaluate prepare(Setup& setup) {
  const Vec3 least = setup[kOffset] - setup[kJitter];
  const Vec3 most = setup[kOffset] + setup[kJitter];
  const std::array moves{Draw{setup.random("x"), {least.x, most.x}}, Draw{setup.random("y"), {least.y, most.y}},
                         Draw{setup.random("z"), {least.z, most.z}}};
  const Draw yaw{setup.random("yaw"), setup[kYaw]};
  const Draw tilt{setup.random("tilt"), setup[kTilt]};
  const Draw bearing{setup.random("tilt bearing"), {0, 360}};
  const Draw scale{setup.random("scale"), setup[kScale]};
  setup[kResult].spill.move_by({least.x, least.y, most.x, most.y});
  setup[kResult].spill.scale *= std::max(scale.range.low, scale.range.high);

  return [=, align = setup[kAlign], surfaces = surfaces_for_align(setup)](Run& run) {
    Points points = run[kPoints];
    const Ids seeds = points.seeds();
    for (std::size_t axis = 0; axis < moves.size(); ++axis) {
      if (!moves[axis].is(0)) {
        points[Field::x + axis] = combined(points[Field::x + axis], moves[axis](seeds), std::plus<>());
      }
    }
    if (align > 0) {
      align_to(points, surfaces, run.inputs(), align);
    }
    if (!tilt.is(0)) {
      tilt_points(points, bearing(seeds), tilt(seeds));
    }
    if (!yaw.is(0)) {
      yaw_points(points, yaw(seeds));
    }
    if (!scale.is(1)) {
      scale_by(points, scale(seeds));
    }
    run.set(kResult, std::move(points));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "transform",
    .family = "Point attributes",
    .summary = "Moves, turns and scales points. From a range, each point draws its own amount.",
    .pins = {kPoints, kOffset, kJitter, kAlign, kSurface, kYaw, kTilt, kScale, kResult},
    .example = R"(points = "@crowd"
yaw = [0, 360]
scale = [0.8, 1.2]
tilt = [0, 5]
align = 0.5
jitter = [2, 2, 0])",
    .prepare = prepare,
};

}  // namespace croft::nodes::transform
