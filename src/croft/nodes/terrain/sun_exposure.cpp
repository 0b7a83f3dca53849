#include "croft/algorithms/terrain/horizon.hpp"
#include "croft/core/maths.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::sun_exposure {
namespace {

constexpr Input<Raster> kTerrain{"terrain", "The heights.", {.items = Items::each}};
constexpr Param<double> kLatitude{
    "latitude", "Negative south of the equator.", {.initial = 45, .min = -90, .max = 90, .unit = "degrees"}};
constexpr Param<double> kDay{
    "day", "Of the year: 81 is the March equinox, and 172 the June solstice.", {.initial = 81, .min = 1, .max = 366}};
constexpr Param<Vec2> kSun{"sun",
                           "One sun in place of a day's: its bearing clockwise from north, and its elevation.",
                           {.min = -360, .max = 360, .unit = "degrees", .otherwise = "from sunrise to sunset"}};
constexpr Param<Metres> kMaxDistance{"max_distance",
                                     "How far shadows are cast. With 0 there are none.",
                                     {.initial = 200, .min = 0, .max = 1e4, .unit = "m"}};
constexpr Output<Raster> kExposure{"exposure", "From 0 in shadow to 1 where the ground always faces the sun squarely."};

Sunlight sunlight(const Setup& setup) {
  if (!setup.given(kSun)) {
    Sunlight light = day_of_sun(setup[kLatitude], setup[kDay]);
    if (light.suns.empty()) {
      setup.warn(kDay, R"(the sun does not rise on that day, so all is 0; change "day" or "latitude")");
    }
    return light;
  }
  if (setup.given(kLatitude) || setup.given(kDay)) {
    setup.fail(kSun, R"("sun" is in place of "latitude" and "day"; remove it, or them)");
  }
  const auto [bearing, elevation] = setup[kSun];
  if (elevation <= 0 || elevation > 90) {
    setup.fail(kSun, R"("sun" is [bearing, elevation]; give an elevation above 0 and at most 90)");
  }
  const auto way = maths::sin_cos_degrees(bearing);
  const auto rise = maths::sin_cos_degrees(elevation);
  return {{{way.sin * rise.cos, way.cos * rise.cos, rise.sin}}};
}

Evaluate prepare(Setup& setup) {
  setup.reach(kTerrain, setup[kMaxDistance] + setup[kTerrain].spacing);
  return [light = sunlight(setup), reach = setup[kMaxDistance]](Run& run) {
    run.set(kExposure, sun_exposure_of(run[kTerrain], run.window(), light, reach));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "sun_exposure",
    .family = "Terrain analysis",
    .summary = "How much sun the ground gets, over a day or at one moment, with shadows.",
    .reach = "`max_distance`",
    .pins = {kTerrain, kLatitude, kDay, kSun, kMaxDistance, kExposure},
    .example = R"(terrain = "@ground"
latitude = 57
max_distance = 20)",
    .prepare = prepare,
};

}  // namespace croft::nodes::sun_exposure
