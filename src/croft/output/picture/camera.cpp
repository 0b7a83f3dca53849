#include "croft/output/picture/camera.hpp"

#include "croft/core/maths.hpp"

namespace croft {

Camera::Camera(const Frame& frame, Vec3 eye, Vec3 forward)
    : eye_(eye),
      forward_(normalized(forward)),
      right_(normalized(cross(forward_, {0, 0, 1}), {1, 0, 0})),
      up_(cross(right_, forward_)),
      middle_{frame.width / 2.0, frame.height / 2.0},
      pixel_(maths::tan(frame.field_of_view / 2 / kDegreesPerRadian) / middle_.y) {}

Camera Camera::looking(const Frame& frame, Vec3 eye, Vec3 target) { return {frame, eye, target - eye}; }

Camera Camera::framing(const Frame& frame, Vec3 forward, std::span<const Vec3> points) {
  constexpr double kFilled = 0.94;
  Camera camera(frame, {}, forward);
  // Two opposite sides of the view are pushed in until they touch a point. They meet at the nearest place for the eye:
  // so far across, and so far forward.
  const auto nearest = [&](Vec3 across, double slope) {
    double positive = -kInfinity;
    double negative = -kInfinity;
    for (const Vec3 point : points) {
      const double widening = slope * dot(point, camera.forward_);
      positive = std::max(positive, dot(point, across) - widening);
      negative = std::max(negative, -dot(point, across) - widening);
    }
    return Vec2{(positive - negative) / 2, -(positive + negative) / (2 * slope)};
  };
  const Vec2 sideways = nearest(camera.right_, kFilled * camera.pixel_ * camera.middle_.x);
  const Vec2 upright = nearest(camera.up_, kFilled * camera.pixel_ * camera.middle_.y);
  camera.eye_ = camera.right_ * sideways.x + camera.up_ * upright.x + camera.forward_ * std::min(sideways.y, upright.y);

  // Near points take more room than far ones, so the lens is shifted until the margins are even.
  Box seen;
  for (const Vec3 point : points) {
    const Vec3 offset = point - camera.eye_;
    seen.include(Vec3{dot(offset, camera.right_), -dot(offset, camera.up_)} * (1 / dot(offset, camera.forward_)));
  }
  camera.middle_ = camera.middle_ - seen.center().plan() * (1 / camera.pixel_);
  return camera;
}

Camera Camera::overhead(const Frame& frame, Metres height, Metres pixel) {
  Camera camera(frame, {0, 0, height}, {0, 0, -1});
  camera.pixel_ = pixel;
  camera.parallel_ = true;
  return camera;
}

Ray Camera::ray(double x, double y) const {
  const Vec3 offset = right_ * ((x - middle_.x) * pixel_) + up_ * ((middle_.y - y) * pixel_);
  return parallel_ ? Ray{eye_ + offset, forward_} : Ray{eye_, normalized(forward_ + offset)};
}

}  // namespace croft
