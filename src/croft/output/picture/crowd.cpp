#include "croft/output/picture/crowd.hpp"

namespace croft {
namespace {

Vec3 absolute(Vec3 v) { return {std::fabs(v.x), std::fabs(v.y), std::fabs(v.z)}; }
Vec3 reciprocal(Vec3 v) { return {1 / v.x, 1 / v.y, 1 / v.z}; }

}  // namespace

Crowd::Crowd(const Scene& scene, const LeastWidths& least)
    : shapes_(scene.shapes()),
      placements_(scene.placements()),
      growths_(growths(scene, least)),
      bvh_(placements_.size(), [this](std::uint32_t number) { return box_of(placements_[number]); }),
      has_water_(std::ranges::any_of(shapes_, &Shape::has_water)) {}

// All instances of a shape grow alike, so that they can still be compared.
std::vector<Crowd::Growth> Crowd::growths(const Scene& scene, const LeastWidths& least) {
  std::vector<double> counts(scene.shapes().size());
  std::vector<Vec3> scale_sums(counts.size());
  for (const Placement& placement : scene.placements()) {
    ++counts[placement.shape()];
    scale_sums[placement.shape()] = scale_sums[placement.shape()] + absolute(placement.scale());
  }
  std::vector<Growth> growths(counts.size());
  for (std::size_t shape = 0; shape < counts.size(); ++shape) {
    if (counts[shape] == 0) {
      continue;
    }
    // Plentiful things, such as grass, grow only until they would cover a tenth of the ground.
    const bool box = shape == Scene::kBoxShape;
    const Metres width =
        std::min(box ? least.boxes : least.instances, std::sqrt(0.1 * scene.region().area() / counts[shape]));
    const Box& bounds = scene.shapes()[shape].bounds();
    const Vec3 usual = bounds.size() * scale_sums[shape] * (1 / counts[shape]);
    const auto factor = [width](Metres size) { return size > 0 ? std::max(1.0, width / size) : 1; };
    Growth& growth = growths[shape];
    growth.factor = {factor(usual.x), factor(usual.y), factor(usual.z)};
    if (!box) {
      // A flat thing, such as water, would otherwise rise through the ground that hides it.
      growth.factor.z = std::min(growth.factor.z, std::max(growth.factor.x, growth.factor.y));
    }
    const Vec3 fixed{bounds.center().x, bounds.center().y, box ? 0 : std::clamp(0.0, bounds.min.z, bounds.max.z)};
    growth.shift = fixed - fixed * growth.factor;
  }
  return growths;
}

Box Crowd::box_of(const Placement& placement) const {
  const Box& bounds = shapes_[placement.shape()].bounds();
  const Growth& growth = growths_[placement.shape()];
  const Affine place = Affine::from(placement.position(), placement.rotation(), placement.scale());
  const Vec3 middle = place.point(bounds.center() * growth.factor + growth.shift);
  const Vec3 half = bounds.size() * growth.factor * 0.5;
  // The margin allows for the packed rotation, whose inverse is not quite exact.
  const Vec3 reach = absolute(place.x) * half.x + absolute(place.y) * half.y + absolute(place.z) * half.z +
                     Vec3{1, 1, 1} * (5e-4 * (length(half * placement.scale()) + length(middle - place.shift)));
  return {middle - reach, middle + reach};
}

std::optional<Crowd::Hit> Crowd::hit(const Ray& ray, double reach, bool any) const {
  std::optional<Hit> nearest;
  bvh_.trace(ray, reach, [&](std::uint32_t number, double entry) {
    const Placement& placement = placements_[number];
    const Growth& growth = growths_[placement.shape()];
    const Quat back = inverse(placement.rotation());
    const Vec3 shrink = reciprocal(placement.scale() * growth.factor);
    // From where it enters the box, since floats could not tell a small shape's triangles apart from afar.
    const Vec3 offset = rotate(back, ray.at(entry) - placement.position()) - growth.shift * placement.scale();
    const Ray local{offset * shrink, rotate(back, ray.direction) * shrink};
    const auto found = shapes_[placement.shape()].hit(local, reach - entry, any);
    if (!found) {
      return false;
    }
    nearest = {number, entry, local, *found};
    reach = entry + found->place.distance;
    return any;
  });
  return nearest;
}

std::optional<Surface> Crowd::look(const Ray& ray, double reach, Range footprint) const {
  const std::optional<Hit> found = hit(ray, reach, false);
  if (!found) {
    return std::nullopt;
  }
  const Placement& placement = placements_[found->placement];
  const Vec3 scale = placement.scale() * growths_[placement.shape()].factor;
  const double distance = found->start + found->in_shape.place.distance;
  const double width = footprint.at(distance) / std::max({std::fabs(scale.x), std::fabs(scale.y), std::fabs(scale.z)});
  Surface surface = shapes_[placement.shape()].surface(found->local, found->in_shape, width);
  surface.distance = distance;
  surface.normal = normalized(rotate(placement.rotation(), surface.normal * reciprocal(scale)));
  surface.lift = rotate(placement.rotation(), surface.lift * scale);
  surface.color = surface.color * to_color(placement.tint());
  return surface;
}

std::optional<double> Crowd::obstacle(const Ray& ray) const {
  const std::optional<Hit> found = hit(ray, kInfinity, true);
  return found ? std::optional(found->start + found->in_shape.place.distance) : std::nullopt;
}

}  // namespace croft
