#include "croft/algorithms/mesh/triangle_queries.hpp"

#include <algorithm>
#include <cmath>

namespace croft {
namespace {

// What rounding took from a * b (Dekker 1971).
double product_error(double a, double b) {
  const auto high_half = [](double number) {
    const double scaled = number * 134217729.0;
    return scaled - (scaled - number);
  };
  const double a_high = high_half(a), a_low = a - a_high;
  const double b_high = high_half(b), b_low = b - b_high;
  return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low;
}

// Its sign is exact, since rounding can make two products equal but cannot swap them.
double signed_cross(Vec3 a, Vec3 b) {
  const double rounded = a.x * b.y - a.y * b.x;
  return rounded != 0 ? rounded : product_error(a.x, b.y) - product_error(a.y, b.x);
}

// Which side of the line from a to b the nudged origin is on: 1 for the left, and 0 if they are one place in plan.
int side_of_origin(Vec3 a, Vec3 b) {
  for (const double term : {signed_cross(a, b), a.y - b.y, b.x - a.x}) {
    if (term != 0) {
      return term > 0 ? 1 : -1;
    }
  }
  return 0;
}

}  // namespace

ShearedRay::ShearedRay(const Ray& ray) : origin_(ray.origin) {
  const std::array sizes{std::fabs(ray.direction.x), std::fabs(ray.direction.y), std::fabs(ray.direction.z)};
  axis_ = static_cast<int>(std::ranges::max_element(sizes) - sizes.begin());
  const Vec3 direction = permuted(ray.direction);
  shear_ = {direction.x / direction.z, direction.y / direction.z, 1 / direction.z};
}

Vec3 ShearedRay::permuted(Vec3 v) const {
  if (axis_ == 2) {
    return v;
  }
  return axis_ == 0 ? Vec3{v.y, v.z, v.x} : Vec3{v.z, v.x, v.y};
}

double ShearedRay::distance_to(const Triangle& triangle) const {
  const auto sheared = [&](Vec3 corner) {
    const Vec3 v = permuted(corner - origin_);
    return Vec3{v.x - shear_.x * v.z, v.y - shear_.y * v.z, shear_.z * v.z};
  };
  const Vec3 a = sheared(triangle[0]), b = sheared(triangle[1]), c = sheared(triangle[2]);
  const double u = signed_cross(b, c), v = signed_cross(c, a), w = signed_cross(a, b);
  if (std::min({u, v, w}) < 0 && std::max({u, v, w}) > 0) {
    return kInfinity;
  }
  // Along the plane this is NaN, which fails.
  const double distance = (u * a.z + v * b.z + w * c.z) / (u + v + w);
  return distance >= 0 ? distance + 0.0 : kInfinity;
}

Vec3 nearest_to_origin(Vec3 a, Vec3 b) {
  const Vec3 along = b - a;
  const double squared = dot(along, along);
  return squared > 0 ? a + along * std::clamp(-dot(a, along) / squared, 0.0, 1.0) : a;
}

Vec3 offset_to(const Triangle& triangle, Vec3 place) {
  const Vec3 a = triangle[0] - place, b = triangle[1] - place, c = triangle[2] - place;
  const Vec3 normal = cross(b - a, c - a);
  const auto within = [&](Vec3 from, Vec3 to) { return dot(cross(from, to - from), normal) > 0; };
  if (within(a, b) && within(b, c) && within(c, a)) {
    const Vec3 unit = normalized(normal);
    return unit * dot(a, unit);
  }
  return std::ranges::min({nearest_to_origin(a, b), nearest_to_origin(b, c), nearest_to_origin(c, a)}, {},
                          [](Vec3 offset) { return dot(offset, offset); });
}

int crossing_above(const Triangle& triangle, Vec3 place) {
  const Vec3 a = triangle[0] - place, b = triangle[1] - place, c = triangle[2] - place;
  const int side = side_of_origin(a, b);
  if (side != side_of_origin(b, c) || side != side_of_origin(c, a)) {
    return 0;
  }
  const double height = signed_cross(b, c) * a.z + signed_cross(c, a) * b.z + signed_cross(a, b) * c.z;
  return height * side > 0 ? side : 0;
}

}  // namespace croft
