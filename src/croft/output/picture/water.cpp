#include "croft/output/picture/water.hpp"

#include "croft/output/mottle.hpp"

namespace croft {

Vec3 rippled(Vec3 normal, Vec3 place, Metres footprint) {
  // Gusts roughen some stretches, and leave others calm.
  const double wind = 0.35 + eased(-0.25, 0.35, mottle(place.x / 130 + place.y / 310, place.y / 60).x);
  Vec2 across = place.plan();
  Vec2 tilt;
  for (const Metres size : {9.0, 2.6, 0.8, 0.25}) {
    if (size < footprint) {
      break;
    }
    across = {0.96 * across.x + 0.28 * across.y, 0.96 * across.y - 0.28 * across.x};
    const double height = (size > 5 ? 0.015 : 0.04) * eased(footprint, 4 * footprint, size);
    tilt = tilt + mottle(0.55 * across.x / size, across.y / size).plan() * height;
  }
  return normalized(normal + Vec3{tilt.x, tilt.y, 0} * wind);
}

double mirrored_share(Vec3 direction, Vec3 normal) {
  constexpr double kHeadOn = 0.03;
  const double grazing = 1 - std::clamp(-dot(direction, normal), 0.0, 1.0);
  return kHeadOn + (1 - kHeadOn) * grazing * grazing * grazing * grazing * grazing;
}

Vec3 mirrored(Vec3 direction, Vec3 normal) { return direction + normal * (2 * std::fabs(dot(direction, normal))); }

Vec3 refracted(Vec3 direction, Vec3 normal) {
  constexpr double kSlowing = 0.75;
  const Vec3 along = (direction - normal * dot(direction, normal)) * kSlowing;
  return along - normal * std::sqrt(1 - dot(along, along));
}

Color seen_through(Color deep, Color bed, Metres distance) {
  // Red is lost first, so shallows are green before they take the water's own colour.
  const auto left = [distance](double loss) {
    const double x = loss * distance;
    return 1 / (1 + x * (1 + x * (0.5 + x / 6)));
  };
  constexpr double kWet = 0.8;
  return deep + (bed * kWet - deep) * Color{left(0.85), left(0.33), left(0.36)};
}

}  // namespace croft
