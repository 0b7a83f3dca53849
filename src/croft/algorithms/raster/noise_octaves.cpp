#include "croft/algorithms/raster/noise_octaves.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>

#include "croft/core/hash.hpp"

namespace croft {
namespace {

// The first lattice lies at 19 degrees, and each next one 32 further on. That keeps the strongest octaves away from the
// world's axes and from each other.
constexpr Vec2 kFirstDirection{35.0 / 37, 12.0 / 37};
constexpr Vec2 kTurn{45.0 / 53, 28.0 / 53};

// A micrometre, which keeps lattice coordinates below 2^47 anywhere in a world.
constexpr double kHighestFrequency = 1e6;

// In wavelengths. It gives simplex noise features of the size of gradient noise's.
constexpr double kTriangleSide = 1.25;

LatticeAxis lattice_axis(Vec2 per_metre, std::uint64_t hash) {
  return {per_metre.x, per_metre.y, unit_fraction(hash), static_cast<std::uint32_t>(mix(hash))};
}

}  // namespace

std::vector<NoiseOctave> noise_octaves(const NoiseOptions& options) {
  assert(options.wavelength > 0 && options.octaves >= 1 && options.lacunarity > 0 && options.gain >= 0 &&
         options.gain <= 1000);
  std::vector<NoiseOctave> octaves(std::min(options.octaves, kMostNoiseOctaves));
  std::vector<double> strengths;
  strengths.reserve(octaves.size());
  Vec2 direction = kFirstDirection;
  double frequency = 1 / options.wavelength;
  double strength = 1;
  double total = 0;
  for (NoiseOctave& octave : octaves) {
    Vec2 u = direction * std::min(frequency, kHighestFrequency);
    Vec2 v{-u.y, u.x};
    if (options.basis == NoiseBasis::simplex) {
      // Coordinates along two sides of a triangle, 60 degrees apart.
      v = v * (2 * std::numbers::inv_sqrt3 / kTriangleSide);
      u = u * (1 / kTriangleSide) - v * 0.5;
    }
    const std::uint64_t hash = combine(mix(options.key), strengths.size());
    octave = {lattice_axis(u, combine(hash, 0)), lattice_axis(v, combine(hash, 1))};
    strengths.push_back(strength);
    total += options.fractal == NoiseFractal::ridged ? strength : strength * strength;

    direction = direction * kTurn.x + Vec2{-direction.y, direction.x} * kTurn.y;
    frequency *= options.lacunarity;
    strength *= options.gain;
  }
  const double whole = options.fractal == NoiseFractal::ridged ? total : std::sqrt(total);
  for (std::size_t index = 0; index < octaves.size(); ++index) {
    octaves[index].share = static_cast<float>(strengths[index] / whole);
  }
  return octaves;
}

}  // namespace croft
