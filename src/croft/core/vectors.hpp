#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace croft {

/// Space is right-handed: X east, Y north, Z up.
using Metres = double;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Vec2 {
  double x = 0, y = 0;

  bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }

struct Vec3 {
  double x = 0, y = 0, z = 0;

  constexpr Vec2 plan() const { return {x, y}; }
  bool operator==(const Vec3&) const = default;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, double factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
/// Axis by axis.
constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
constexpr Vec3 lerp(Vec3 a, Vec3 b, double t) { return a + (b - a) * t; }
inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }

/// Of length 1, or `fallback` where there is no direction.
inline Vec3 normalized(Vec3 a, Vec3 fallback = {0, 0, 1}) {
  const double size = length(a);
  return size > 0 ? Vec3{a.x / size, a.y / size, a.z / size} : fallback;
}

/// An axis-aligned box, faces included. It starts empty.
struct Box {
  Vec3 min{kInfinity, kInfinity, kInfinity};
  Vec3 max{-kInfinity, -kInfinity, -kInfinity};

  constexpr bool empty() const { return min.x > max.x; }
  constexpr Vec3 size() const { return max - min; }
  constexpr Vec3 center() const { return (min + max) * 0.5; }
  constexpr void include(Vec3 p) {
    min = {std::min(min.x, p.x), std::min(min.y, p.y), std::min(min.z, p.z)};
    max = {std::max(max.x, p.x), std::max(max.y, p.y), std::max(max.z, p.z)};
  }
  bool operator==(const Box&) const = default;
};

/// Faces included.
constexpr bool touch(const Box& a, const Box& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
         b.min.z <= a.max.z;
}

constexpr Box grown(const Box& box, Metres margin) {
  return {box.min - Vec3{margin, margin, margin}, box.max + Vec3{margin, margin, margin}};
}

/// From the origin to the box's furthest corner.
inline double radius_of(const Box& box) {
  const auto furthest = [](double low, double high) { return std::max(std::abs(low), std::abs(high)); };
  return length(Vec3{furthest(box.min.x, box.max.x), furthest(box.min.y, box.max.y), furthest(box.min.z, box.max.z)});
}

/// The numbers from `low` to `high`.
struct Range {
  double low = 0, high = 0;

  constexpr double at(double fraction) const { return low + (high - low) * fraction; }
  bool operator==(const Range&) const = default;
};

}  // namespace croft
