#include "croft/output/picture/daylight.hpp"

#include "croft/output/mottle.hpp"

namespace croft {
namespace {

constexpr Color kHorizon{1.0, 1.25, 1.6};
constexpr Color kZenith{0.13, 0.33, 0.95};
constexpr Color kNadir{0.30, 0.40, 0.56};
constexpr Color kSunGlow{1.5, 1.05, 0.45};
constexpr Color kCloud{2.6, 2.5, 2.45};

/// How much of the sky thin high cloud hides in a direction above the horizon.
double cloud_cover(Vec3 direction) {
  Vec2 place = Vec2{direction.x, 1.6 * direction.y} * (1.3 / (direction.z + 0.12));
  double sum = 0;
  for (const double weight : {1.0, 0.55, 0.3, 0.16, 0.08}) {
    sum += weight * mottle(place.x, place.y).x;
    place = {1.8 * place.x + 1.3 * place.y + 7, 1.8 * place.y - 1.3 * place.x};
  }
  return 0.6 * eased(0, 0.85, sum) * eased(0.01, 0.2, direction.z);
}

}  // namespace

Daylight Daylight::outdoors(Vec3 to_sun) {
  const Color sun = lerp({2.9, 1.6, 0.7}, {2.75, 2.45, 1.9}, eased(0, 0.55, to_sun.z));
  // As a camera would, it is stopped down for a high sun.
  return {
      .to_sun = to_sun, .sun = sun * (1.27 - 0.55 * to_sun.z), .sky = {0.40, 0.54, 0.76}, .bounce = {0.50, 0.50, 0.36}};
}

Daylight Daylight::neutral(Vec3 to_sun) {
  constexpr double kSun = 0.55;
  const Color sky = kWhite * (1 - kSun * to_sun.z);
  return {.to_sun = to_sun, .sun = kWhite * kSun, .sky = sky, .bounce = sky * 0.6, .natural = false};
}

double Daylight::haze(double distance) const {
  const double depth = std::max(0.0, distance - haze_distances.low) / (haze_distances.high - haze_distances.low);
  return depth / (1 + depth);
}

Color Daylight::haze_color(Vec3 direction) const {
  const double sunward = std::max(0.0, dot(direction, to_sun));
  const double squared = sunward * sunward;
  return kHorizon + kSunGlow * (squared * squared * squared);
}

Color Daylight::background(Vec3 direction) const {
  Color color = haze_color(direction);
  if (direction.z < 0) {
    color = lerp(color, kNadir, eased(0, 1, -direction.z * (2 + direction.z)));
  } else {
    color = lerp(color, kZenith, 1.15 * direction.z / (direction.z + 0.17));
    color = lerp(color, kCloud, cloud_cover(direction));
    color = color + kSunGlow * (0.002 / (1.0001 - dot(direction, to_sun)));
  }
  return natural ? color : color * 0.55;
}

Pixel Daylight::develop(Color light) const {
  // An S that leaves the middle tones alone, deepens shadows a little, and rolls highlights off towards white.
  const auto tone = [](double x) { return x * (x + 0.25) / (x * (x + 0.45) + 0.33); };
  return to_pixel(natural ? Color{tone(light.x), tone(light.y), tone(light.z)} : light);
}

}  // namespace croft
