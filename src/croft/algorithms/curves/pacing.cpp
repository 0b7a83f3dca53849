#include "croft/algorithms/curves/pacing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "croft/core/hash.hpp"

namespace croft {
namespace {

// The cosine of 20 degrees: a sharper bend no longer passes for a smooth one.
constexpr double kGentlestCorner = 0.94;

// Rounding must not decide on which side of a corner a mark falls.
Station snapped(const Path& path, Station station) {
  const std::size_t next = path.after(station.segment);
  const Metres size = length(path.vertices[next].position - path.vertices[station.segment].position);
  if (station.fraction * size < kSamePlace) {
    return {station.segment, 0};
  }
  if ((1 - station.fraction) * size < kSamePlace) {
    return next < path.segment_count() ? Station{next, 0} : Station{station.segment, 1};
  }
  return station;
}

double steps_in(Metres span, const Pacing& pacing, bool closed) {
  if (pacing.count > 0) {
    return static_cast<double>(pacing.count - (closed ? 0 : 1));
  }
  if (pacing.spacing == 0) {
    return 1;
  }
  return std::max(1.0, pacing.stretch ? std::floor((span + kSamePlace) / pacing.spacing + 0.5)
                                      : std::ceil((span - kSamePlace) / pacing.spacing));
}

}  // namespace

std::vector<Mark> marks_along(const Path& path, const Pacing& pacing) {
  std::vector<Mark> marks;
  Metres short_of_end = 0;
  for (const Span& span : spans_of(path, pacing.count > 0 ? Breaks::ends : pacing.between)) {
    const Ruler ruler(path, span);
    const double steps = steps_in(ruler.length(), pacing, path.closed);
    if (steps == 0) {
      return {{snapped(path, ruler.station_at(ruler.length() / 2)), combine(span.id, 0), ruler.length()}};
    }
    const Metres step =
        pacing.count > 0 || (pacing.spacing > 0 && pacing.stretch) ? ruler.length() / steps : pacing.spacing;
    for (std::size_t index = 0; index < static_cast<std::size_t>(steps); ++index) {
      marks.push_back(
          {snapped(path, ruler.station_at(step * static_cast<double>(index))), combine(span.id, index), step});
    }
    short_of_end = steps * step - ruler.length();
  }
  if (!path.closed && short_of_end <= 2 * kSamePlace) {
    marks.push_back({{path.segment_count() - 1, 1}, combine(path.vertices.back().control, 0), marks.back().step});
  }
  return marks;
}

std::optional<Path> resampled(const Path& path, const Pacing& pacing, std::uint64_t salt) {
  const std::vector<Mark> marks = marks_along(path, pacing);
  std::vector<Station> stations(marks.size());
  std::ranges::transform(marks, stations.begin(), &Mark::station);
  Path made = path_at(path, stations);
  for (std::size_t index = 0; index < marks.size(); ++index) {
    PathVertex& vertex = made.vertices[index];
    vertex.control = vertex.control != 0 ? vertex.control : combine(salt, marks[index].id) | 1;
    const Vec3 in = vertex.position - made.vertices[(index + marks.size() - 1) % marks.size()].position;
    const Vec3 out = made.vertices[made.after(index)].position - vertex.position;
    vertex.corner = vertex.corner || dot(normalized(in), normalized(out)) < kGentlestCorner;
  }
  return tidied(std::move(made));
}

}  // namespace croft
