#include "croft/algorithms/curves/offsetting.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "croft/algorithms/curves/stations.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

constexpr double kLongestMitre = 4;
// How far along the path a loop is looked for, in offsets: enough for the inside of a corner of 20 degrees.
constexpr double kLoopReach = 12;

double twice_area(const Path& path) {
  const Vec2 origin = path.vertices[0].position.plan();
  double sum = 0;
  for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
    sum += cross(path.vertices[segment].position.plan() - origin,
                 path.vertices[path.after(segment)].position.plan() - origin);
  }
  return sum;
}

// A vertex of the plain offset, before its loops are cut out.
struct Shifted {
  Station station;
  Vec3 position;
  std::uint64_t control = 0;
  bool corner = false;
  // It is in the middle of a segment, only so that a segment whose two ends are lost is not lost with them.
  bool probe = false;
  bool sound = true;
};

class Offsetter {
 public:
  Offsetter(const Path& path, const SideOffset& offset) : path_(path), offset_(offset), frames_(path) {
    for (const PathVertex& vertex : path.vertices) {
      shifts_.push_back(shift_at(vertex));
    }
  }

  std::vector<Shifted> shifted() const {
    std::vector<Shifted> all;
    for (std::size_t vertex = 0; vertex < path_.vertices.size(); ++vertex) {
      add_joint(vertex, all);
      if (vertex < path_.segment_count()) {
        const Vec2 middle = (shifts_[vertex] + shifts_[path_.after(vertex)]) * 0.5;
        all.push_back({{vertex, 0.5}, moved({vertex, 0.5}, frames_.heading(vertex), middle), 0, false, true});
      }
    }
    for (Shifted& vertex : all) {
      vertex.sound = keeps_clear(vertex, true) && keeps_clear(vertex, false);
    }
    return all;
  }

 private:
  // To the left, and up.
  Vec2 shift_at(const PathVertex& vertex) const {
    const Metres width = !offset_.from_edge ? 0 : offset_.side > 0 ? vertex.left_width : vertex.right_width;
    const maths::SinCos roll = maths::sin_cos_degrees(vertex.roll);
    return {offset_.side * (width * roll.cos + offset_.distance), offset_.side * width * roll.sin + offset_.up};
  }

  Vec3 moved(Station station, Vec2 heading, Vec2 shift) const {
    return position_at(path_, station) + Vec3{-heading.y * shift.x, heading.x * shift.x, shift.y};
  }

  void add_joint(std::size_t vertex, std::vector<Shifted>& all) const {
    const std::size_t count = path_.segment_count();
    const Station station = vertex < count ? Station{vertex, 0} : Station{vertex - 1, 1};
    const Vec2 in = frames_.heading(vertex > 0 ? vertex - 1 : path_.closed ? count - 1 : 0);
    const Vec2 out = frames_.heading(station.segment);
    const PathVertex& source = path_.vertices[vertex];
    if (const double openness = 1 + dot(in, out); openness * kLongestMitre * kLongestMitre >= 2) {
      const Vec2 mitre = (in + out) * (1 / openness);
      all.push_back({station, moved(station, mitre, shifts_[vertex]), source.control, source.corner});
    } else {
      all.push_back({station, moved(station, in, shifts_[vertex]), source.control, true});
      all.push_back({station, moved(station, out, shifts_[vertex]), 0, true});
    }
  }

  // Whether it is as far as it should be from the segments near its own.
  bool keeps_clear(const Shifted& vertex, bool forwards) const {
    const std::size_t count = path_.segment_count();
    std::size_t segment = vertex.station.segment;
    const Metres own = std::min(std::abs(shifts_[segment].x), std::abs(shifts_[path_.after(segment)].x));
    Metres walked = 0;
    for (std::size_t seen = 1; seen < count && walked < kLoopReach * own; ++seen) {
      if (!path_.closed && segment == (forwards ? count - 1 : 0)) {
        break;
      }
      segment = (segment + (forwards ? 1 : count - 1)) % count;
      const Vec2 start = path_.vertices[segment].position.plan();
      const Vec2 step = path_.vertices[path_.after(segment)].position.plan() - start;
      const Vec2 place = vertex.position.plan() - start;
      const double along = step == Vec2{} ? 0 : std::clamp(dot(place, step) / dot(step, step), 0.0, 1.0);
      const Metres due = std::min({own, std::abs(shifts_[segment].x), std::abs(shifts_[path_.after(segment)].x)});
      if (length(place - step * along) < due - kSamePlace) {
        return false;
      }
      walked += length(step);
    }
    return true;
  }

  const Path& path_;
  SideOffset offset_;
  Frames frames_;
  std::vector<Vec2> shifts_;
};

// Where the segment that enters a loop crosses the one that leaves it, in plan.
std::optional<Vec3> knot_between(Vec3 before, Vec3 first, Vec3 last, Vec3 after) {
  const Vec2 in = (first - before).plan();
  const Vec2 out = (after - last).plan();
  const double turn = cross(in, out);
  if (std::abs(turn) <= 1e-6 * length(in) * length(out)) {
    return std::nullopt;
  }
  const double along_in = cross((last - before).plan(), out) / turn;
  const double along_out = cross((last - before).plan(), in) / turn;
  if (along_in < 0 || along_in > 1 || along_out < 0 || along_out > 1) {
    return std::nullopt;
  }
  Vec3 knot = lerp(before, first, along_in);
  knot.z = (knot.z + lerp(last, after, along_out).z) / 2;
  return knot;
}

// Puts in place of the unsound vertices from `first` up to `end` the corner that they hide, if there is one.
void close_over(std::span<const Shifted> all, std::size_t first, std::size_t end, std::vector<Shifted>& kept) {
  const Shifted& after = all[end % all.size()];
  const auto knot = end - first < 2 ? std::nullopt
                                    : knot_between(all[first - 1].position, all[first].position, all[end - 1].position,
                                                   after.position);
  if (knot) {
    const auto lost = all.subspan(first, end - first);
    const auto control = std::ranges::find_if(lost, [](const Shifted& vertex) { return vertex.control != 0; });
    kept.push_back({lost[lost.size() / 2].station, *knot, control != lost.end() ? control->control : 0, true});
  }
}

// The first vertex must be sound, and the last of an open path.
std::vector<Shifted> without_loops(std::span<const Shifted> all) {
  std::vector<Shifted> kept;
  for (std::size_t index = 0; index < all.size();) {
    if (all[index].sound) {
      const bool beside_loss =
          !all[(index + all.size() - 1) % all.size()].sound || !all[(index + 1) % all.size()].sound;
      if (!all[index].probe || all[index].control != 0 || beside_loss) {
        kept.push_back(all[index]);
      }
      ++index;
      continue;
    }
    const std::size_t first = index;
    while (index < all.size() && !all[index].sound) {
      ++index;
    }
    close_over(all, first, index, kept);
  }
  return kept;
}

// Makes the list start, and end if it is open, with a sound vertex. False if there is none.
bool start_soundly(std::vector<Shifted>& all, bool closed) {
  const auto first = std::ranges::find_if(all, &Shifted::sound);
  if (first == all.end()) {
    return false;
  }
  if (closed) {
    std::ranges::rotate(all, first);
    return true;
  }
  const std::uint64_t first_id = all.front().control;
  const std::uint64_t last_id = all.back().control;
  all.erase(all.begin(), first);
  while (!all.back().sound) {
    all.pop_back();
  }
  all.front().control = first_id;
  all.back().control = last_id;
  return true;
}

}  // namespace

std::optional<Path> offset_path(const Path& path, const SideOffset& offset) {
  std::vector<Shifted> all = Offsetter(path, offset).shifted();
  if (!start_soundly(all, path.closed)) {
    return std::nullopt;
  }
  std::vector<Shifted> kept = without_loops(all);
  const std::uint64_t start = path.vertices[0].control;
  if (const auto first = std::ranges::find(kept, start, &Shifted::control); first != kept.end()) {
    std::ranges::rotate(kept, first);
  } else {
    kept[0].control = start;
  }
  std::vector<Station> stations(kept.size());
  std::ranges::transform(kept, stations.begin(), &Shifted::station);
  Path made = path_at(path, stations);
  for (std::size_t index = 0; index < kept.size(); ++index) {
    PathVertex& vertex = made.vertices[index];
    vertex.position = kept[index].position;
    vertex.control = kept[index].control;
    vertex.corner = kept[index].corner;
    if (offset.from_edge) {
      vertex.left_width = vertex.right_width = 0;
    }
  }
  if (path.closed && twice_area(made) * twice_area(path) < 0) {
    return std::nullopt;
  }
  return tidied(std::move(made));
}

double inner_side(const Curve& curve, std::size_t path) {
  return (twice_area(curve.paths[path]) >= 0) == (path == 0) ? 1 : -1;
}

}  // namespace croft
