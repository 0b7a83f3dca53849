#include "croft/output/picture/picture.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/error.hpp"
#include "croft/core/maths.hpp"
#include "croft/output/picture/exposure.hpp"
#include "croft/output/picture/legend.hpp"

namespace croft {
namespace {

constexpr int kLongestSide = 16384;

void check_within(std::string_view name, double value, Range allowed) {
  if (std::isnan(value) || value < allowed.low || value > allowed.high) {
    throw Error(fmt::format("the {} is {}; it must be from {} to {}", name, value, allowed.low, allowed.high));
  }
}

void check_options(const PictureOptions& options) {
  check_within("width", options.width, {1, kLongestSide});
  check_within("height", options.height == 0 ? 1 : options.height, {1, kLongestSide});
  check_within("number of samples", options.samples, {1, 1024});
  check_within("field of view", options.field_of_view, {1, 170});
  check_within("sun azimuth", options.sun_azimuth, {-360, 360});
  check_within("sun elevation", options.sun_elevation, {0, 90});
  for (const auto& [name, place] : {std::pair("eye", options.eye), std::pair("target", options.target)}) {
    const auto [x, y, z] = place.value_or(Vec3{});
    for (const auto& [axis, part] : {std::pair('x', x), std::pair('y', y), std::pair('z', z)}) {
      check_within(fmt::format("{}'s {}", name, axis), part, {-kWorldLimit, kWorldLimit});
    }
  }
}

Camera::Frame frame_of(const Region& region, const PictureOptions& options) {
  const double shape = options.view == View::map ? region.height() / region.width() : 9.0 / 16;
  const double height = std::clamp<double>(std::round(options.width * shape), 1, kLongestSide);
  return {options.width, options.height != 0 ? options.height : static_cast<int>(height), options.field_of_view};
}

Vec3 compass_direction(double azimuth, double elevation) {
  const maths::SinCos around = maths::sin_cos_degrees(azimuth);
  const maths::SinCos up = maths::sin_cos_degrees(elevation);
  return {around.sin * up.cos, around.cos * up.cos, up.sin};
}

/// Points whose hull is about that of everything in the scene.
std::vector<Vec3> outline_of(const Ground& ground, const Crowd& crowd) {
  std::vector<Vec3> points = ground.outline();
  for (const Box& box : crowd.cover()) {
    for (const Metres x : {box.min.x, box.max.x}) {
      points.push_back({x, box.min.y, box.max.z});
      points.push_back({x, box.max.y, box.max.z});
    }
  }
  return points;
}

Camera perspective_camera(const Scene& scene, const Ground& ground, std::span<const Vec3> outline,
                          const PictureOptions& options) {
  const Camera::Frame frame = frame_of(scene.region(), options);
  // The region's longer side runs across the picture.
  const Vec3 forward = compass_direction(scene.region().height() > 1.2 * scene.region().width() ? 56 : 39, -31);
  const Camera whole = Camera::framing(frame, forward, outline);
  if (!options.eye && !options.target) {
    return whole;
  }
  const Vec3 target = options.target ? *options.target - scene.origin() : Vec3{0, 0, ground.height_at({}).value_or(0)};
  const Vec3 eye = options.eye ? *options.eye - scene.origin() : whole.eye();
  if (const auto height = ground.height_at(eye.plan()); height && eye.z <= *height) {
    throw Error(
        fmt::format("the eye is at height {:g}, but the ground there is at {:g}; raise the eye", eye.z, *height));
  }
  if (eye == target) {
    throw Error("the eye is at the target; move one of them");
  }
  return Camera::looking(frame, eye, target);
}

/// Begins where the scene does, and is thinner for a scene of a few metres than for a mountain range.
Range haze_for(const Region& region, Vec3 eye, std::span<const Vec3> outline) {
  Metres nearest = kInfinity;
  for (const Vec3 point : outline) {
    nearest = std::min(nearest, length(point - eye));
  }
  return {nearest, nearest + 1500 + 9 * length(Vec2{region.width(), region.height()})};
}

}  // namespace

Image draw(const Scene& scene, const PictureOptions& options) {
  check_options(options);
  const Region& region = scene.region();
  const Camera::Frame frame = frame_of(region, options);
  const bool map = options.view == View::map;
  // Where the height is rounded from the region's shape, the region fills the picture.
  const Metres pixel =
      std::max(region.width() / frame.width, region.height() / (frame.height + (options.height == 0 ? 0.5 : 0)));

  const Ground ground(scene);
  const Crowd crowd(scene, {.instances = map ? 2.5 * pixel : 0, .boxes = map || !options.eye ? 3 * pixel : 0});
  const std::vector<Vec3> outline = outline_of(ground, crowd);
  const Metres above = std::max(std::ranges::max(outline, {}, &Vec3::z).z, ground.highest()) + pixel;
  const Camera camera =
      map ? Camera::overhead(frame, above, pixel) : perspective_camera(scene, ground, outline, options);

  const Vec3 to_sun = compass_direction(options.sun_azimuth, options.sun_elevation);
  Daylight daylight = ground.heat_range() ? Daylight::neutral(to_sun) : Daylight::outdoors(to_sun);
  if (!map && daylight.natural) {
    daylight.haze_distances = haze_for(region, camera.eye(), outline);
  }

  Image image = expose({ground, crowd, camera, daylight, {options.samples, to_sun}}, frame.width, frame.height);
  if (map) {
    draw_scale_bar(image, pixel);
  }
  if (const auto values = ground.heat_range()) {
    draw_heat_legend(image, *values);
  }
  return image;
}

}  // namespace croft
