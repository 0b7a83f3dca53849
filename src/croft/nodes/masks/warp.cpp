#include "croft/algorithms/raster/displace.hpp"
#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/algorithms/raster/sampling.hpp"
#include "croft/nodes/noise_settings.hpp"

namespace croft::nodes::warp {
namespace {

using noise_settings::kOctaves;

enum class Picking { linear, nearest };
constexpr std::array<std::string_view, 2> kPickings{"linear", "nearest"};

constexpr Input<Raster> kInput{"input", "Any raster.", {.items = Items::each}};
constexpr Param<Metres> kDistance{"distance",
                                  "The furthest push along each axis. Noise mostly pushes about a third as far.",
                                  {.min = 0, .max = 1e4, .unit = "m"}};
constexpr Param<Metres> kWavelength{"wavelength",
                                    "Size of the noise's largest features.",
                                    {.min = 0.001, .max = 1e7, .unit = "m", .otherwise = "3 times `distance`"}};
constexpr Input<Raster> kEast{
    "east", "The push to the east, from -1 to 1 times `distance`.", {.otherwise = "noise; or 0, if `north` is given"}};
constexpr Input<Raster> kNorth{"north", "The same to the north.", {.otherwise = "noise; or 0, if `east` is given"}};
constexpr Choice<Picking> kInterpolation{"interpolation", "An id map needs `nearest`.", kPickings};
constexpr Output<Raster> kResult{"result", "The input, pushed about."};

Evaluate prepare(Setup& setup) {
  const Metres distance = setup[kDistance];
  setup.reach(kInput, distance + 2 * setup[kInput].spacing);
  const bool by_noise = !setup.given(kEast) && !setup.given(kNorth);
  const auto push_along = [&](const Input<Raster>& pin) {
    const NoiseOptions noise{.wavelength = setup.value_or(kWavelength, std::max(3 * distance, 0.001)),
                             .octaves = setup[kOctaves],
                             .range = {-1, 1},
                             .key = setup.random(pin.name).key};
    return [noise, by_noise, &pin](const Run& run) {
      const Window window = run.window();
      if (by_noise) {
        return noise_raster(noise, window);
      }
      if (const auto* given = run.find<Raster>(pin)) {
        return sample_on(*given, window);
      }
      return filled_raster(window);
    };
  };
  return [distance, east = push_along(kEast), north = push_along(kNorth),
          nearest = setup[kInterpolation] == Picking::nearest](Run& run) {
    run.set(kResult, displaced(run[kInput], {east(run), north(run), distance, nearest}));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "warp",
    .family = "Masks",
    .summary = "Pushes a raster sideways, by noise or by other rasters, so that straight edges wander.",
    .reach = "`distance` and two samples",
    .pins = {kInput, kDistance, kWavelength, kOctaves, kEast, kNorth, kInterpolation, kResult},
    .example = R"(input = "@ground > 12"
distance = 6)",
    .prepare = prepare,
};

}  // namespace croft::nodes::warp
