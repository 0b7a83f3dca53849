#include "croft/output/picture/sample_pattern.hpp"

#include "croft/core/maths.hpp"

namespace croft {
namespace {

/// The nth of ever more evenly spread directions in a plane, as a sunflower sets its seeds.
Vec2 sunflower_direction(int n) {
  const maths::SinCos angle = maths::sin_cos_degrees(137.50776405 * n);
  return {angle.cos, angle.sin};
}

/// The binary digits of `n`, mirrored about the point.
double mirrored_digits(int n) { return n == 0 ? 0 : (n % 2 + mirrored_digits(n / 2)) / 2; }

}  // namespace

SamplePattern::SamplePattern(int samples, Vec3 to_sun) {
  for (int sample = 0; sample < samples; ++sample) {
    // Hammersley's points, reordered so that four of them make a turned square.
    const int row = samples % 4 == 0 ? sample ^ 2 : sample;
    places_.push_back({(sample + 0.5) / samples, std::fmod(mirrored_digits(row) + 0.5 / samples, 1)});
  }
  const Vec3 across = normalized(cross(to_sun, {0, 0, 1}), {1, 0, 0});
  const int sun_count = 4 * samples;
  for (int n = 0; n < sun_count; ++n) {
    const Vec2 offset = sunflower_direction(n) * (kSunWidth / 2 * std::sqrt((n + 0.5) / sun_count));
    sun_.push_back(normalized(to_sun + across * offset.x + cross(across, to_sun) * offset.y));
  }
  const int sky_count = 16 * ((samples + 1) / 2);
  for (int n = 0; n < sky_count; ++n) {
    const double z = 1 - (2.0 * n + 1) / sky_count;
    const Vec2 around = sunflower_direction(n) * std::sqrt(1 - z * z);
    sphere_.push_back({around.x, around.y, z});
  }
}

}  // namespace croft
