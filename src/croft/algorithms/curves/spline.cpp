#include "croft/algorithms/curves/spline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "croft/algorithms/curves/stations.hpp"

namespace croft {
namespace {

// The least keeps the direction true on a span that is small beside kFlatness.
constexpr double kLeastSegments = 16;
constexpr double kMostSegments = 4096;

// A cubic Bézier span that starts at the origin, so that it has the same shape however far out it lies.
struct Cubic {
  Vec3 first, second, end;

  Vec3 at(double t) const {
    const double s = 1 - t;
    return first * (3 * s * s * t) + second * (3 * s * t * t) + end * (t * t * t);
  }

  std::size_t segment_count() const {
    const Vec3 along = normalized(end);
    if (std::max(length(cross(first, along)), length(cross(second, along))) < kSamePlace) {
      return 1;
    }
    // A chord strays by at most an eighth of the second derivative times the square of its step.
    const double bend = 6 * std::max(length(second - first * 2), length(end - second * 2 + first));
    return static_cast<std::size_t>(
        std::clamp(std::ceil(std::sqrt(bend / (8 * kFlatness))), kLeastSegments, kMostSegments));
  }
};

Tangents tangents_at(const Path& controls, std::size_t vertex, const Tangents& given) {
  const std::size_t count = controls.vertices.size();
  if (controls.vertices[vertex].corner || (!controls.closed && (vertex == 0 || vertex + 1 == count))) {
    return given;
  }
  const Vec3 here = controls.vertices[vertex].position;
  const Vec3 before = here - controls.vertices[(vertex + count - 1) % count].position;
  const Vec3 after = controls.vertices[controls.after(vertex)].position - here;
  const double root_before = std::sqrt(length(before));
  const double root_after = std::sqrt(length(after));
  const Vec3 bisector = (normalized(before) + normalized(after)) * (1 / (root_before + root_after));
  return {given.in.value_or(bisector * (length(before) * root_after)),
          given.out.value_or(bisector * (length(after) * root_before))};
}

// An end with no tangent is left unbent.
Cubic cubic_between(Vec3 chord, const std::optional<Vec3>& leaving, const std::optional<Vec3>& arriving) {
  const Vec3 first = leaving.value_or(chord) * (1.0 / 3);
  const Vec3 second = chord - arriving.value_or(chord) * (1.0 / 3);
  return {!leaving && arriving ? second * 0.5 : first, leaving && !arriving ? (first + chord) * 0.5 : second, chord};
}

bool runs_smoothly(const Tangents& tangents) {
  return tangents.in && tangents.out && dot(*tangents.in, *tangents.out) > 0 &&
         length(cross(normalized(*tangents.in), normalized(*tangents.out))) < 1e-6;
}

}  // namespace

std::optional<Path> spline_through(const Path& controls, std::span<const Tangents> tangents) {
  Path marked = controls;
  std::vector<Tangents> found;
  for (std::size_t vertex = 0; vertex < controls.vertices.size(); ++vertex) {
    found.push_back(tangents_at(controls, vertex, tangents.empty() ? Tangents{} : tangents[vertex]));
    marked.vertices[vertex].corner = !runs_smoothly(found.back());
  }
  std::vector<Station> stations;
  std::vector<Vec3> positions;
  for (std::size_t span = 0; span < controls.segment_count(); ++span) {
    const Vec3 start = controls.vertices[span].position;
    const std::size_t next = controls.after(span);
    const Cubic cubic = cubic_between(controls.vertices[next].position - start, found[span].out, found[next].in);
    const std::size_t count = cubic.segment_count();
    Metres distance = 0;
    Vec3 here;
    for (std::size_t step = 1; step <= count; ++step) {
      stations.push_back({span, distance});
      positions.push_back(start + here);
      const Vec3 ahead = cubic.at(static_cast<double>(step) / static_cast<double>(count));
      distance += length(ahead - std::exchange(here, ahead));
    }
    for (Station& station : std::span(stations).last(count)) {
      station.fraction /= distance;
    }
  }
  if (!controls.closed) {
    stations.push_back({controls.segment_count() - 1, 1});
    positions.push_back(controls.vertices.back().position);
    marked.vertices.front().corner = marked.vertices.back().corner = true;
  }
  Path path = path_at(marked, stations);
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    path.vertices[vertex].position = positions[vertex];
  }
  return tidied(std::move(path));
}

}  // namespace croft
