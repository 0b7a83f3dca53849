#include "croft/algorithms/terrain/relief.hpp"
#include "croft/algorithms/terrain/rows.hpp"
#include "croft/core/maths.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::aspect {
namespace {

constexpr Input<Raster> kTerrain{"terrain", "The heights.", {.items = Items::each}};
constexpr Param<double> kToward{"toward",
                                "For `facing`: a bearing, clockwise from north.",
                                {.initial = 180, .min = -360, .max = 360, .unit = "degrees"}};
constexpr Output<Raster> kAspect{"aspect", "The bearing downhill, in degrees clockwise from north. 0 on level ground."};
constexpr Output<Raster> kFacing{"facing",
                                 "1 on slopes that face `toward`, 0 on those that face away, and 0.5 on level ground."};

// Gentler slopes count as partly level, so that the mask does not flicker on a plain.
constexpr float kFullTilt = 0.1F;

Raster facing(const Raster& heights, const Window& window, maths::SinCos way) {
  const std::array<Raster, 3> normals = normals_of(heights, window);
  return parallel_raster(window, [&](std::int64_t i, std::int64_t j) {
    const Vec2 tilt{normals[0].at(i, j), normals[1].at(i, j)};
    const double along = dot(tilt, Vec2{way.sin, way.cos}) / std::max<double>(length(tilt), kFullTilt);
    return static_cast<float>(std::clamp(0.5 + along / 2, 0.0, 1.0));
  });
}

Evaluate prepare(Setup& setup) {
  setup.reach(kTerrain, setup[kTerrain].spacing);
  return [way = maths::sin_cos_degrees(setup[kToward])](Run& run) {
    if (run.wants(kAspect)) {
      run.set(kAspect, aspect_of(run[kTerrain], run.window()));
    }
    if (run.wants(kFacing)) {
      run.set(kFacing, facing(run[kTerrain], run.window(), way));
    }
  };
}

}  // namespace

extern const NodeType kType{
    .name = "aspect",
    .family = "Terrain analysis",
    .summary = "Which way a slope faces.",
    .reach = "one sample",
    .pins = {kTerrain, kToward, kAspect, kFacing},
    .example = R"(terrain = "@ground"
toward = 135)",
    .prepare = prepare,
};

}  // namespace croft::nodes::aspect
