#include "croft/algorithms/walls/wall_faces.hpp"

#include <algorithm>

#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/walls/plan_areas.hpp"

namespace croft {
namespace {

// The fractions of a segment that lie in an opening, where they are a piece worth having.
std::optional<Range> part_within(Vec2 from, Vec2 to, const Opening& opening) {
  const Vec2 middle = opening.at - left_of(opening.direction) * opening.depth.at(0.5);
  const double first = dot(from - middle, opening.direction), last = dot(to - middle, opening.direction);
  if (std::abs(last - first) < length(to - from) / 2) {
    return std::nullopt;
  }
  const auto fraction = [&](double along) { return std::clamp((along - first) / (last - first), 0.0, 1.0); };
  const double one = fraction(-opening.rule->width / 2), other = fraction(opening.rule->width / 2);
  const Range part{std::min(one, other), std::max(one, other)};
  const Metres aside = std::abs(cross(part_way(from, to, part.at(0.5)) - middle, opening.direction));
  const bool inside = aside <= (opening.depth.high - opening.depth.low) / 2 + kJointDistance;
  return inside && (part.high - part.low) * length(to - from) > kJointDistance ? std::optional(part) : std::nullopt;
}

// Whether the second carries on from the first.
bool is_one_face(const WallFace& first, const WallFace& second) {
  constexpr double kSmoothBend = 0.94;  // The cosine of 20°.
  const Vec2 in = (first.line.back() - first.line[first.line.size() - 2]).plan();
  const Vec2 out = (second.line[1] - second.line[0]).plan();
  return first.room == second.room && first.opening == second.opening && first.height == second.height &&
         dot(unit_or_zero(in), unit_or_zero(out)) > kSmoothBend;
}

class FaceFinder {
 public:
  FaceFinder(const Storey& storey, std::span<const Opening> openings) : storey_(storey) {
    std::vector<BoxTree::Bounds> boxes;
    for (const Opening& opening : openings) {
      if (opening.storey == storey.number) {
        openings_.push_back(&opening);
        boxes.push_back(flat_bounds(plan_bounds(opening.outline()), kJointDistance));
      }
    }
    tree_ = BoxTree(boxes);
  }

  std::vector<WallFace> round(const Loop& loop) {
    faces_.clear();
    for (std::size_t corner = 0; corner < loop.size(); ++corner) {
      add_edge(loop[corner], loop[(corner + 1) % loop.size()]);
    }
    if (faces_.size() > 1 && is_one_face(faces_.back(), faces_[0])) {
      faces_[0].line.insert(faces_[0].line.begin(), faces_.back().line.begin(), faces_.back().line.end() - 1);
      faces_.pop_back();
    }
    return faces_;
  }

 private:
  void add_edge(Vec2 from, Vec2 to) {
    std::vector<std::pair<Range, const Opening*>> parts;
    tree_.near(region_around(from, to), [&](std::uint32_t index) {
      if (const auto part = part_within(from, to, *openings_[index])) {
        parts.emplace_back(*part, openings_[index]);
      }
    });
    std::ranges::stable_sort(parts, {}, [](const auto& part) { return part.first.low; });
    double done = 0;
    const auto advance = [&](double fraction, const Opening* opening) {
      if ((fraction - done) * length(to - from) > kJointDistance) {
        add(part_way(from, to, std::exchange(done, fraction)), part_way(from, to, fraction), opening);
      }
    };
    for (const auto& [part, opening] : parts) {
      advance(part.low, nullptr);
      advance(part.high, opening);
    }
    advance(1, nullptr);
  }

  void add(Vec2 from, Vec2 to, const Opening* opening) {
    const Vec2 middle = part_way(from, to, 0.5);
    const Room* room = storey_.room_at(middle - left_of(unit_or_zero(to - from)) * kJointDistance);
    const Wall& wall = storey_.wall_near(middle);
    const auto foot = [&](Vec2 place) {
      const bool on_floor = room != nullptr && wall.ends[0].base == wall.ends[1].base;
      return Vec3{place.x, place.y, on_floor ? room->level : storey_.level_of(storey_.wall_near(place), place)};
    };
    WallFace face{{foot(from), foot(to)}, storey_.height_of(wall), room, opening};
    if (!faces_.empty() && is_one_face(faces_.back(), face)) {
      faces_.back().line.push_back(face.line[1]);
    } else {
      faces_.push_back(std::move(face));
    }
  }

  const Storey& storey_;
  std::vector<const Opening*> openings_;
  BoxTree tree_;
  std::vector<WallFace> faces_;
};

}  // namespace

std::vector<WallFace> faces_of_walls(const Storey& storey, std::span<const Opening> openings) {
  FaceFinder finder(storey, openings);
  std::vector<WallFace> faces;
  for (const Loop& loop : all_loops(storey.footprint)) {
    std::ranges::move(finder.round(loop), std::back_inserter(faces));
  }
  return faces;
}

}  // namespace croft
