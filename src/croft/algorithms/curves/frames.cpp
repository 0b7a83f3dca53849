#include <algorithm>
#include <cmath>

#include "croft/algorithms/curves/stations.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

// A direction of length 1 is vertical if it covers less ground than this.
constexpr double kLeastRun = 1e-6;

// The sine and cosine of half the angle of a direction of length 1, by whichever formula keeps its digits.
maths::SinCos half_angle(Vec2 direction) {
  if (direction.x >= 0) {
    const double cosine = std::sqrt((1 + direction.x) / 2);
    return {direction.y / (2 * cosine), cosine};
  }
  const double sine = std::sqrt((1 - direction.x) / 2) * (direction.y < 0 ? -1 : 1);
  return {sine, direction.y / (2 * sine)};
}

}  // namespace

Quat rotation_along(Vec3 forward, Vec2 heading, double roll) {
  const Vec3 unit = normalized(forward, {heading.x, heading.y, 0});
  const double run = length(unit.plan());
  const maths::SinCos yaw = half_angle(run < kLeastRun ? heading : Vec2{unit.x / run, unit.y / run});
  const maths::SinCos pitch = half_angle({run, unit.z});
  const Quat level = Quat{0, 0, yaw.sin, yaw.cos} * Quat{0, -pitch.sin, 0, pitch.cos};
  return roll == 0 ? level : level * turn_about({1, 0, 0}, roll);
}

Quat upright_along(Vec3 forward, Vec2 heading) {
  const Vec2 way = normalized(forward).plan();
  return rotation_along(length(way) < kLeastRun ? Vec3{} : Vec3{way.x, way.y, 0}, heading);
}

Frames::Frames(const Path& path) : path_(path) {
  std::optional<Vec2> heading;
  for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
    const Vec3 direction = normalized(path.vertices[path.after(segment)].position - path.vertices[segment].position);
    if (const double run = length(direction.plan()); run >= kLeastRun) {
      const Vec2 own{direction.x / run, direction.y / run};
      if (!heading) {
        std::ranges::fill(headings_, own);
      }
      heading = own;
    }
    directions_.push_back(direction);
    headings_.push_back(heading.value_or(Vec2{1, 0}));
  }
}

bool Frames::is_end(std::size_t vertex) const {
  return !path_.closed && (vertex == 0 || vertex + 1 == path_.vertices.size());
}

std::size_t Frames::segment_before(std::size_t vertex) const { return (vertex > 0 ? vertex : directions_.size()) - 1; }

Vec3 Frames::direction_at_vertex(std::size_t vertex, std::size_t segment) const {
  if (path_.vertices[vertex].corner || is_end(vertex)) {
    return directions_[segment];
  }
  // The longer segment counts for more, so that a straight stays straight up to where a bend begins.
  return normalized(path_.vertices[path_.after(vertex)].position - path_.vertices[segment_before(vertex)].position,
                    directions_[segment]);
}

Vec3 Frames::direction(Station station) const {
  const auto [segment, fraction] = station;
  return normalized(
      lerp(direction_at_vertex(segment, segment), direction_at_vertex(path_.after(segment), segment), fraction),
      directions_[segment]);
}

Vec3 Frames::halfway_direction(Station station) const {
  const std::size_t vertex = station.fraction == 1 ? path_.after(station.segment) : station.segment;
  if ((station.fraction != 0 && station.fraction != 1) || !path_.vertices[vertex].corner || is_end(vertex)) {
    return direction(station);
  }
  const Vec3 sum = directions_[segment_before(vertex)] + directions_[vertex];
  return length(sum) < kLeastRun ? directions_[vertex] : normalized(sum);
}

Quat Frames::rotation(Station station) const {
  return rotation_along(direction(station), heading(station.segment), vertex_at(path_, station).roll);
}

}  // namespace croft
