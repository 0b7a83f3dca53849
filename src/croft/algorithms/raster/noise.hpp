#pragma once

#include <cstdint>
#include <span>

#include "croft/core/lattice.hpp"
#include "croft/core/vectors.hpp"
#include "croft/data/raster.hpp"

namespace croft {

/// What one octave looks like.
enum class NoiseBasis {
  gradient,  ///< Smooth hills on a square lattice. The fastest.
  simplex,   ///< Rounder hills on a triangular lattice.
  cellular,  ///< Distance to the nearest of scattered points: pits with sharp rims.
};

/// How octaves add up.
enum class NoiseFractal {
  fbm,     ///< A plain sum, centred on the middle of the range, with a deviation of about a sixth of it.
  ridged,  ///< Sharp crests. Finer octaves fade where coarser ones are low, which leaves valleys smooth.
  billow,  ///< Round lumps with sharp creases between them.
};

/// Further octaves are ignored.
constexpr int kMostNoiseOctaves = 32;

struct NoiseOptions {
  NoiseBasis basis{};
  NoiseFractal fractal{};
  Metres wavelength = 100;     ///< The size of the first octave's features. Above 0.
  int octaves = 4;             ///< At least 1.
  double lacunarity = 2;       ///< How many times finer each octave is than the one before. Above 0.
  double gain = 0.5;           ///< How strong each is beside the one before. From 0 to 1000.
  Metres warp = 0;             ///< The furthest that the domain is pushed.
  Metres warp_wavelength = 0;  ///< With 0, the same as `wavelength`.
  Range range{0, 1};           ///< No value lies outside it.
  std::uint64_t key = 0;
};

/// Noise in plan. A value depends on its place and the options alone. The three spans have one size.
void noise_at(const NoiseOptions& options, std::span<const double> x, std::span<const double> y, std::span<double> out);

/// `noise_at` each sample, rounded to float.
Raster noise_raster(const NoiseOptions& options, const Window& window);

}  // namespace croft
