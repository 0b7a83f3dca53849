#include "croft/output/picture/color.hpp"

#include <algorithm>
#include <array>

#include "croft/core/maths.hpp"
#include "croft/core/srgb.hpp"

namespace croft {
namespace {

/// The linear value of each 8-bit level, from `first` up.
std::array<float, 256> linear_levels(double first) {
  std::array<float, 256> levels{};
  for (int level = 0; level < 256; ++level) {
    levels[level] = static_cast<float>(linear_from_srgb((first + level) / 255));
  }
  return levels;
}

}  // namespace

Color to_color(Pixel pixel) {
  static const auto levels = linear_levels(0);
  return {levels[pixel.red], levels[pixel.green], levels[pixel.blue]};
}

Pixel to_pixel(Color color) {
  static const auto limits = linear_levels(0.5);
  const auto level = [](double value) {
    int found = 0;
    for (int step = 128; step > 0; step /= 2) {
      found += value >= limits[found + step - 1] ? step : 0;
    }
    return static_cast<std::uint8_t>(found);
  };
  return {level(color.x), level(color.y), level(color.z)};
}

Color heat_color(double fraction) {
  // An arc through Oklab (Ottosson 2020), in which equal steps look equal.
  const double t = std::clamp(fraction, 0.0, 1.0);
  const double lightness = 0.29 + 0.66 * t;
  const double chroma = 0.085 + 0.29 * t * (1 - t) + 0.01 * t;
  const maths::SinCos hue = maths::sin_cos_degrees(265 + 200 * t);
  const Vec3 lab{lightness, chroma * hue.cos, chroma * hue.sin};
  const Vec3 root{dot(lab, {1, 0.39634, 0.21580}), dot(lab, {1, -0.10556, -0.06385}),
                  dot(lab, {1, -0.08948, -1.29149})};
  const Vec3 cones = root * root * root;
  return {dot(cones, {4.07674, -3.30771, 0.23097}), dot(cones, {-1.26844, 2.60976, -0.34132}),
          dot(cones, {-0.00420, -0.70342, 1.70762})};
}

}  // namespace croft
