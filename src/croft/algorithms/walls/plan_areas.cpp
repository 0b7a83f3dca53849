#include "croft/algorithms/walls/plan_areas.hpp"

#include <algorithm>
#include <optional>

#include "croft/algorithms/curves/segment_math.hpp"

namespace croft {
namespace {

// More than rounding to the grid can open between two edges on one line.
constexpr Metres kSwelling = 2 * kClippingGrid;
constexpr Metres kHairline = 1e-4;
// How far swelling, rounding and smoothing together can take an edge from its line.
constexpr Metres kStraying = 2.5e-4;

Vec2 corner_before(const Loop& loop, std::size_t corner) { return loop[(corner + loop.size() - 1) % loop.size()]; }
Vec2 corner_after(const Loop& loop, std::size_t corner) { return loop[(corner + 1) % loop.size()]; }

Loop swollen(const Loop& loop) {
  Loop result;
  for (std::size_t corner = 0; corner < loop.size(); ++corner) {
    const Vec2 in = unit_or_zero(loop[corner] - corner_before(loop, corner));
    const Vec2 out = unit_or_zero(corner_after(loop, corner) - loop[corner]);
    result.push_back(loop[corner] - left_of(in + out) * (kSwelling / std::max(1 + dot(in, out), 0.001)));
  }
  return result;
}

// True of a straight corner, a repeated one and a spike alike.
bool is_hairline(Vec2 a, Vec2 b, Vec2 c) {
  return std::abs(cross(b - a, c - a)) <= kHairline * std::max({length(b - a), length(c - b), length(a - c)});
}

Loop without_hairlines(Loop loop) {
  for (std::size_t before = 0; loop.size() >= 3 && loop.size() != before;) {
    before = loop.size();
    Loop kept;
    for (std::size_t corner = 0; corner < loop.size(); ++corner) {
      const Vec2 next = corner + 1 < loop.size() || kept.empty() ? corner_after(loop, corner) : kept[0];
      if (!is_hairline(kept.empty() ? loop.back() : kept.back(), loop[corner], next)) {
        kept.push_back(loop[corner]);
      }
    }
    loop = std::move(kept);
  }
  return loop;
}

// The edges that went into the clipping.
class SourceEdges {
 public:
  explicit SourceEdges(std::span<const Loop> loops) {
    std::vector<BoxTree::Bounds> boxes;
    for (const Loop& loop : loops) {
      for (std::size_t corner = 0; corner < loop.size(); ++corner) {
        if (const Edge edge{loop[corner], corner_after(loop, corner)}; length(edge.to - edge.from) > kHairline) {
          edges_.push_back(edge);
          boxes.push_back({box_around(on_ground(edge.from), on_ground(edge.to)), kStraying});
        }
      }
    }
    tree_ = BoxTree(boxes);
  }

  Loop restored(const Loop& loop) const {
    Loop result;
    Edge in = source_of({loop.back(), loop[0]});
    for (std::size_t corner = 0; corner < loop.size(); ++corner) {
      const Edge out = source_of({loop[corner], corner_after(loop, corner)});
      result.push_back(meeting(in, out, loop[corner]));
      in = out;
    }
    return result;
  }

 private:
  struct Edge {
    Vec2 from, to;
  };

  Edge source_of(const Edge& edge) const {
    const Vec2 middle = edge.from + (edge.to - edge.from) * 0.5;
    Edge best = edge;
    Metres least = kStraying;
    tree_.near(region_around(middle, middle), [&](std::uint32_t index) {
      const auto [from, to] = edges_[index];
      const Vec2 way = unit_or_zero(to - from);
      const Metres stray = std::max(std::abs(cross(way, edge.from - from)), std::abs(cross(way, edge.to - from)));
      if (stray < least && approach(from - middle, to - middle).squared_distance <= kStraying * kStraying) {
        least = stray;
        best = edges_[index];
      }
    });
    return best;
  }

  Vec2 meeting(const Edge& in, const Edge& out, Vec2 near) const {
    constexpr Metres kRounding = 1e-6;
    const Vec2 first = in.to - in.from, second = out.to - out.from;
    if (const double turn = cross(first, second); turn != 0) {
      Vec2 place = in.from + first * (cross(out.from - in.from, second) / turn);
      place = {second.x == 0 ? out.from.x : place.x, second.y == 0 ? out.from.y : place.y};
      // Lines that are nearly parallel may meet anywhere.
      if (length(place - near) <= 10 * kStraying) {
        return corner_near(place, kRounding);
      }
    }
    return corner_near(near, kStraying);
  }

  Vec2 corner_near(Vec2 place, Metres within) const {
    Vec2 best = place;
    tree_.near(region_around(place, place), [&](std::uint32_t index) {
      if (const Metres distance = length(edges_[index].from - place); distance < within) {
        within = distance;
        best = edges_[index].from;
      }
    });
    return best;
  }

  std::vector<Edge> edges_;
  BoxTree tree_;
};

std::vector<Polygon> finished_areas(std::span<const Polygon> clipped, std::span<const Loop> sources) {
  const SourceEdges edges(sources);
  std::vector<Polygon> polygons;
  for (const Polygon& rough : clipped) {
    Polygon polygon;
    for (const Loop& rough_loop : rough) {
      Loop loop = without_hairlines(rough_loop);
      loop = loop.size() >= 3 ? without_hairlines(edges.restored(loop)) : loop;
      if (loop.size() >= 3) {
        std::ranges::rotate(loop, std::ranges::min_element(loop, {}, [](Vec2 at) { return std::pair(at.y, at.x); }));
        polygon.push_back(std::move(loop));
      } else if (polygon.empty()) {
        break;
      }
    }
    if (!polygon.empty()) {
      polygons.push_back(std::move(polygon));
    }
  }
  return polygons;
}

Metres distance_to_edge(const Polygon& polygon, Vec2 place) {
  double least = kInfinity;
  for (const Loop& loop : polygon) {
    for (std::size_t corner = 0; corner < loop.size(); ++corner) {
      least = std::min(least, approach(loop[corner] - place, corner_after(loop, corner) - place).squared_distance);
    }
  }
  return std::sqrt(least);
}

std::optional<double> crossing_at(Vec2 from, Vec2 to, double y) {
  return (from.y > y) != (to.y > y) ? std::optional(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y))
                                    : std::nullopt;
}

}  // namespace

std::vector<Polygon> joined_areas(std::span<const Loop> loops) {
  std::vector<Loop> parts(loops.size());
  std::ranges::transform(loops, parts.begin(), swollen);
  return finished_areas(clip(parts, AreaOperation::unite, {}), loops);
}

std::vector<Polygon> areas_without(std::span<const Loop> loops, std::span<const Loop> cutters) {
  Region bounds = kNowhere;
  std::ranges::for_each(loops, [&](const Loop& loop) { bounds = hull(bounds, plan_bounds(loop)); });
  std::vector<Loop> sources(loops.begin(), loops.end());
  std::vector<Loop> near;
  for (const Loop& cutter : cutters) {
    if (touch(plan_bounds(cutter), bounds)) {
      near.push_back(swollen(sources.emplace_back(cutter)));
    }
  }
  return finished_areas(clip(loops, AreaOperation::subtract, near), sources);
}

std::vector<Loop> all_loops(std::span<const Polygon> polygons) {
  std::vector<Loop> loops;
  for (const Polygon& polygon : polygons) {
    loops.insert(loops.end(), polygon.begin(), polygon.end());
  }
  return loops;
}

Region plan_bounds(const Loop& loop) {
  Box box;
  std::ranges::for_each(loop, [&](Vec2 corner) { box.include(on_ground(corner)); });
  return plan_of(box);
}

double plan_area(const Loop& loop) {
  double doubled = 0;
  for (std::size_t corner = 0; corner < loop.size(); ++corner) {
    doubled += cross(loop[corner] - loop[0], corner_after(loop, corner) - loop[0]);
  }
  return doubled / 2;
}

double plan_area(const Polygon& polygon) {
  double area = 0;
  std::ranges::for_each(polygon, [&](const Loop& loop) { area += plan_area(loop); });
  return area;
}

bool encloses(const Loop& loop, Vec2 place) {
  bool inside = false;
  for (std::size_t corner = 0; corner < loop.size(); ++corner) {
    inside ^= crossing_at(loop[corner], corner_after(loop, corner), place.y).value_or(place.x) > place.x;
  }
  return inside;
}

bool encloses(const Polygon& polygon, Vec2 place) {
  return std::ranges::count_if(polygon, [&](const Loop& loop) { return encloses(loop, place); }) % 2 == 1;
}

Vec2 inner_place(const Polygon& polygon) {
  const Region bounds = plan_bounds(polygon[0]);
  Vec2 best = polygon[0][0];
  Metres clearest = 0;
  // The middle first, and it stays unless another place is clearly better.
  for (const double eighths : {4, 3, 5, 2, 6, 1, 7}) {
    const double y = Range{bounds.south, bounds.north}.at(eighths / 8);
    std::vector<double> crossings;
    for (const Loop& loop : polygon) {
      for (std::size_t corner = 0; corner < loop.size(); ++corner) {
        if (const auto x = crossing_at(loop[corner], corner_after(loop, corner), y)) {
          crossings.push_back(*x);
        }
      }
    }
    std::ranges::sort(crossings);
    for (std::size_t entry = 0; entry + 1 < crossings.size(); entry += 2) {
      const Vec2 place{(crossings[entry] + crossings[entry + 1]) / 2, y};
      if (const Metres clear = distance_to_edge(polygon, place); clear > 1.1 * clearest) {
        clearest = clear;
        best = place;
      }
    }
  }
  return best;
}

}  // namespace croft
