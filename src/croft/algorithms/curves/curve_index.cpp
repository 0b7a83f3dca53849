#include "croft/algorithms/curves/curve_index.hpp"

#include <algorithm>
#include <numeric>

#include "croft/algorithms/curves/segment_math.hpp"

namespace croft {
namespace {

constexpr std::uint32_t kNoSegment = ~std::uint32_t{0};

struct Measured {
  double fraction = 0;
  double value = 0;
};

// So that squaring a limit cannot shut out a place that lies just on it.
double squared_with_room(Metres limit) { return limit * limit * (1 + 1e-15); }

Vec2 plan_heading(const Path& path, std::size_t segment) {
  return unit_or_zero(path.vertices[path.after(segment)].position.plan() - path.vertices[segment].position.plan());
}

}  // namespace

struct CurveIndex::Found {
  std::uint32_t segment = kNoSegment;
  Measured at;
};

CurveIndex::CurveIndex(Curves curves, Areas areas)
    : curves_(std::move(curves)), areas_(areas == Areas::indexed ? curves_ : Curves{}) {
  std::vector<std::uint32_t> order(curves_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t curve) { return std::pair(curves_.rows.ids[curve], curve); });
  std::vector<BoxTree::Bounds> bounds;
  for (const std::uint32_t curve : order) {
    for (std::uint32_t number = 0; number < curves_[curve].paths.size(); ++number) {
      const Path& path = curves_[curve].paths[number];
      for (std::uint32_t segment = 0; segment < path.segment_count(); ++segment) {
        const PathVertex& from = path.vertices[segment];
        const PathVertex& to = path.vertices[path.after(segment)];
        const Metres widest = std::max({from.left_width, from.right_width, to.left_width, to.right_width, 0.0});
        segments_.push_back({from.position, to.position, curve, number, segment});
        bounds.push_back({box_around(from.position, to.position), widest});
        bounds_.include(from.position);
        bounds_.include(to.position);
        corridor_bounds_ = hull(corridor_bounds_, plan_of(bounds.back().box).grown(widest));
      }
    }
  }
  tree_ = BoxTree(bounds);
}

template <class Least, class Measure>
CurveIndex::Found CurveIndex::search(double limit, const Least& least, const Measure& measure) const {
  Found best{.at = {0, limit}};
  tree_.search(least, best.at.value, [&](std::uint32_t segment) {
    const Measured here = measure(segments_[segment]);
    if (here.value < best.at.value || (here.value == best.at.value && segment < best.segment)) {
      best = {segment, here};
    }
  });
  return best;
}

// Beyond a corner, one segment alone would give the wrong side for a turn of more than a right angle.
int CurveIndex::side_of(const Segment& segment, double fraction, Vec2 place) const {
  Vec2 heading = segment.to.plan() - segment.from.plan();
  if (fraction == 0 || fraction == 1) {
    const Path& path = curves_[segment.curve].paths[segment.path];
    const std::size_t count = path.segment_count();
    const std::size_t neighbour = (segment.segment + (fraction == 0 ? count - 1 : 1)) % count;
    if (path.closed || (fraction == 0 ? segment.segment : neighbour) != 0) {
      heading = unit_or_zero(heading) + plan_heading(path, neighbour);
    }
  }
  const double left = cross(heading, place - (fraction == 1 ? segment.to : segment.from).plan());
  return (left > 0 ? 1 : 0) - (left < 0 ? 1 : 0);
}

std::optional<CurvePlace> CurveIndex::described(const Found& found, Vec2 seen_from) const {
  if (found.segment == kNoSegment) {
    return std::nullopt;
  }
  const Segment& segment = segments_[found.segment];
  return CurvePlace{.curve = segment.curve,
                    .path = segment.path,
                    .segment = segment.segment,
                    .fraction = found.at.fraction,
                    .position = part_way(segment.from, segment.to, found.at.fraction) + Vec3{},
                    .distance = found.at.value,
                    .side = side_of(segment, found.at.fraction, seen_from)};
}

std::optional<CurvePlace> CurveIndex::nearest(Vec3 place, Metres limit) const {
  Found found = search(
      squared_with_room(limit), [&](const BoxTree::Bounds& bounds) { return squared_distance_to(bounds.box, place); },
      [&](const Segment& segment) {
        const Approach near = approach(segment.from - place, segment.to - place);
        return Measured{near.fraction, near.squared_distance};
      });
  found.at.value = std::sqrt(found.at.value);
  return found.at.value <= limit ? described(found, place.plan()) : std::nullopt;
}

std::optional<CurvePlace> CurveIndex::nearest_in_plan(Vec2 place, Metres limit) const {
  Found found = search(
      squared_with_room(limit), [&](const BoxTree::Bounds& bounds) { return squared_distance_to(bounds.box, place); },
      [&](const Segment& segment) {
        const Approach near = approach(segment.from.plan() - place, segment.to.plan() - place);
        return Measured{near.fraction, near.squared_distance};
      });
  found.at.value = std::sqrt(found.at.value);
  return found.at.value <= limit ? described(found, place) : std::nullopt;
}

std::optional<CurvePlace> CurveIndex::nearest_corridor(Vec2 place, Metres limit,
                                                       std::optional<std::uint32_t> ignored_curve) const {
  const auto least = [&](const BoxTree::Bounds& bounds) {
    return std::sqrt(squared_distance_to(bounds.box, place)) - bounds.margin;
  };
  const auto measure = [&](const Segment& segment) {
    if (segment.curve == ignored_curve) {
      return Measured{0, std::numeric_limits<double>::quiet_NaN()};  // Which is within no limit.
    }
    const Approach near = approach(segment.from.plan() - place, segment.to.plan() - place);
    const Path& path = curves_[segment.curve].paths[segment.path];
    const PathVertex& from = path.vertices[segment.segment];
    const PathVertex& to = path.vertices[path.after(segment.segment)];
    const auto width_of = [&](Metres PathVertex::* side) {
      return std::min(part_way(from.*side, to.*side, near.fraction), std::max(from.*side, to.*side));
    };
    const Metres left = width_of(&PathVertex::left_width);
    const Metres right = width_of(&PathVertex::right_width);
    const int side = left == right ? 0 : side_of(segment, near.fraction, place);
    const Metres width = std::max(side >= 0 ? left : right, side <= 0 ? right : left);
    return Measured{near.fraction, std::sqrt(near.squared_distance) - width};
  };
  return described(search(limit, least, measure), place);
}

Metres CurveIndex::corridor_distance(Vec2 place, Metres limit) const {
  const auto found = nearest_corridor(place, limit);
  return found ? found->distance : limit;
}

std::vector<CurveIndex::Segment> CurveIndex::segments_near(const Region& region) const {
  std::vector<Segment> found;
  tree_.near(region, [&](std::uint32_t segment) { found.push_back(segments_[segment]); });
  return found;
}

}  // namespace croft
