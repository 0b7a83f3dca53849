#include <algorithm>

#include "croft/algorithms/curves/route_walk.hpp"
#include "croft/algorithms/curves/segment_math.hpp"

namespace croft {
namespace {

constexpr int kRelaxationRounds = 24;
// How far a stretch is first moved, for each metre of its half-length.
constexpr double kFirstShift = 0.15;
constexpr double kShiftDecay = 0.72;

class Relaxation {
 public:
  Relaxation(const RouteTask& task, Track& track)
      : task_(task),
        walk_(task),
        track_(track),
        places_(track.places),
        walked_(places_.size()),
        trial_(places_.size()),
        tightest_(1 / (task.limits.min_radius * 1.001)) {}

  void relax() {
    double shift = kFirstShift;
    for (int round = 0; round < kRelaxationRounds; ++round, shift *= kShiftDecay) {
      respace();
      // Each round has other lengths, or it would try the same stretches again.
      const double scale = 1 - (round % 3) / 6.0;
      for (double half = static_cast<double>(places_.size()) / 2 * scale; half >= 2; half /= 2) {
        task_.check_cancelled();
        sweep(static_cast<std::size_t>(half), shift);
      }
    }
    straighten();
  }

 private:
  // Walks on to a vertex. The cost that it notes is that of this one step.
  bool step_to(std::size_t vertex, Walked& walked) const {
    const Vec2 in = places_[vertex] - places_[vertex - 1];
    const Metres run = length(in);
    double bending = 0;
    if (vertex + 1 < places_.size()) {
      const Vec2 out = places_[vertex + 1] - places_[vertex];
      const Metres next_run = length(out);
      const double curvature = 2 * cross(in, out) / (run * next_run * length(in + out));
      if (!(std::abs(curvature) <= tightest_) || dot(in, out) < kLeastCosine * run * next_run) {
        return false;
      }
      bending = curvature * curvature * (run + next_run) / 2;
    }
    walked.cost = 0;
    return run <= walk_.longest_step && walk_.step(walked, places_[vertex], run, bending) &&
           (vertex + 1 < places_.size() || RouteWalk::may_end(walked));
  }

  // The cost of it all, if it keeps the limits.
  std::optional<double> measure() {
    walked_.resize(places_.size());
    trial_.resize(places_.size());
    walked_[0] = walk_.start(places_[0]);
    double total = 0;
    bool sound = true;
    for (std::size_t vertex = 1; vertex < places_.size(); ++vertex) {
      walked_[vertex] = walked_[vertex - 1];
      sound &= step_to(vertex, walked_[vertex]);
      total += walked_[vertex].cost;
    }
    return sound ? std::optional(total) : std::nullopt;
  }

  // Whether moving the vertices between `first` and `last` has made it cheaper. If so, that is noted.
  bool is_better(std::size_t first, std::size_t last) {
    const std::size_t begin = std::max<std::size_t>(first, 1);
    Walked walked = walked_[begin - 1];
    double gain = 0;
    std::size_t end = begin;
    while (end < places_.size()) {
      if (!step_to(end, walked)) {
        return false;
      }
      const Walked& old = walked_[end];
      gain += old.cost - walked.cost;
      trial_[end++] = walked;
      if (end > last && gain <= 0 && std::abs(walked.lag) >= std::abs(old.lag)) {
        return false;
      }
      // From here on all is as it was.
      if (end > last && walked.lag == old.lag && walked.lowest == old.lowest && walked.highest == old.highest) {
        break;
      }
    }
    if (gain > 0) {
      std::ranges::copy(std::span(trial_).subspan(begin, end - begin), std::span(walked_).subspan(begin).begin());
    }
    return gain > 0;
  }

  // Tries a smooth bump to each side. It is 0 at `first` and `last`, and also on `middle` if that is a stop.
  void try_bump(std::size_t first, std::size_t middle, std::size_t last, double shift) {
    const bool pinned = std::ranges::binary_search(track_.stops, middle);
    const std::vector<Vec2> before(places_.data() + first, places_.data() + last + 1);
    std::vector<double> along{0};
    for (std::size_t index = 1; index < before.size(); ++index) {
      along.push_back(along.back() + length(before[index] - before[index - 1]));
    }
    const double center = pinned ? along[middle - first] : along.back() / 2;
    const double half = std::max(center, along.back() - center);
    for (double& weight : along) {
      const double offset = weight - center;
      const double share = offset / (offset < 0 ? center : std::max(along.back() - center, 1e-9));
      weight = (1 - share * share) * (1 - share * share) * (pinned ? 2 * offset : half) * shift;
    }
    const Vec2 way = places_[std::min(middle + 1, last)] - places_[middle > first ? middle - 1 : first];
    for (const double side : {1.0, -1.0}) {
      const Vec2 aside = left_of(unit_or_zero(way)) * side;
      for (std::size_t index = 1; index + 1 < before.size(); ++index) {
        places_[first + index] = before[index] + aside * along[index];
      }
      if (is_better(first, last)) {
        return;
      }
    }
    std::ranges::copy(before, places_.data() + first);
  }

  void sweep(std::size_t half, double shift) {
    const std::vector<std::size_t>& stops = track_.stops;
    const std::size_t stride = std::max<std::size_t>(1, half * 2 / 3);
    for (std::size_t stop = 0; stop < stops.size(); ++stop) {
      const std::size_t here = stops[stop];
      const std::size_t before = stops[stop > 0 ? stop - 1 : 0];
      const std::size_t next = stops[std::min(stop + 1, stops.size() - 1)];
      try_bump(here - std::min(2 * half, here - before), here, std::min(here + 2 * half, next), shift);
      for (std::size_t middle = here + stride; middle < next; middle += stride) {
        try_bump(middle - std::min(half, middle - here), middle, std::min(middle + half, next), shift);
      }
    }
  }

  // Keeps the change if it holds the limits and costs no more than that many times as much.
  void adopt(Track changed, double allowance) {
    const std::optional<double> before = measure();
    std::swap(track_, changed);
    if (const std::optional<double> after = measure(); !after || *after > before.value_or(kInfinity) * allowance) {
      std::swap(track_, changed);
      measure();
    }
  }

  // Halves the segments that have grown, which would otherwise stop a bend from widening. The new vertex is on the
  // mean of the circles through its neighbours.
  void respace() {
    Track finer{{places_[0]}, {0}};
    const auto curvature_at = [&](std::size_t vertex) {
      const std::size_t at = std::clamp<std::size_t>(vertex, 1, places_.size() - 2);
      const Vec2 in = places_[at] - places_[at - 1];
      const Vec2 out = places_[at + 1] - places_[at];
      return 2 * cross(in, out) / (length(in) * length(out) * length(in + out));
    };
    for (std::size_t vertex = 1; vertex < places_.size(); ++vertex) {
      const Vec2 chord = places_[vertex] - places_[vertex - 1];
      if (length(chord) > 0.95 * walk_.longest_step) {
        const double bulge = (curvature_at(vertex - 1) + curvature_at(vertex)) * length(chord) / 16;
        finer.places.push_back(places_[vertex - 1] + chord * 0.5 - left_of(chord) * bulge);
      }
      finer.places.push_back(places_[vertex]);
      if (vertex == track_.stops[finer.stops.size()]) {
        finer.stops.push_back(finer.places.size() - 1);
      }
    }
    adopt(std::move(finer), 1.01);
  }

  // Relaxation only comes near to a straight line.
  void straighten() {
    if (track_.stops.size() == 2) {
      Track straight = track_;
      for (std::size_t vertex = 0; vertex < places_.size(); ++vertex) {
        const double share = static_cast<double>(vertex) / static_cast<double>(places_.size() - 1);
        straight.places[vertex] = part_way(places_[0], places_.back(), share);
      }
      adopt(std::move(straight), 1 + 1e-9);
    }
  }

  // Of the bend at a vertex: 16°.
  static constexpr double kLeastCosine = 0.96;

  const RouteTask& task_;
  RouteWalk walk_;
  Track& track_;
  std::vector<Vec2>& places_;
  std::vector<Walked> walked_, trial_;
  double tightest_;
};

}  // namespace

void relax_track(const RouteTask& task, Track& track) {
  if (track.places.size() > 2) {
    Relaxation(task, track).relax();
  }
}

}  // namespace croft
