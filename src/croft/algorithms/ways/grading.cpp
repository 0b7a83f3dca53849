#include "croft/algorithms/ways/grading.hpp"

#include <algorithm>
#include <tuple>

#include "croft/algorithms/curves/easing.hpp"
#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/curves/stations.hpp"
#include "croft/algorithms/ways/bed_field.hpp"
#include "croft/algorithms/ways/earthworks.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/parallel.hpp"

namespace croft {
namespace {

// In each round, a change passes through one more junction.
constexpr int kJunctionRounds = 4;
constexpr Metres kShortestRamp = 15;

// Calls `see(from, to, run)` for each step along a path, one way. It goes twice round a closed one.
template <class See>
void walk_path(const Path& path, bool forwards, const See& see) {
  const std::size_t count = path.vertices.size();
  const auto vertex = [&](std::size_t step) { return forwards ? step % count : count - 1 - step % count; };
  for (std::size_t step = 0; step < (path.closed ? 2 * count : count - 1); ++step) {
    const std::size_t from = vertex(step);
    const std::size_t to = vertex(step + 1);
    see(from, to, length((path.vertices[to].position - path.vertices[from].position).plan()));
  }
}

// Halfway between the line that only cuts and the one that only fills.
void limit_grade(Path& path, double grade) {
  std::vector<Range> lines;
  lines.reserve(path.vertices.size());
  for (const PathVertex& vertex : path.vertices) {
    lines.push_back({vertex.position.z, vertex.position.z});
  }
  for (const bool forwards : {true, false}) {
    walk_path(path, forwards, [&](std::size_t from, std::size_t to, Metres run) {
      lines[to] = {std::min(lines[to].low, lines[from].low + grade * run),
                   std::max(lines[to].high, lines[from].high - grade * run)};
    });
  }
  for (std::size_t vertex = 0; vertex < lines.size(); ++vertex) {
    path.vertices[vertex].position.z = lines[vertex].at(0.5);
  }
}

bool flows_forwards(const Path& path) { return path.vertices.front().position.z >= path.vertices.back().position.z; }

void cut_rises(Path& path, bool forwards) {
  if (!path.closed) {
    walk_path(path, forwards, [&](std::size_t from, std::size_t to, Metres /*run*/) {
      path.vertices[to].position.z = std::min(path.vertices[to].position.z, path.vertices[from].position.z);
    });
  }
}

// Moves each vertex by its amount, up or down as `sign` says, and those around it by less.
void push_with_ramps(Path& path, std::span<const Metres> amounts, double sign, Metres ramp) {
  std::vector<Metres> moves(amounts.begin(), amounts.end());
  for (const bool forwards : {true, false}) {
    std::vector<std::pair<Metres, Metres>> behind;  // How far along, and by how much.
    Metres along = 0;
    walk_path(path, forwards, [&](std::size_t from, std::size_t to, Metres run) {
      if (amounts[from] > 0) {
        behind.emplace_back(along, amounts[from]);
      }
      along += run;
      std::erase_if(behind, [&](const auto& push) { return along - push.first >= ramp; });
      along = behind.empty() ? 0 : along;
      for (const auto& [where, amount] : behind) {
        moves[to] = std::max(moves[to], amount * fade_out((along - where) / ramp));
      }
    });
  }
  for (std::size_t vertex = 0; vertex < moves.size(); ++vertex) {
    path.vertices[vertex].position.z += sign * moves[vertex];
  }
}

// The given changes, and between them ones that leave each at its own slope and die away over `ramp`.
std::vector<double> spread_along(const Path& path, std::span<const std::optional<double>> given, Metres ramp) {
  struct Behind {
    Metres distance = kInfinity;
    double change = 0, slope = 0;
  };
  std::array<std::vector<Behind>, 2> sides;
  for (const bool forwards : {true, false}) {
    std::vector<Behind>& side = sides[forwards ? 0 : 1];
    for (const std::optional<double>& change : given) {
      side.push_back(change ? Behind{0, *change} : Behind{});
    }
    walk_path(path, forwards, [&](std::size_t from, std::size_t to, Metres run) {
      if (!given[to]) {
        side[to] = {side[from].distance + run, side[from].change, side[from].slope};
      } else if (given[from]) {
        side[to].slope = std::clamp((*given[to] - *given[from]) / run, -0.5, 0.5);
      }
    });
  }
  std::vector<double> changes;
  for (std::size_t vertex = 0; vertex < given.size(); ++vertex) {
    const Metres room = std::min(ramp, sides[0][vertex].distance + sides[1][vertex].distance);
    const auto share = [&](const Behind& from) {
      const double t = from.distance / room;
      return t < 1 ? from.change * fade_out(t) + from.slope * from.distance * (1 - t) * (1 - t) : 0;
    };
    changes.push_back(given[vertex] ? *given[vertex] : share(sides[0][vertex]) + share(sides[1][vertex]));
  }
  return changes;
}

class Grader {
 public:
  Grader(const Curves& curves, const GradeRules& rules)
      : rules_(rules), ramp_(std::max(rules.smoothing, kShortestRamp)), curves_(curves) {
    for (std::size_t curve = 0; curve < curves.size(); ++curve) {
      const Path& path = curves[curve].paths[0];
      forwards_.push_back(flows_forwards(path));
      Metres& widest = widths_.emplace_back();
      for (const PathVertex& vertex : path.vertices) {
        widest = std::max(widest, vertex.left_width + vertex.right_width);
      }
    }
  }

  Curves run() {
    const CurveIndex below(rules_.over, CurveIndex::Areas::left_out);
    change_paths([&](std::uint32_t curve, Path& path) {
      smooth(curve, path);
      pass_over(below, path);
    });
    for (int round = 0; round < kJunctionRounds && rules_.downhill && curves_.size() > 1; ++round) {
      receive_tributaries();
    }
    for (int round = 0; round < kJunctionRounds && curves_.size() > 1; ++round) {
      const CurveIndex others(curves_, CurveIndex::Areas::left_out);
      change_paths([&](std::uint32_t curve, Path& path) { join(others, curve, path); });
    }
    return curves_;
  }

 private:
  template <class Change>
  void change_paths(const Change& change) {
    Curves::List list(curves_.size());
    parallel_for(list.size(), [&](std::size_t index) {
      Curve curve = curves_[index];
      for (Path& path : curve.paths) {
        change(static_cast<std::uint32_t>(index), path);
        keep_downhill(index, path);
      }
      list[index] = std::make_shared<const Curve>(std::move(curve));
    });
    curves_ = {std::move(list), curves_.rows};
  }

  void keep_downhill(std::size_t curve, Path& path) const {
    if (rules_.downhill) {
      cut_rises(path, forwards_[curve]);
    }
  }

  void smooth(std::size_t curve, Path& path) const {
    const auto limit = [&] {
      if (rules_.max_grade < kInfinity) {
        limit_grade(path, rules_.max_grade);
      }
    };
    limit();
    keep_downhill(curve, path);
    if (rules_.smoothing > 0) {
      path = eased(path, rules_.smoothing, EasedAxes::height).value_or(path);
      limit();
    }
  }

  void pass_over(const CurveIndex& below, Path& path) const {
    std::vector<Metres> lifts;
    for (const PathVertex& vertex : path.vertices) {
      const auto place = below.nearest_corridor(vertex.position.plan(), rules_.contact);
      lifts.push_back(place ? std::max(0.0, place->position.z + rules_.clearance - vertex.position.z) : 0);
    }
    push_with_ramps(path, lifts, 1, ramp_);
  }

  // A river sinks to a tributary that arrives below it, which could otherwise join it only by running uphill.
  void receive_tributaries() {
    const CurveIndex others(curves_, CurveIndex::Areas::left_out);
    std::vector<std::vector<std::pair<CurvePlace, Metres>>> mouths(curves_.size());
    for (std::uint32_t curve = 0; curve < curves_.size(); ++curve) {
      const Path& path = curves_[curve].paths[0];
      const Vec3 mouth = (forwards_[curve] ? path.vertices.back() : path.vertices.front()).position;
      const auto place = others.nearest_corridor(mouth.plan(), rules_.contact, curve);
      if (place && !path.closed && !curves_[place->curve].closed()) {
        mouths[place->curve].emplace_back(*place, place->position.z - mouth.z);
      }
    }
    change_paths([&](std::uint32_t curve, Path& path) {
      std::vector<Metres> drops(path.vertices.size());
      for (const auto& [place, drop] : mouths[curve]) {
        drops[place.segment] = std::max(drops[place.segment], drop);
      }
      push_with_ramps(path, drops, -1, ramp_);
    });
  }

  // Of two curves that meet at a place, that with the greater of these gives way.
  auto readiness(const CurveIndex& index, std::uint32_t curve, std::uint32_t other, Vec2 place) const {
    const Path& path = curves_[curve].paths[0];
    const auto ends_here = [&](const PathVertex& end) {
      // Even where they merge at a shallow angle.
      const Metres junction = 8 * (widths_[curve] + widths_[other] + rules_.contact);
      if (path.closed || length(end.position.plan() - place) > junction) {
        return false;
      }
      const auto met = index.nearest_corridor(end.position.plan(), rules_.contact, curve);
      return met && met->curve == other;
    };
    return std::tuple(ends_here(path.vertices.front()) || ends_here(path.vertices.back()), -widths_[curve],
                      curves_.rows.ids[curve]);
  }

  void join(const CurveIndex& others, std::uint32_t curve, Path& path) const {
    std::vector<std::optional<double>> lifts(path.vertices.size());
    std::vector<std::optional<double>> rolls(path.vertices.size());
    for (std::size_t index = 0; index < lifts.size(); ++index) {
      const PathVertex& vertex = path.vertices[index];
      const Vec2 place = vertex.position.plan();
      const auto met = others.nearest_corridor(place, rules_.contact, curve);
      if (!met || readiness(others, curve, met->curve, place) < readiness(others, met->curve, curve, place)) {
        continue;
      }
      const Vec2 rise = bed_gradient(others.path_of(*met), met->segment, met->fraction);
      const std::size_t segment = std::min(index, path.segment_count() - 1);
      const Vec3 way = path.vertices[path.after(segment)].position - path.vertices[segment].position;
      lifts[index] = met->position.z + dot(rise, place - met->position.plan()) - vertex.position.z;
      if (!rules_.downhill) {
        rolls[index] = maths::atan(dot(rise, left_of(unit_or_zero(way.plan())))) * kDegreesPerRadian - vertex.roll;
      }
    }
    const std::vector<double> all_lifts = spread_along(path, lifts, ramp_);
    const std::vector<double> all_rolls = spread_along(path, rolls, kShortestRamp);
    for (std::size_t index = 0; index < lifts.size(); ++index) {
      path.vertices[index].position.z += all_lifts[index];
      path.vertices[index].roll += all_rolls[index];
    }
  }

  const GradeRules& rules_;
  Metres ramp_;
  Curves curves_;
  std::vector<bool> forwards_;
  std::vector<Metres> widths_;
};

}  // namespace

Curves graded(const Curves& curves, const GradeRules& rules) { return Grader(curves, rules).run(); }

}  // namespace croft
