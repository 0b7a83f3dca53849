#include "croft/nodes/noise_settings.hpp"

namespace croft::nodes::noise {
namespace {

using namespace noise_settings;

constexpr Param<Range> kRange{"range", "The least and the greatest value.", {.initial = {0, 1}}};
constexpr Output<Raster> kNoise{"noise", "The noise. With `fbm` it is centred on the middle of the range."};

Evaluate prepare(Setup& setup) {
  return [options = read(setup, setup[kRange])](Run& run) { run.set(kNoise, noise_raster(options, run.window())); };
}

}  // namespace

extern const NodeType kType{
    .name = "noise",
    .family = "Rasters",
    .summary = "Fractal noise, for hills and for patches.",
    .pins = {kWavelength, kOctaves, kRange, kBasis, kFractal, kLacunarity, kGain, kWarp, kWarpWavelength, kNoise},
    .example = R"(wavelength = 60
range = [0, 25]
fractal = "ridged"
warp = 10)",
    .prepare = prepare,
};

}  // namespace croft::nodes::noise
