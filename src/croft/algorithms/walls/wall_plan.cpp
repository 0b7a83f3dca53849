#include "croft/algorithms/walls/wall_plan.hpp"

#include <algorithm>
#include <map>

#include "croft/algorithms/curves/segment_math.hpp"

namespace croft {
namespace {

// Numbers places. The first at a joint stands for it.
class JointNumbers {
 public:
  std::uint32_t of(Vec2 place) {
    const auto square = [](double coordinate) { return static_cast<std::int64_t>(std::floor(coordinate)); };
    const Vec2 middle = place * (1 / kSide);
    const double reach = kJointDistance / kSide;
    for (std::int64_t i = square(middle.x - reach); i <= square(middle.x + reach); ++i) {
      for (std::int64_t j = square(middle.y - reach); j <= square(middle.y + reach); ++j) {
        for (auto [at, last] = squares_.equal_range({i, j}); at != last; ++at) {
          if (length(places_[at->second] - place) <= kJointDistance) {
            return at->second;
          }
        }
      }
    }
    places_.push_back(place);
    return squares_.emplace(std::pair(square(middle.x), square(middle.y)), places_.size() - 1)->second;
  }
  Vec2 place(std::uint32_t joint) const { return places_[joint]; }

 private:
  static constexpr Metres kSide = 0.03;

  std::multimap<std::pair<std::int64_t, std::int64_t>, std::uint32_t> squares_;
  std::vector<Vec2> places_;
};

std::vector<Wall> whole_segments(std::span<const WallCurve> curves, JointNumbers& joints) {
  const auto end_at = [&](const PathVertex& vertex) {
    const std::uint32_t joint = joints.of(vertex.position.plan());
    return WallEnd{.at = joints.place(joint), .joint = joint, .base = vertex.position.z, .corner = vertex.corner};
  };
  std::vector<Wall> walls;
  for (const WallCurve& source : curves) {
    for (const Path& path : source.curve->paths) {
      for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
        const WallEnd from = end_at(path.vertices[segment]);
        const WallEnd to = end_at(path.vertices[path.after(segment)]);
        if (from.joint != to.joint) {
          walls.push_back({{from, to}, unit_or_zero(to.at - from.at), &source});
        }
      }
    }
  }
  return walls;
}

// How far a loose end must go on to reach the middle of a wall that it is in.
Metres shortfall(const Wall& wall, std::size_t end, const Wall& other) {
  const Vec2 at = wall.ends[end].at;
  const Vec2 ahead = wall.away_from(end) * -1;
  const Metres reach = other.half() + kJointDistance;
  if (approach(other.ends[0].at - at, other.ends[1].at - at).squared_distance > reach * reach) {
    return kInfinity;
  }
  const Metres furthest = 4 * reach;
  return crossing_fraction(at, at + ahead * furthest, other.ends[0].at, other.ends[1].at).value_or(kInfinity) *
         furthest;
}

void carry_loose_ends_on(std::vector<Wall>& walls, JointNumbers& joints) {
  const std::vector<Wall> drawn = walls;
  const BoxTree tree = tree_of_walls(drawn);
  for (const std::vector<JointEnd>& ends : ends_by_joint(drawn)) {
    if (ends.size() != 1) {
      continue;
    }
    const JointEnd loose = ends[0];
    WallEnd& end = walls[loose.wall].ends[loose.end];
    Metres least = kInfinity;
    tree.near(region_around(end.at, end.at).grown(kJointDistance), [&](std::uint32_t other) {
      least = other == loose.wall ? least : std::min(least, shortfall(drawn[loose.wall], loose.end, drawn[other]));
    });
    if (least > kJointDistance && least < kInfinity) {
      end.at = end.at - drawn[loose.wall].away_from(loose.end) * least;
      end.joint = joints.of(end.at);
    }
  }
}

// As fractions of `wall`.
void add_meetings(const Wall& wall, const Wall& other, std::vector<double>& cuts) {
  const Vec2 from = wall.ends[0].at, to = wall.ends[1].at;
  const auto touching = [](const Wall& line, const WallEnd& end) {
    const Approach nearest = approach(line.ends[0].at - end.at, line.ends[1].at - end.at);
    return nearest.squared_distance <= kJointDistance * kJointDistance ? std::optional(nearest.fraction) : std::nullopt;
  };
  bool met = touching(other, wall.ends[0]) || touching(other, wall.ends[1]);
  for (const WallEnd& end : other.ends) {
    if (const auto fraction = touching(wall, end)) {
      cuts.push_back(*fraction);
      met = true;
    }
  }
  if (const auto crossing = crossing_fraction(from, to, other.ends[0].at, other.ends[1].at); crossing && !met) {
    cuts.push_back(*crossing);
  }
}

void add_steps(const Wall& wall, Metres step, std::vector<double>& cuts) {
  const Metres first = wall.ends[0].base, last = wall.ends[1].base;
  const auto lowest = static_cast<std::int64_t>(std::floor(std::min(first, last) / step)) + 1;
  for (std::int64_t number = lowest; static_cast<double>(number) * step < std::max(first, last); ++number) {
    const double fraction = (static_cast<double>(number) * step - first) / (last - first);
    // Any nearer to an end, and the step is taken there.
    if (std::min(fraction, 1 - fraction) * wall.span() > wall.half()) {
      cuts.push_back(fraction);
    }
  }
}

}  // namespace

std::vector<Wall> walls_along(std::span<const WallCurve> curves, const WallStyle& style) {
  JointNumbers joints;
  std::vector<Wall> segments = whole_segments(curves, joints);
  carry_loose_ends_on(segments, joints);
  const BoxTree tree = tree_of_walls(segments);
  std::vector<Wall> walls;
  for (const Wall& segment : segments) {
    const WallEnd &first = segment.ends[0], &last = segment.ends[1];
    std::vector<double> cuts;
    tree.near(region_around(first.at, last.at),
              [&](std::uint32_t other) { add_meetings(segment, segments[other], cuts); });
    if (style.top == WallTop::stepped) {
      add_steps(segment, style.step_height, cuts);
    }
    std::ranges::sort(cuts);
    Wall rest = segment;
    for (const double fraction : cuts) {
      const Vec2 at = part_way(first.at, last.at, fraction);
      const WallEnd cut{.at = at, .joint = joints.of(at), .base = part_way(first.base, last.base, fraction)};
      if (cut.joint != rest.ends[0].joint && cut.joint != last.joint) {
        walls.emplace_back(rest).ends[1] = cut;
        rest.ends[0] = cut;
      }
    }
    walls.push_back(rest);
  }
  return walls;
}

std::vector<std::vector<JointEnd>> ends_by_joint(std::span<const Wall> walls) {
  std::vector<std::vector<JointEnd>> joints;
  for (std::uint32_t wall = 0; wall < walls.size(); ++wall) {
    for (const std::uint32_t end : {0U, 1U}) {
      const std::size_t joint = walls[wall].ends[end].joint;
      joints.resize(std::max(joints.size(), joint + 1));
      joints[joint].push_back({wall, end});
    }
  }
  return joints;
}

BoxTree tree_of_walls(std::span<const Wall> walls) {
  std::vector<BoxTree::Bounds> boxes;
  for (const Wall& wall : walls) {
    boxes.push_back({box_around(on_ground(wall.ends[0].at), on_ground(wall.ends[1].at)), wall.half()});
  }
  return BoxTree(boxes);
}

}  // namespace croft
