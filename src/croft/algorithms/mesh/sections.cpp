#include "croft/algorithms/mesh/sections.hpp"

#include <algorithm>
#include <cmath>

#include "croft/algorithms/curves/stations.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

constexpr double kLongestMitre = 4;
constexpr double kDegreesPerTwistStep = 5;
// A mitre's lean fades over this many times its own overhang. Above 2, those at both ends of a run cannot cross.
constexpr double kLeanFade = 3;
constexpr Metres kLeastSectionGap = 1e-3;
constexpr Vec3 kSkyward{0, 0, 1};

// A direction as two of length 1: in plan, and as run and rise.
struct Bearing {
  Vec2 heading, pitch;
};

struct Axes {
  Vec3 left, up;
};

Axes axes_of(const Bearing& bearing) {
  const auto [x, y] = bearing.heading;
  return {{-y, x, 0}, {-x * bearing.pitch.y, -y * bearing.pitch.y, bearing.pitch.x}};
}

// Halfway between two directions, and how much longer a cut is that way than straight across.
std::pair<Vec2, double> bisector(Vec2 a, Vec2 b) {
  const double size = length(a + b);
  return {size > 1e-9 ? (a + b) * (1 / size) : Vec2{-a.y, a.x}, 2 / std::max(size, 2 / kLongestMitre)};
}

Axes mitre_of(const Bearing& in, const Bearing& out) {
  const auto [heading, widening] = bisector(in.heading, out.heading);
  const auto [pitch, heightening] = bisector(in.pitch, out.pitch);
  const Axes halfway = axes_of({heading, pitch});
  // Where a slope turns in plan, only the vertical lies in both sides' upright planes.
  const double turn = pitch.x > 0.5 ? std::min(1.0, 1 - dot(in.heading, out.heading)) : 0;
  const Vec3 up = turn > 0 ? lerp(halfway.up, kSkyward * (1 / pitch.x), turn) : halfway.up;
  return {halfway.left * widening, up * heightening};
}

double steps_in(const Path& path, std::size_t segment, Metres longest_step) {
  const PathVertex& from = path.vertices[segment];
  const PathVertex& to = path.vertices[path.after(segment)];
  return std::ceil(std::max({1.0, (length(to.position - from.position) - kSamePlace) / longest_step,
                             std::fabs(to.roll - from.roll) / kDegreesPerTwistStep}));
}

// How a mitre differs from the plain axes on one side of its corner, and over what distance that fades.
struct Lean {
  Axes shift;
  Metres fade = 0;

  void apply(Axes& axes, Metres away) const {
    if (away < fade) {
      axes = {axes.left + shift.left * (1 - away / fade), axes.up + shift.up * (1 - away / fade)};
    }
  }
};

struct Mitre {
  Metres distance = 0;
  Axes axes;
  Lean before, after;
};

class SectionMaker {
 public:
  SectionMaker(const Path& path, const SectionOptions& options)
      : path_(path), options_(options), frames_(path), ruler_(path) {
    find_mitres();
  }

  std::vector<PathSection> sections() const {
    std::vector<PathSection> made;
    for (const Station station : stations()) {
      made.push_back(section_at(station));
    }
    const Station end{path_.segment_count() - 1, 1};
    made.push_back(path_.closed ? made[0] : section_at(end));
    made.back().distance = ruler_.length();
    return made;
  }

 private:
  Bearing bearing_at(Station station) const {
    const Vec3 direction = frames_.direction(station);
    const double run = length(direction.plan());
    return {run > 1e-6 ? direction.plan() * (1 / run) : frames_.heading(station.segment),
            options_.upright ? Vec2{1, 0} : Vec2{run, direction.z}};
  }

  bool is_mitred(Station station) const {
    return station.fraction == 0 && path_.vertices[station.segment].corner && (path_.closed || station.segment > 0);
  }
  Station just_before(Station station) const {
    return {(station.segment > 0 ? station.segment : path_.segment_count()) - 1, 1};
  }

  Lean lean_of(const Axes& mitre, const Bearing& side) const {
    const Axes plain = axes_of(side);
    const Axes shift{mitre.left - plain.left, mitre.up - plain.up};
    return {shift, kLeanFade * (length(shift.left) * options_.reach.x + length(shift.up) * options_.reach.y)};
  }

  // Leaves one at or before the start and one at or after the end, so that every place lies between two.
  void find_mitres() {
    for (std::size_t segment = 0; segment < path_.segment_count(); ++segment) {
      if (const Station station{segment, 0}; is_mitred(station)) {
        const Bearing in = bearing_at(just_before(station));
        const Bearing out = bearing_at(station);
        const Axes axes = mitre_of(in, out);
        mitres_.push_back({ruler_.distance_to(station), axes, lean_of(axes, in), lean_of(axes, out)});
      }
    }
    Mitre first;
    Mitre last;
    if (path_.closed && !mitres_.empty()) {
      first = mitres_.back();
      last = mitres_.front();
      first.distance -= ruler_.length();
    }
    last.distance += ruler_.length();
    mitres_.insert(mitres_.begin(), first);
    mitres_.push_back(last);
    for (std::size_t index = 1; index < mitres_.size(); ++index) {
      const Metres run = mitres_[index].distance - mitres_[index - 1].distance;
      mitres_[index - 1].after.fade = std::min(mitres_[index - 1].after.fade, run);
      mitres_[index].before.fade = std::min(mitres_[index].before.fade, run);
    }
  }

  // All but the end.
  std::vector<Station> stations() const {
    std::vector<Station> all;
    for (std::size_t segment = 0; segment < path_.segment_count(); ++segment) {
      const double steps = steps_in(path_, segment, options_.longest_step);
      for (std::size_t step = 0; step < static_cast<std::size_t>(steps); ++step) {
        all.push_back({segment, static_cast<double>(step) / steps});
      }
    }
    std::vector<Station> more;
    Metres latest = 0;
    for (const Metres distance : ends_of_leans()) {
      const auto next = std::ranges::upper_bound(all, ruler_.station_at(distance));
      const Metres ahead = next != all.end() ? ruler_.distance_to(*next) : ruler_.length();
      if (std::min({ahead - distance, distance - ruler_.distance_to(*(next - 1)), distance - latest}) >
          kLeastSectionGap) {
        more.push_back(ruler_.station_at(distance));
        latest = distance;
      }
    }
    all.insert(all.end(), more.begin(), more.end());
    std::ranges::sort(all, std::less<>());
    return all;
  }

  std::vector<Metres> ends_of_leans() const {
    std::vector<Metres> ends;
    for (std::size_t index = 1; index < mitres_.size(); ++index) {
      ends.push_back(mitres_[index - 1].distance + mitres_[index - 1].after.fade);
      ends.push_back(mitres_[index].distance - mitres_[index].before.fade);
    }
    std::ranges::sort(ends);
    return ends;
  }

  Axes axes_at(Station station, Metres distance) const {
    const auto next = std::ranges::upper_bound(mitres_.begin() + 1, mitres_.end() - 1, distance, {}, &Mitre::distance);
    const Mitre& behind = *(next - 1);
    if (is_mitred(station)) {
      return behind.axes;
    }
    Axes axes = axes_of(bearing_at(station));
    behind.after.apply(axes, distance - behind.distance);
    next->before.apply(axes, next->distance - distance);
    return axes;
  }

  PathSection section_at(Station station) const {
    const PathVertex vertex = vertex_at(path_, station);
    const Metres distance = ruler_.distance_to(station);
    const auto [left, up] = axes_at(station, distance);
    const auto [sin, cos] = maths::sin_cos_degrees(vertex.roll);
    return {.distance = distance,
            .center = vertex.position,
            .left = left * cos + up * sin,
            .up = up * cos - left * sin,
            .arriving = frames_.direction(is_mitred(station) ? just_before(station) : station),
            .leaving = frames_.direction(station),
            .left_width = vertex.left_width,
            .right_width = vertex.right_width};
  }

  const Path& path_;
  const SectionOptions& options_;
  Frames frames_;
  Ruler ruler_;
  std::vector<Mitre> mitres_;
};

}  // namespace

std::vector<PathSection> sections_along(const Path& path, const SectionOptions& options) {
  return SectionMaker(path, options).sections();
}

double section_count(const Path& path, Metres longest_step) {
  double count = 1;
  for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
    count += steps_in(path, segment, longest_step);
  }
  return count;
}

Metres greatest_width(const Path& path) {
  Metres greatest = 0;
  for (const PathVertex& vertex : path.vertices) {
    greatest = std::max({greatest, vertex.left_width, vertex.right_width});
  }
  return greatest;
}

}  // namespace croft
