#include <array>
#include <queue>
#include <utility>

#include "croft/algorithms/curves/route_guide.hpp"
#include "croft/algorithms/curves/route_moves.hpp"
#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/core/maths.hpp"

namespace croft {
namespace {

constexpr int kHeadings = 48;
// Of the ways into a cell, only the best in each of these shares of the compass goes on.
constexpr int kSectors = 24;
// In headings. The last makes a hairpin at once, as the ways into its first half may all lose to others.
constexpr std::array kSearchTurns{0, 1, -1, 3, -3, 8, -8, 21, -21};
constexpr double kGuideCells = 40000;
// Trusting the guide more than the way so far keeps the search narrow. Relaxation makes up most of what that loses.
constexpr double kGuideWeight = 1.3;
constexpr std::uint32_t kNoState = ~std::uint32_t{0};
// In place of a move's number: by one arc, to the next stop.
constexpr std::uint8_t kArrival = 255;

struct SearchState {
  Vec2 place;
  Walked walked;
  std::uint32_t parent = kNoState;
  /// How many stops it has reached since the first.
  std::uint16_t leg = 0;
  std::uint8_t move = 0;
  /// After an arrival, only the nearest to its true `way`.
  std::uint8_t heading = 0;
  Vec2 way;
};

// The best way into one cell and sector.
struct Claim {
  float priority = std::numeric_limits<float>::infinity();
  std::uint32_t state = kNoState;
  bool settled = false;
};

Metres search_cell(const RouteTask& task) {
  const Region& area = task.area;
  // A move that turns as sharply as it may must reach another sector.
  return std::max({std::sqrt(area.area() / kGuideCells), (area.width() + area.height()) / kGuideCells * 8,
                   task.costs.window().spacing / 2, task.limits.min_radius * 2 * kPi / kSectors / 1.5});
}

class TrackSearch {
 public:
  explicit TrackSearch(const RouteTask& task)
      : task_(task),
        walk_(task),
        grid_(task.area, search_cell(task)),
        // Both with room for relaxation.
        radius_(task.limits.min_radius * 1.02),
        step_(walk_.longest_step * 0.9),
        stride_(search_cell(task) * 1.5),
        legs_(task.stops.size() - 1) {
    for (const int headings : kSearchTurns) {
      const double turn = headings * 2 * kPi / kHeadings;
      const Metres tightest = std::abs(turn) * radius_;
      const bool hairpin = std::abs(turn) > kPi / 2 && tightest < stride_ - step_ / 2;
      moves_.push_back(hairpin ? arc_move(turn, tightest, stride_ - tightest, step_)
                               : arc_move(turn, std::max(stride_, tightest), 0, step_));
    }
  }

  std::optional<Track> find() {
    const Vec2 start = task_.stops[0];
    // From the way to the first stop, so that no direction of the world is favoured.
    const Vec2 ahead = unit_or_zero(task_.stops[1] - start);
    for (std::uint8_t heading = 0; heading < kHeadings; ++heading) {
      const auto [sin, cos] = maths::sin_cos_degrees(360.0 * heading / kHeadings);
      states_.push_back(
          {.place = start, .walked = walk_.start(start), .heading = heading, .way = facing(ahead, {cos, sin})});
    }
    for (std::uint32_t state = 0; state < kHeadings; ++state) {
      open_.push({0, 0, state, kNoState});
    }
    for (std::size_t taken = 0; !open_.empty(); ++taken) {
      if (taken % 4096 == 0) {
        task_.check_cancelled();
      }
      const Entry entry = open_.top();
      open_.pop();
      if (states_[entry.state].leg == legs_.size()) {
        return track_to(entry.state);
      }
      if (entry.claim == kNoState || !std::exchange(claims_[entry.claim].settled, true)) {
        go_on_from(entry.state);
      }
    }
    return std::nullopt;
  }

 private:
  struct Entry {
    /// Negative, so that a later leg goes first. Earlier ones go on only if it comes to nothing.
    int leg;
    float priority;
    std::uint32_t state, claim;

    auto operator<=>(const Entry&) const = default;
  };
  struct Leg {
    std::optional<RouteGuide> guide;
    /// For each cell, the first of its claims.
    std::vector<std::uint32_t> cells;
  };

  Leg& leg_of(const SearchState& state) {
    Leg& leg = legs_[state.leg];
    if (!leg.guide) {
      leg.guide.emplace(task_, grid_, task_.stops[state.leg + 1]);
      leg.cells.assign(grid_.size(), kNoState);
    }
    return leg;
  }

  std::uint32_t claim_for(const SearchState& state) {
    std::uint32_t& first = leg_of(state).cells[grid_.nearest(state.place)];
    if (first == kNoState) {
      first = static_cast<std::uint32_t>(claims_.size());
      claims_.resize(claims_.size() + kSectors);
    }
    return first + state.heading / (kHeadings / kSectors);
  }

  bool follow(const Move& move, const SearchState& from, Walked& walked) const {
    return std::ranges::all_of(move.steps, [&](const Move::Step& step) {
      return walk_.step(walked, from.place + facing(from.way, step.to), step.run, step.bending);
    });
  }

  float priority_of(const SearchState& state) {
    const double owed = walk_.owed(state.walked) * walk_.costs.at(state.place);
    return static_cast<float>(state.walked.cost + kGuideWeight * (leg_of(state).guide->cost_from(state.place) + owed));
  }

  void go_on_from(std::uint32_t parent) {
    const SearchState from = states_[parent];
    for (std::size_t number = 0; number < moves_.size(); ++number) {
      const Move& move = moves_[number];
      SearchState next{
          .place = from.place + facing(from.way, move.steps.back().to),
          .walked = from.walked,
          .parent = parent,
          .leg = from.leg,
          .move = static_cast<std::uint8_t>(number),
          .heading = static_cast<std::uint8_t>((from.heading + kHeadings + kSearchTurns[number]) % kHeadings),
          .way = facing(from.way, move.heading)};
      const std::uint32_t index = claim_for(next);
      Claim& claim = claims_[index];
      if (claim.settled || !follow(move, from, next.walked)) {
        continue;
      }
      if (const float priority = priority_of(next); priority < claim.priority) {
        // Nothing has gone on from the state that it replaces.
        if (claim.state == kNoState) {
          claim.state = static_cast<std::uint32_t>(states_.size());
          states_.emplace_back();
        }
        states_[claim.state] = next;
        claim.priority = priority;
        open_.push({-next.leg, priority, claim.state, index});
      }
    }
    try_to_arrive(from, parent);
  }

  // The one arc that leaves as the state faces and ends on its next stop, if that is near and ahead.
  std::optional<Move> arrival(const SearchState& from) const {
    const Vec2 chord = task_.stops[from.leg + 1] - from.place;
    const Metres distance = length(chord);
    const Vec2 local{dot(from.way, chord), cross(from.way, chord)};
    const bool near = distance <= 3 * std::max(stride_, radius_) && (distance >= step_ / 2 || from.parent == kNoState);
    if (!near || local.x <= 0 || 2 * std::abs(local.y) * radius_ > distance * distance) {
      return std::nullopt;
    }
    const double half = maths::atan2(local.y, local.x);
    return arc_move(2 * half, distance * (half != 0 ? half / maths::sin(half) : 1), 0, step_);
  }

  void try_to_arrive(const SearchState& from, std::uint32_t parent) {
    const std::optional<Move> move = arrival(from);
    Walked walked = from.walked;
    const bool is_last = from.leg + 1U == legs_.size();
    if (!move || !follow(*move, from, walked) || (is_last && !RouteWalk::may_end(walked))) {
      return;
    }
    const Vec2 stop = task_.stops[from.leg + 1];
    const auto turned =
        static_cast<int>(std::round(maths::atan2(move->heading.y, move->heading.x) * kHeadings / (2 * kPi)));
    // It waits its turn in the leg that it ends, since a cheaper way may yet arrive.
    const double priority = walked.cost + kGuideWeight * walk_.owed(walked) * walk_.costs.at(stop);
    open_.push({-from.leg, static_cast<float>(priority), static_cast<std::uint32_t>(states_.size()), kNoState});
    states_.push_back({.place = stop,
                       .walked = walked,
                       .parent = parent,
                       .leg = static_cast<std::uint16_t>(from.leg + 1),
                       .move = kArrival,
                       .heading = static_cast<std::uint8_t>((from.heading + kHeadings + turned) % kHeadings),
                       .way = facing(from.way, move->heading)});
  }

  Track track_to(std::uint32_t last) const {
    std::vector<const SearchState*> chain;
    for (std::uint32_t state = last; states_[state].parent != kNoState; state = states_[state].parent) {
      chain.push_back(&states_[state]);
    }
    std::ranges::reverse(chain);
    Track track{{task_.stops[0]}, {0}};
    for (const SearchState* state : chain) {
      const SearchState& from = states_[state->parent];
      const Move move = state->move == kArrival ? arrival(from).value() : moves_[state->move];
      for (const Move::Step& step : move.steps) {
        track.places.push_back(from.place + facing(from.way, step.to));
      }
      if (state->move == kArrival) {
        track.places.back() = state->place;
        track.stops.push_back(track.places.size() - 1);
      }
    }
    return track;
  }

  const RouteTask& task_;
  RouteWalk walk_;
  GuideGrid grid_;
  Metres radius_, step_, stride_;
  std::vector<Move> moves_;
  std::vector<Leg> legs_;
  std::vector<SearchState> states_;
  std::vector<Claim> claims_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

}  // namespace

std::optional<Track> search_track(const RouteTask& task) { return TrackSearch(task).find(); }

}  // namespace croft
