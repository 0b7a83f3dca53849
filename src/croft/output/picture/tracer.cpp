#include "croft/output/picture/tracer.hpp"

#include "croft/output/picture/water.hpp"

namespace croft {
namespace {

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

/// The sun's image in a mirror, broad enough that a few samples find it.
double glint(Vec3 direction, Vec3 to_sun) {
  const double off = 1 + 600 * (1 - dot(direction, to_sun));
  return 14 / (off * off);
}

}  // namespace

std::optional<Surface> Tracer::look(const Ray& ray, Range footprint) const {
  const std::optional<Surface> land = ground.look(ray, footprint);
  const std::optional<Surface> thing = crowd.look(ray, land ? land->distance : kInfinity, footprint);
  return thing ? thing : land;
}

std::optional<Surface> Tracer::first_look(const Ray& ray) const {
  const std::optional<Surface> seen = look(ray, camera.footprint());
  std::optional<Surface> pane = crowd.has_water() ? ground.pane(ray) : std::nullopt;
  if (!pane || (seen && seen->distance < pane->distance)) {
    return seen;
  }
  pane->lift = pane->normal * (0.02 * camera.footprint().at(pane->distance));
  const auto above = crowd.look({ray.at(pane->distance) - pane->lift, {0, 0, 1}}, kInfinity, camera.footprint());
  if (!above || !above->water) {
    return seen;
  }
  pane->color = above->color;
  pane->water = true;
  return pane;
}

void Tracer::look_into(const Ray& ray, Surface& water) const {
  const Vec3 place = ray.at(water.distance);
  const Metres width = camera.footprint().at(water.distance);
  water.normal = rippled(water.normal, place, width);
  water.gloss = 1;
  const Vec3 down = refracted(ray.direction, water.normal);
  std::optional<Surface> bed = ground.look({place, down}, {width, width});
  const std::optional<Surface> sunken =
      crowd.look({place - water.normal * (0.02 * width), down}, bed ? bed->distance : kInfinity, {width, width});
  if (sunken && !sunken->water) {
    bed = sunken;
  }
  if (bed && !bed->backdrop) {
    water.color = seen_through(water.color, bed->color, bed->distance);
  }
}

Color Tracer::mirror_image(const Ray& ray, const Surface& mirror, Vec3 to_sun) const {
  const Range footprint{camera.footprint().at(mirror.distance), camera.footprint().at(mirror.distance + 1)};
  const std::optional<Surface> seen = mirror.water ? look(ray, footprint) : std::nullopt;
  if (!seen || seen->water) {
    return daylight.background(ray.direction);
  }
  // A ray to the sky would not be worth its time here.
  constexpr double kOpenSky = 0.7;
  const Reflection light = reflection_of(*seen, ray.direction, daylight);
  const bool sunlit =
      luminance(light.sun) > 0 && !obstacle({ray.at(seen->distance) + seen->lift, to_sun}, seen->terrain_lift);
  return light.steady + light.sky * kOpenSky + (sunlit ? light.sun : Color{});
}

std::optional<double> Tracer::obstacle(const Ray& ray, Metres terrain_lift) const {
  const std::optional<double> land = ground.obstacle({ray.origin + Vec3{0, 0, terrain_lift}, ray.direction});
  return land ? land : crowd.obstacle(ray);
}

Reflection Tracer::light_from(Surface& surface, const Ray& ray, Vec3 to_sun) const {
  if (surface.water) {
    look_into(ray, surface);
  }
  if (surface.gloss == 0 || !daylight.natural) {
    return reflection_of(surface, ray.direction, daylight);
  }
  const double share = surface.gloss * mirrored_share(ray.direction, surface.normal);
  surface.color = surface.color * (1 - share);
  Reflection light = reflection_of(surface, ray.direction, daylight);
  Ray onward{ray.at(surface.distance) + surface.lift, mirrored(ray.direction, surface.normal)};
  if (surface.water && surface.normal.z > 0.99) {
    // A ripple that would send the ray back into the water is hidden behind the one before it.
    onward.direction.z = std::fabs(onward.direction.z);
  }
  const double clear = share * (1 - daylight.haze(surface.distance));
  // Where no ray has looked for the sky, it is dimmed as the sky's other light is.
  Color& image = surface.water ? light.steady : light.sky;
  image = image + mirror_image(onward, surface, to_sun) * clear;
  light.sun = light.sun + daylight.sun * (clear * glint(onward.direction, daylight.to_sun));
  return light;
}

PixelLight Tracer::trace(int x, int y) const {
  PixelLight light;
  const double share = 1.0 / pattern.samples();
  for (int sample = 0; sample < pattern.samples(); ++sample) {
    const Ray ray = camera.ray(x + pattern.place(sample).x, y + pattern.place(sample).y);
    std::optional<Surface> surface = first_look(ray);
    if (!surface) {
      light.steady = light.steady + daylight.background(ray.direction) * share;
      continue;
    }
    const Reflection reflection = light_from(*surface, ray, pattern.to_sun(x, y, sample));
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
