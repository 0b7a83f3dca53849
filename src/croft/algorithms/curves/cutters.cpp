#include <algorithm>

#include "croft/algorithms/curves/cutting.hpp"
#include "croft/algorithms/curves/segment_math.hpp"

namespace croft {
namespace {

// So that a path that runs along an edge is not cut to shreds by rounding: it is outside.
constexpr Metres kOnEdge = 1e-7;

// Gathers where one segment of a path meets lines and circles. All is relative to its start.
class Meetings {
 public:
  Meetings(std::size_t segment, Vec2 along, std::vector<Station>& found)
      : segment_(segment), along_(along), found_(found) {}

  void with_line(Vec2 through, Vec2 direction) {
    if (const double rate = cross(along_, direction); rate != 0) {
      add(cross(through, direction) / rate);
    }
  }

  void with_circle(Vec2 center, Metres radius) {
    const double squared = dot(along_, along_);
    const double aside = cross(along_, center);
    if (const double room = radius * radius * squared - aside * aside; radius > 0 && room > 0) {
      add((dot(along_, center) - std::sqrt(room)) / squared);
      add((dot(along_, center) + std::sqrt(room)) / squared);
    }
  }

  // With a strip that is round at the ends. Its widths are those at `from` and at `to`.
  void with_strip(Vec2 from, Vec2 to, Range left, Range right) {
    const Vec2 aside = left_of(unit_or_zero(to - from));
    with_line(from, to - from);
    with_line(from + aside * left.low, to - from + aside * (left.high - left.low));
    with_line(from - aside * right.low, to - from - aside * (right.high - right.low));
    with_line(from, aside);
    with_line(to, aside);
    for (const Range& widths : {left, right}) {
      with_circle(from, widths.low);
      with_circle(to, widths.high);
    }
  }

 private:
  void add(double fraction) {
    if (fraction > 0 && fraction < 1) {
      found_.push_back({segment_, fraction});
    }
  }

  std::size_t segment_;
  Vec2 along_;
  std::vector<Station>& found_;
};

// Also where the other only ends on it, as a side road does.
std::optional<double> crossing_or_junction(Vec2 from, Vec2 to, const CurveIndex::Segment& other) {
  const Vec2 way = unit_or_zero((other.to - other.from).plan());
  const Vec2 ahead = unit_or_zero(to - from);
  if (std::abs(cross(way, ahead)) < 1e-9) {
    return std::nullopt;
  }
  const Vec2 more = way * kSamePlace;
  return crossing_fraction(from, to, other.from.plan() - more, other.to.plan() + more);
}

Curves with_closed(const Curves& curves, bool closed) {
  return curves.subset(rows_where(curves.size(), [&](std::size_t curve) { return curves[curve].closed() == closed; }));
}

Curves without_widths(const Curves& curves) {
  ShapesMaker<Curve> maker(curves.rows);
  for (std::size_t number = 0; number < curves.size(); ++number) {
    Curve curve = curves[number];
    for (Path& path : curve.paths) {
      for (PathVertex& vertex : path.vertices) {
        vertex.left_width = vertex.right_width = 0;
      }
    }
    maker.add(std::move(curve), number);
  }
  return maker.finish();
}

}  // namespace

// Andrew's monotone chain.
std::vector<Vec2> convex_outline(std::vector<Vec2> places) {
  std::ranges::sort(places, {}, [](Vec2 place) { return std::pair(place.x, place.y); });
  std::vector<Vec2> outline;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = outline.size();
    for (const Vec2 place : places) {
      while (outline.size() >= start + 2 && cross(outline.back() - outline.end()[-2], place - outline.back()) <= 0) {
        outline.pop_back();
      }
      outline.push_back(place);
    }
    outline.pop_back();
    std::ranges::reverse(places);
  }
  return outline;
}

CurveCutter::CurveCutter(const Curves& curves, CutterShape shape, Metres margin)
    : strips_(shape == CutterShape::area_if_closed ? with_closed(curves, false) : curves),
      areas_(shape == CutterShape::area_if_closed ? curves : Curves{}),
      corridors_(shape == CutterShape::line ? without_widths(strips_) : strips_, CurveIndex::Areas::left_out),
      margin_(margin) {}

std::optional<std::uint32_t> CurveCutter::find(const Curve& curve, std::uint64_t id) const {
  const Vec2 start = curve.paths[0].vertices[0].position.plan();
  for (const CurveIndex::Segment& near : corridors_.segments_near(region_around(start, start))) {
    if (strips_.rows.ids[near.curve] == id && content_hash(strips_[near.curve]) == content_hash(curve)) {
      return near.curve;
    }
  }
  return std::nullopt;
}

void CurveCutter::add_cuts(const Path& path, std::optional<std::uint32_t> itself, Cuts& cuts) const {
  const Metres reach = std::abs(margin_);
  for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
    const Vec2 from = path.vertices[segment].position.plan();
    const Vec2 to = path.vertices[path.after(segment)].position.plan();
    const Region around = region_around(from, to).grown(reach + kSamePlace);
    Meetings meetings(segment, to - from, cuts.possible);
    for (const AreaIndex::Edge& edge : areas_.edges_near(around)) {
      meetings.with_strip(edge.from - from, edge.to - from, {reach, reach}, {reach, reach});
    }
    for (const CurveIndex::Segment& other : corridors_.segments_near(around)) {
      if (other.curve == itself) {
        continue;
      }
      const Path& strip = corridors_.curves()[other.curve].paths[other.path];
      const PathVertex& a = strip.vertices[other.segment];
      const PathVertex& b = strip.vertices[strip.after(other.segment)];
      meetings.with_strip(other.from.plan() - from, other.to.plan() - from,
                          {a.left_width + margin_, b.left_width + margin_},
                          {a.right_width + margin_, b.right_width + margin_});
      if (a.left_width != a.right_width) {
        // Beyond a sharp corner, one width gives way to the other along the line halfway between the two segments.
        const std::size_t before = (other.segment + strip.vertices.size() - 1) % strip.vertices.size();
        const Vec2 way_in = unit_or_zero((a.position - strip.vertices[before].position).plan());
        meetings.with_line(other.from.plan() - from, way_in + unit_or_zero((other.to - other.from).plan()));
      }
      if (const auto fraction = crossing_or_junction(from, to, other); fraction && margin_ >= 0) {
        cuts.crossings.push_back({segment, *fraction});
      }
    }
  }
}

bool CurveCutter::covers(Vec2 place, std::optional<std::uint32_t> itself) const {
  return areas_.signed_distance(place, std::abs(margin_) + 1) < margin_ - kOnEdge ||
         corridors_.nearest_corridor(place, margin_ - kOnEdge, itself).has_value();
}

Curves footprints_of(const Points& points) {
  ShapesMaker<Curve> maker(Points{.size = points.size, .ids = points.ids});
  for (std::size_t row = 0; row < points.size; ++row) {
    const Affine turn = Affine::from({}, points.rotation(row), points.scale(row));
    std::vector<Vec2> corners(8);
    std::ranges::transform(corners_of(points.bounds(row), turn), corners.begin(), &Vec3::plan);
    Path path{.closed = true};
    for (const Vec2 corner : convex_outline(std::move(corners))) {
      path.vertices.push_back(
          {.position = points.position(row) + on_ground(corner), .control = path.vertices.size() + 1});
    }
    maker.add({{std::move(path)}}, row);
  }
  return maker.finish();
}

}  // namespace croft
