#include "croft/algorithms/curves/tracing.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/curves/stations.hpp"
#include "croft/core/hash.hpp"

namespace croft {
namespace {

// How far a corner may have moved, by being clipped up to three times.
constexpr Metres kTraceReach = 4 * kClippingGrid;

// In order of preference.
enum class Descent { source, crossing, cutter };

struct TracedCorner {
  Descent descent = Descent::crossing;
  Vec2 place;
  std::uint64_t control = 0;
  bool corner = true;
};

struct NearSegment {
  Descent descent = Descent::source;
  std::uint64_t curve_id = 0;
  const Path* path = nullptr;
  CurveIndex::Segment segment;

  auto rank() const { return std::tuple(descent, curve_id, segment.path, segment.segment, segment.curve); }

  // Counted within its span, so that other spans do not matter.
  std::uint64_t id() const {
    std::size_t start = segment.segment;
    while (start > 0 && path->vertices[start].control == 0) {
      --start;
    }
    return combine(combine(curve_id, path->vertices[start].control), segment.segment - start);
  }
};

struct TracedPath {
  Path path;
  std::pair<Descent, std::uint64_t> rank;
  std::uint32_t source = 0;
};

void add_segments_at(Vec2 place, const CurveIndex& index, Descent descent, std::vector<NearSegment>& found) {
  for (const CurveIndex::Segment& segment : index.segments_near(region_around(place, place).grown(kTraceReach))) {
    if (approach(segment.from.plan() - place, segment.to.plan() - place).squared_distance <=
        kTraceReach * kTraceReach) {
      const Curves& curves = index.curves();
      found.push_back({descent, curves.rows.ids[segment.curve], &curves[segment.curve].paths[segment.path], segment});
    }
  }
}

TracedCorner traced_corner(Vec2 place, const CurveIndex& sources, const CurveIndex& cutters) {
  std::vector<NearSegment> near;
  add_segments_at(place, sources, Descent::source, near);
  add_segments_at(place, cutters, Descent::cutter, near);
  std::ranges::sort(near, {}, &NearSegment::rank);
  for (const NearSegment& one : near) {
    const PathVertex& vertex = one.path->vertices[one.segment.segment];
    if (length(vertex.position.plan() - place) <= kTraceReach) {
      const bool meets_another = std::ranges::any_of(near, [&](const auto& other) { return other.path != one.path; });
      const std::uint64_t otherwise = meets_another ? one.id() : 0;
      return {one.descent, vertex.position.plan(),
              vertex.control != 0 ? combine(one.curve_id, vertex.control) : otherwise, vertex.corner || meets_another};
    }
  }
  for (std::size_t first = 0; first < near.size(); ++first) {
    const Vec2 from = near[first].segment.from.plan();
    const Vec2 to = near[first].segment.to.plan();
    for (const NearSegment& second : std::span(near).subspan(first + 1)) {
      // Segments that almost coincide may truly cross far from where they did on the grid.
      const auto fraction = crossing_fraction(from, to, second.segment.from.plan(), second.segment.to.plan());
      if (fraction && length(part_way(from, to, *fraction) - place) < 64 * kTraceReach) {
        return {.place = part_way(from, to, *fraction), .control = combine(near[first].id(), second.id())};
      }
    }
  }
  return {.place = place, .control = combine_number(combine_number(0, place.x), place.y)};
}

// From the corner that it starts at, and without those that have come together.
std::vector<TracedCorner> traced_corners(const Loop& loop, const CurveIndex& sources, const CurveIndex& cutters) {
  std::vector<TracedCorner> corners;
  const auto same = [](const TracedCorner& a, const TracedCorner& b) { return length(a.place - b.place) < kSamePlace; };
  for (const Vec2 place : loop) {
    if (const TracedCorner next = traced_corner(place, sources, cutters);
        corners.empty() || !same(corners.back(), next)) {
      corners.push_back(next);
    }
  }
  while (corners.size() > 1 && same(corners[0], corners.back())) {
    corners.pop_back();
  }
  std::ranges::rotate(corners, std::ranges::min_element(corners, {}, [](const TracedCorner& one) {
                        return std::tuple(one.control == 0, one.descent, one.control, one.place.x, one.place.y);
                      }));
  corners[0].control += corners[0].control == 0 ? 1 : 0;
  return corners;
}

// Whether it is more than a sliver left by rounding.
bool has_breadth(std::span<const TracedCorner> corners) {
  double twice_area = 0;
  Metres perimeter = 0;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Vec2 from = corners[index].place - corners[0].place;
    const Vec2 to = corners[(index + 1) % corners.size()].place - corners[0].place;
    twice_area += cross(from, to);
    perimeter += length(to - from);
  }
  return std::abs(twice_area) > perimeter * kTraceReach;
}

Attributes attributes_of_places(std::span<const CurvePlace> places, const CurveIndex& sources) {
  std::vector<Points> runs;
  for (std::size_t first = 0; first < places.size();) {
    const Path& path = sources.path_of(places[first]);
    std::vector<Station> stations;
    for (; first < places.size() && &sources.path_of(places[first]) == &path; ++first) {
      stations.push_back({places[first].segment, places[first].fraction});
    }
    runs.push_back({.size = stations.size(), .attributes = attributes_at(path, stations)});
  }
  return concatenate(runs).attributes;
}

TracedPath traced_path(std::span<const TracedCorner> corners, const CurveIndex& sources) {
  TracedPath traced{.path = {.closed = true}, .rank = {corners[0].descent, corners[0].control}};
  std::vector<CurvePlace> places;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const TracedCorner& corner = corners[index];
    const CurvePlace& place = places.emplace_back(sources.nearest_in_plan(corner.place).value());
    const Path& source = sources.path_of(place);
    PathVertex vertex = vertex_at(source, {place.segment, place.fraction});
    const Vec3 way = source.vertices[source.after(place.segment)].position - source.vertices[place.segment].position;
    const Vec2 before = corners[(index + corners.size() - 1) % corners.size()].place;
    const Vec2 after = corners[(index + 1) % corners.size()].place;
    if (dot(way.plan(), unit_or_zero(after - corner.place) + unit_or_zero(corner.place - before)) < 0) {
      std::swap(vertex.left_width, vertex.right_width);
      vertex.roll = 0 - vertex.roll;
    }
    vertex.position = Vec3{corner.place.x, corner.place.y, vertex.position.z} + Vec3{};
    vertex.control = corner.control;
    vertex.corner = corner.corner;
    traced.path.vertices.push_back(vertex);
  }
  traced.path.attributes = attributes_of_places(places, sources);
  const Ids& ids = sources.curves().rows.ids;
  traced.source = std::ranges::min(places, {}, [&](const CurvePlace& place) { return ids[place.curve]; }).curve;
  return traced;
}

// An outline may touch itself or a hole, and so come to one vertex twice.
void make_controls_distinct(Curve& curve) {
  std::set<std::uint64_t> taken;
  for (Path& path : curve.paths) {
    for (PathVertex& vertex : path.vertices) {
      while (vertex.control != 0 && !taken.insert(vertex.control).second) {
        vertex.control = combine(vertex.control, 0);
      }
    }
  }
}

}  // namespace

std::vector<TracedArea> trace(std::span<const Polygon> polygons, const CurveIndex& sources, const CurveIndex& cutters) {
  std::vector<std::vector<TracedPath>> all;
  for (const Polygon& polygon : polygons) {
    std::vector<TracedPath> paths;
    for (const Loop& loop : polygon) {
      if (const auto corners = traced_corners(loop, sources, cutters); has_breadth(corners)) {
        paths.push_back(traced_path(corners, sources));
      } else if (paths.empty()) {
        break;
      }
    }
    if (!paths.empty()) {
      std::ranges::stable_sort(std::span(paths).subspan(1), {}, &TracedPath::rank);
      all.push_back(std::move(paths));
    }
  }
  std::ranges::stable_sort(all, {}, [](const auto& paths) { return paths[0].rank; });
  std::vector<TracedArea> areas;
  std::set<std::uint64_t> taken;
  for (std::vector<TracedPath>& paths : all) {
    TracedArea& area = areas.emplace_back();
    area.source = paths[0].source;
    area.id = sources.curves().rows.ids[area.source];
    while (!taken.insert(area.id).second) {
      area.id = combine(area.id, paths[0].rank.second);
    }
    for (TracedPath& one : paths) {
      area.curve.paths.push_back(std::move(one.path));
    }
    make_controls_distinct(area.curve);
  }
  return areas;
}

}  // namespace croft
