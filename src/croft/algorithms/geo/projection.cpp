#include "croft/algorithms/geo/projection.hpp"

#include <array>

#include "croft/core/maths.hpp"

// Transverse Mercator is by Krüger's series to the fourth order (Karney 2011, "Transverse Mercator with an accuracy of
// a few nanometers").

namespace croft {
namespace {

using Kind = MapSystem::Kind;
using Series = std::array<double, 4>;

constexpr double kEquatorRadius = 6378137, kFlattening = 1 / 298.257223563;
constexpr double kEccentricitySquared = kFlattening * (2 - kFlattening);
// Powers of the third flattening.
constexpr double kN = kFlattening / (2 - kFlattening), kN2 = kN * kN, kN3 = kN2 * kN, kN4 = kN3 * kN;
constexpr double kMeridianRadius = kEquatorRadius / (1 + kN) * (1 + kN2 / 4 + kN4 / 64);

constexpr Series kToPlane{kN / 2 - 2 * kN2 / 3 + 5 * kN3 / 16 + 41 * kN4 / 180,
                          13 * kN2 / 48 - 3 * kN3 / 5 + 557 * kN4 / 1440, 61 * kN3 / 240 - 103 * kN4 / 140,
                          49561 * kN4 / 161280};
constexpr Series kFromPlane{kN / 2 - 2 * kN2 / 3 + 37 * kN3 / 96 - kN4 / 360, kN2 / 48 + kN3 / 15 - 437 * kN4 / 1440,
                            17 * kN3 / 480 - 37 * kN4 / 840, 4397 * kN4 / 161280};
constexpr Series kFromConformal{2 * kN - 2 * kN2 / 3 - 2 * kN3 + 116 * kN4 / 45,
                                7 * kN2 / 3 - 8 * kN3 / 5 - 227 * kN4 / 45, 56 * kN3 / 15 - 136 * kN4 / 35,
                                4279 * kN4 / 630};
// In radii of the Earth from the meridian. The series diverge not far beyond.
constexpr double kWidest = 1.5;

double sinh_of(double x) { return (maths::exp(x) - maths::exp(-x)) / 2; }
double cosh_of(double x) { return (maths::exp(x) + maths::exp(-x)) / 2; }
double atanh_of(double x) {
  constexpr double kNearlyOne = 1 - 0x1p-50;
  x = std::clamp(x, -kNearlyOne, kNearlyOne);
  return maths::log((1 + x) / (1 - x)) / 2;
}

double within_half_a_turn(double degrees) { return degrees - 360 * std::floor(degrees / 360 + 0.5); }

Vec2 series_at(const Series& terms, Vec2 place) {
  Vec2 sum;
  double times = 0;
  for (const double term : terms) {
    times += 2;
    sum = sum + Vec2{maths::cos(times * place.y) * sinh_of(times * place.x),
                     maths::sin(times * place.y) * cosh_of(times * place.x)} *
                    term;
  }
  return sum;
}

// From the degrees east of the meridian and north of the equator, to radii.
Vec2 to_transverse(Vec2 degrees) {
  const double eccentricity = std::sqrt(kEccentricitySquared);
  const double sine = maths::sin_cos_degrees(degrees.y).sin;
  const double tangent = sinh_of(atanh_of(sine) - eccentricity * atanh_of(eccentricity * sine));
  const maths::SinCos east = maths::sin_cos_degrees(degrees.x);
  const Vec2 on_sphere{std::clamp(atanh_of(east.sin / std::sqrt(1 + tangent * tangent)), -kWidest, kWidest),
                       maths::atan2(tangent, east.cos)};
  return on_sphere + series_at(kToPlane, on_sphere);
}

Vec2 from_transverse(Vec2 radii) {
  radii = {std::clamp(radii.x, -kWidest, kWidest), std::clamp(radii.y, -kPi, kPi)};
  const Vec2 on_sphere = radii - series_at(kFromPlane, radii);
  const Vec2 level{maths::cos(on_sphere.y), sinh_of(on_sphere.x)};
  const double conformal = maths::atan2(maths::sin(on_sphere.y), length(level));
  return Vec2{maths::atan2(level.y, level.x), conformal + series_at(kFromConformal, {0, conformal}).y} *
         kDegreesPerRadian;
}

Vec2 to_degrees(Vec2 plane, const MapSystem& system) {
  if (system.kind == Kind::web_mercator) {
    const Vec2 radii = plane * (1 / kEquatorRadius);
    return Vec2{radii.x, maths::atan(sinh_of(std::clamp(radii.y, -20.0, 20.0)))} * kDegreesPerRadian;
  }
  if (system.kind == Kind::transverse) {
    const Vec2 degrees = from_transverse(plane * (1 / (system.scale * kMeridianRadius)));
    return {within_half_a_turn(degrees.x + system.meridian), degrees.y};
  }
  return plane;
}

Vec2 from_degrees(Vec2 degrees, const MapSystem& system) {
  if (system.kind == Kind::web_mercator) {
    return Vec2{degrees.x / kDegreesPerRadian, atanh_of(maths::sin_cos_degrees(degrees.y).sin)} * kEquatorRadius;
  }
  if (system.kind == Kind::transverse) {
    return to_transverse({within_half_a_turn(degrees.x - system.meridian), degrees.y}) *
           (system.scale * kMeridianRadius);
  }
  return degrees;
}

bool share_a_plane(const MapSystem& a, const MapSystem& b) {
  return a.kind == b.kind && (a.kind != Kind::other || a.epsg == b.epsg) && a.meridian == b.meridian &&
         a.scale == b.scale;
}

/// Metres for each radian of longitude and of latitude.
Vec2 metres_per_radian(double cos_latitude) {
  const double flattened = 1 - kEccentricitySquared * (1 - cos_latitude * cos_latitude);
  const double across = kEquatorRadius / std::sqrt(flattened);
  return {across * cos_latitude, across * (1 - kEccentricitySquared) / flattened};
}

}  // namespace

bool can_convert(const MapSystem& from, const MapSystem& to) {
  if (from.kind == Kind::other || to.kind == Kind::other) {
    return share_a_plane(from, to) && from.epsg != 0;
  }
  return from.is_on_earth() && to.is_on_earth();
}

Vec2 converted(Vec2 place, const MapSystem& from, const MapSystem& to) {
  if (share_a_plane(from, to)) {
    return (place * from.unit + (to.false_origin - from.false_origin)) * (1 / to.unit);
  }
  return (from_degrees(to_degrees(place * from.unit - from.false_origin, from), to) + to.false_origin) * (1 / to.unit);
}

MapSystem system_centred_on(Vec2 degrees) {
  MapSystem system{.kind = Kind::transverse, .meridian = degrees.x};
  system.false_origin = Vec2{} - from_degrees(degrees, system);
  return system;
}

Vec2 metres_per_unit(const MapSystem& system, double y) {
  if (system.kind == Kind::geographic) {
    const double radians = system.unit / kDegreesPerRadian;
    return metres_per_radian(maths::cos(y * radians)) * radians;
  }
  if (system.kind == Kind::web_mercator) {
    const double cos_latitude = 1 / cosh_of(y / kEquatorRadius);
    const Vec2 metres = metres_per_radian(cos_latitude);
    return {metres.x / kEquatorRadius, metres.y * cos_latitude / kEquatorRadius};
  }
  return {system.unit, system.unit};
}

Vec2 ground_steps(const MapGrid& grid, Vec2 sample) {
  const Vec2 unit = metres_per_unit(grid.system, grid.place(sample.x, sample.y).y);
  const auto metres = [&](Vec2 step) { return length(Vec2{step.x * unit.x, step.y * unit.y}); };
  return {metres(grid.per_column), metres(grid.per_row)};
}

}  // namespace croft
