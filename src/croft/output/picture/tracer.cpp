#include "croft/output/picture/tracer.hpp"

namespace croft {
namespace {

/// The light that a surface sends to the eye, by where it comes from.
struct Reflection {
  Color steady, sun, sky;
};

Reflection reflection_of(const Surface& surface, Vec3 direction, const Daylight& daylight) {
  if (surface.backdrop) {
    const Color color = daylight.background(direction);
    return {color * 0.35, color * 0.3, color * 0.35};
  }
  // Stands in for light that reaches a hidden place by bouncing.
  constexpr double kBounced = 0.33;
  constexpr double kThroughLeaf = 0.5;
  const double facing = dot(surface.normal, daylight.to_sun);
  const double sunward = std::max(facing, surface.thin ? -kThroughLeaf * facing : 0);
  const double haze = daylight.haze(surface.distance);
  const Color color = surface.color * (1 - haze);
  const Color ambient = color * daylight.ambient(surface.normal);
  return {ambient * kBounced + daylight.haze_color(direction) * haze, color * daylight.sun * sunward,
          ambient * (1 - kBounced)};
}

}  // namespace

std::optional<Surface> Tracer::look(const Ray& ray) const {
  const std::optional<Surface> land = ground.look(ray, camera.footprint());
  const std::optional<Surface> thing = crowd.look(ray, land ? land->distance : kInfinity, camera.footprint());
  return thing ? thing : land;
}

std::optional<double> Tracer::obstacle(const Ray& ray, Metres terrain_lift) const {
  const std::optional<double> land = ground.obstacle({ray.origin + Vec3{0, 0, terrain_lift}, ray.direction});
  return land ? land : crowd.obstacle(ray);
}

PixelLight Tracer::trace(int x, int y) const {
  PixelLight light;
  const double share = 1.0 / pattern.samples();
  for (int sample = 0; sample < pattern.samples(); ++sample) {
    const Ray ray = camera.ray(x + pattern.place(sample).x, y + pattern.place(sample).y);
    const std::optional<Surface> surface = look(ray);
    if (!surface) {
      light.steady = light.steady + daylight.background(ray.direction) * share;
      continue;
    }
    const Reflection reflection = reflection_of(*surface, ray.direction, daylight);
    light.steady = light.steady + reflection.steady * share;
    light.full_sun = light.full_sun + reflection.sun * share;
    light.full_sky = light.full_sky + reflection.sky * share;

    const Vec3 place = ray.at(surface->distance);
    const Metres width = camera.footprint().at(surface->distance);
    if (light.width == 0) {
      light.place = place;
      light.normal = surface->normal;
      light.width = width;
      light.backdrop = surface->backdrop;
    }
    if (luminance(reflection.sun) > 0) {
      const bool behind = dot(surface->normal, daylight.to_sun) < 0;
      const Ray to_sun{behind ? place - surface->lift : place + surface->lift, pattern.to_sun(x, y, sample)};
      if (const auto distance = obstacle(to_sun, surface->terrain_lift)) {
        light.penumbra = std::max(light.penumbra, *distance * SamplePattern::kSunWidth / width);
      } else {
        light.sun = light.sun + reflection.sun * share;
      }
    }
    if (sample % 2 == 0) {
      const Ray to_sky{place + surface->lift, pattern.to_sky(x, y, sample, surface->normal)};
      ++light.sky_rays;
      light.open_sky_rays += obstacle(to_sky, surface->terrain_lift) ? 0 : 1;
    }
  }
  return light;
}

}  // namespace croft
