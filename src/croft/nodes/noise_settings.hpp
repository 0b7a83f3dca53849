#pragma once

#include "croft/algorithms/raster/noise.hpp"
#include "croft/graph/node.hpp"

/// The parameters that the noise nodes share.
namespace croft::nodes::noise_settings {

inline constexpr std::array<std::string_view, 3> kBases{"gradient", "simplex", "cellular"};
inline constexpr std::array<std::string_view, 3> kFractals{"fbm", "ridged", "billow"};

inline constexpr Param<Metres> kWavelength{
    "wavelength", "Size of the largest features.", {.initial = 100, .min = 0.001, .max = 1e7, .unit = "m"}};
inline constexpr Param<int> kOctaves{
    "octaves", "Layers of ever finer detail.", {.initial = 4, .min = 1, .max = kMostNoiseOctaves}};
inline constexpr Choice<NoiseBasis> kBasis{"basis", "The pattern of one octave.", kBases};
inline constexpr Choice<NoiseFractal> kFractal{
    "fractal", "How octaves add up: evenly, to sharp crests, or to rounded humps.", kFractals};
inline constexpr Param<double> kLacunarity{
    "lacunarity", "How many times finer each octave is.", {.initial = 2, .min = 1, .max = 16}};
inline constexpr Param<double> kGain{
    "gain", "Each octave's strength, as a share of the one before.", {.initial = 0.5, .min = 0, .max = 2}};
inline constexpr Param<Metres> kWarp{
    "warp", "How far other noise may push the pattern sideways.", {.initial = 0, .min = 0, .max = 1e6, .unit = "m"}};
inline constexpr Param<Metres> kWarpWavelength{
    "warp_wavelength",
    "Size of the features of that other noise.",
    {.min = 0.001, .max = 1e7, .unit = "m", .otherwise = "the same as `wavelength`"}};

inline NoiseOptions read(const Setup& setup, Range range) {
  return {.basis = setup[kBasis],
          .fractal = setup[kFractal],
          .wavelength = setup[kWavelength],
          .octaves = setup[kOctaves],
          .lacunarity = setup[kLacunarity],
          .gain = setup[kGain],
          .warp = setup[kWarp],
          .warp_wavelength = setup.value_or(kWarpWavelength, 0.0),
          .range = range,
          .key = setup.random("noise").key};
}

}  // namespace croft::nodes::noise_settings
