#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "croft/core/hash.hpp"
#include "croft/data/curve.hpp"

namespace croft::test {

/// Every vertex is a control point, numbered from `first_control`.
inline Path path_through(const std::vector<Vec3>& places, bool closed, Metres half_width = 0,
                         std::uint64_t first_control = 1) {
  Path path{.closed = closed};
  for (const Vec3 place : places) {
    path.vertices.push_back({place, half_width, half_width, 0, first_control + path.vertices.size()});
  }
  return path;
}

inline Path rectangle_path(const Region& box, double z = 0, std::uint64_t first_control = 1) {
  return path_through(
      {{box.west, box.south, z}, {box.east, box.south, z}, {box.east, box.north, z}, {box.west, box.north, z}}, true, 0,
      first_control);
}

/// Their ids count from `first_id`.
inline Curves numbered_curves(const std::vector<Curve>& list, std::uint64_t first_id = 1) {
  ShapesMaker<Curve> maker(Points{.size = 1});
  for (const Curve& curve : list) {
    maker.add(curve, 0, first_id++);
  }
  return maker.finish();
}

/// A jagged closed line round a centre, between a half and the whole of `radius` from it.
inline Path star_path(Vec2 center, Metres radius, int corners, std::uint64_t seed, std::uint64_t first_control = 1) {
  std::vector<Vec3> places;
  for (int corner = 0; corner < corners; ++corner) {
    const double angle = 6.283185307179586 * corner / corners;
    const double reach = radius * (0.5 + 0.5 * Random{mix(seed)}.fraction(corner));
    places.push_back({center.x + reach * std::cos(angle), center.y + reach * std::sin(angle), reach});
  }
  return path_through(places, true, 0, first_control);
}

/// Positive if it runs counter-clockwise.
inline double signed_area(const Path& path) {
  double twice = 0;
  for (std::size_t index = 0; index < path.vertices.size(); ++index) {
    const Vec3 origin = path.vertices[0].position;
    twice += cross((path.vertices[index].position - origin).plan(),
                   (path.vertices[path.after(index)].position - origin).plan());
  }
  return twice / 2;
}

inline double signed_area(const Curves& curves) {
  double sum = 0;
  for (std::size_t curve = 0; curve < curves.size(); ++curve) {
    for (const Path& path : curves[curve].paths) {
      sum += signed_area(path);
    }
  }
  return sum;
}

/// By adding up the angles that its segments fill.
inline bool goes_round(const Path& path, Vec2 place) {
  double angle = 0;
  for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
    const Vec2 from = path.vertices[segment].position.plan() - place;
    const Vec2 to = path.vertices[path.after(segment)].position.plan() - place;
    angle += std::atan2(cross(from, to), dot(from, to));
  }
  return std::abs(angle) > 3;
}

inline bool in_any_area(const Curves& curves, Vec2 place) {
  for (std::size_t curve = 0; curve < curves.size(); ++curve) {
    const std::vector<Path>& paths = curves[curve].paths;
    const auto holds = [&](const Path& path) { return goes_round(path, place); };
    if (paths[0].closed && holds(paths[0]) && std::none_of(paths.begin() + 1, paths.end(), holds)) {
      return true;
    }
  }
  return false;
}

/// To the nearest of all segments. Heights count `upright` times.
inline Metres distance_to_lines(const Curves& curves, Vec3 place, double upright = 0) {
  Metres least = kInfinity;
  for (std::size_t curve = 0; curve < curves.size(); ++curve) {
    for (const Path& path : curves[curve].paths) {
      for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
        const Vec3 from = (path.vertices[segment].position - place) * Vec3{1, 1, upright};
        const Vec3 along = (path.vertices[path.after(segment)].position - place) * Vec3{1, 1, upright} - from;
        least = std::min(least, length(from + along * std::clamp(-dot(from, along) / dot(along, along), 0.0, 1.0)));
      }
    }
  }
  return least;
}

/// Within `reach` of the origin along each axis.
inline Vec3 probe_place(std::uint64_t number, Metres reach) {
  return (Vec3{Random{1}.fraction(mix(number)), Random{2}.fraction(mix(number)), Random{3}.fraction(mix(number))} -
          Vec3{0.5, 0.5, 0.5}) *
         (2 * reach);
}

}  // namespace croft::test
