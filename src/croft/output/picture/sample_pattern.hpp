#pragma once

#include <vector>

#include "croft/core/vectors.hpp"

namespace croft {

/// Where each pixel's rays go. Nothing is random: neighbouring pixels share out one even set of directions, so that an
/// average over one period of the pattern has no grain.
class SamplePattern {
 public:
  /// The width of the sun's disc in radians: several times the real one, for softer shadows.
  static constexpr double kSunWidth = 0.04;

  SamplePattern(int samples, Vec3 to_sun);

  int samples() const { return static_cast<int>(places_.size()); }
  /// In the pixel, from 0 to 1.
  Vec2 place(int sample) const { return places_[sample]; }
  /// Towards a part of the sun. It repeats every 2 pixels.
  Vec3 to_sun(int x, int y, int sample) const { return sun_[4 * sample + (y & 1) * 2 + (x & 1)]; }
  /// A direction over a surface, more often near its normal. It repeats every 4 pixels. Only even samples have one.
  Vec3 to_sky(int x, int y, int sample, Vec3 normal) const {
    return normalized(normal + sphere_[8 * sample + (y & 3) * 4 + (x & 3)], normal);
  }

 private:
  std::vector<Vec2> places_;
  std::vector<Vec3> sun_, sphere_;
};

}  // namespace croft
